-- Shows messages without a hit-enter prompt, which would hold up the table.
local M = {}

local KEYS = vim.api.nvim_create_namespace('enc.messages')
local BORDER = 2
local LEVELS = { vim.log.levels.ERROR, vim.log.levels.WARN }

---@type integer?
local shown

local function close()
  vim.on_key(nil, KEYS)
  if shown then
    -- The user may have closed it, or be in the command-line window, where none can be closed.
    pcall(vim.api.nvim_win_close, shown, true)
    shown = nil
  end
end

---Along the bottom of the screen, or along the top if it would cover the cursor.
---@param message string
local function float(message)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].bufhidden = 'wipe'
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, vim.split(message, '\n'))
  ---@type vim.api.keyset.win_config
  local place = {
    relative = 'editor',
    row = 0,
    col = 0,
    width = math.max(vim.o.columns - BORDER, 1),
    height = 1,
    style = 'minimal',
    border = 'rounded',
    focusable = false,
  }
  local win = vim.api.nvim_open_win(buf, false, place)
  vim.wo[win].wrap, vim.wo[win].linebreak = true, true

  local room = vim.o.lines - vim.o.cmdheight - BORDER
  place.height = math.max(math.min(vim.api.nvim_win_text_height(win, {}).all, room), 1)
  local low = room - place.height
  place.row = vim.fn.screenpos(0, vim.fn.line('.'), 1).row > low and 0 or low
  vim.api.nvim_win_set_config(win, place)

  shown = win
  vim.on_key(function()
    -- No window can be closed while a key is being read, and by then a newer message may be up.
    vim.schedule(function()
      if shown == win then
        close()
      end
    end)
  end, KEYS)
end

---A message that is too long for the command line gets a window, until the next key.
---@param message string
---@param level integer one of vim.log.levels
function M.show(message, level)
  close()
  if message:find('\n') or vim.fn.strdisplaywidth(message) > vim.v.echospace then
    float(message)
  else
    vim.notify(message, level)
  end
end

---@param params lsp.ShowMessageParams
function M.on_message(_, params)
  M.show(params.message, LEVELS[params.type] or vim.log.levels.INFO)
end

return M
