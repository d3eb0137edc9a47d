-- Tells Markdown notes that have an enc fence from the rest, which are left alone.
local M = {}

---Loose about what comes before the fence, since the server decides what a list or a callout is.
---@param line string
---@return boolean
local function opens_fence(line)
  local language = line:match('^[%s>%d.)*+-]*[`~][`~][`~]+%s*(%S+)')
  return language ~= nil and language:lower() == 'enc'
end

---@param buf integer
---@param first? integer from 0
---@param last? integer not included
---@return boolean
function M.has_fence(buf, first, last)
  return vim.iter(vim.api.nvim_buf_get_lines(buf, first or 0, last or -1, false)):any(opens_fence)
end

---Whether this is an .enc file, or a note with a fence.
---@param buf integer
---@return boolean
function M.has_encounters(buf)
  local filetype = vim.bo[buf].filetype
  return filetype == 'enc' or (filetype == 'markdown' and M.has_fence(buf))
end

---Calls back once: now, or when the note gets its first fence.
---@param buf integer
---@param callback fun()
function M.when_fenced(buf, callback)
  local done = false
  local function look(first, last)
    done = done or vim.bo[buf].filetype ~= 'markdown'
    if not done and M.has_fence(buf, first, last) then
      done = true
      callback()
    end
    return done
  end
  if not look() then
    vim.api.nvim_buf_attach(buf, false, {
      on_lines = function(_, _, _, first, _, last)
        return look(first, last)
      end,
      on_reload = function()
        look()
      end,
    })
  end
end

return M
