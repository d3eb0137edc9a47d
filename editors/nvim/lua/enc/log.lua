-- Every sentence of a fight, since a message is soon gone.
local M = {}

local HEIGHT = 8

---@type string[]
local sentences = {}
---Only while a window shows it.
---@type integer?
local buf

local function draw()
  if not (buf and vim.api.nvim_buf_is_valid(buf)) then
    return
  end
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, sentences)
  vim.bo[buf].modifiable = false
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.api.nvim_win_call(win, function()
      vim.cmd('normal! Gzb')
    end)
  end
end

---@param events enc.Event[]
function M.add(events)
  for _, event in ipairs(events) do
    -- That an action is allowed is news only to a script.
    if event.event ~= 'validated' then
      vim.list_extend(sentences, vim.split(event.text, '\n'))
    end
  end
  draw()
end

---Opens the log below, leaving the cursor in the fight, or closes it.
function M.toggle()
  if buf and vim.api.nvim_buf_is_valid(buf) then
    return vim.api.nvim_buf_delete(buf, { force = true })
  end
  buf = vim.api.nvim_create_buf(false, true)
  vim.bo[buf].bufhidden = 'wipe'
  vim.api.nvim_buf_set_name(buf, 'enc://log')
  local win = vim.api.nvim_open_win(buf, false, { split = 'below', win = -1, height = HEIGHT, style = 'minimal' })
  vim.wo[win].wrap, vim.wo[win].linebreak = true, true
  draw()
end

return M
