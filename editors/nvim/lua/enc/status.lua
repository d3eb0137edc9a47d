-- The rating at each window's cursor. A status line is drawn very often, so this never waits for the server.
local server = require('enc.server')

local M = {}

---@class enc.Rating
---@field label string
---@field bars integer 0 to 3

---@class enc.WindowStatus
---@field buf integer
---@field asked? string the line and the version of the text that were last asked about
---@field rating? enc.Rating

---@type table<integer, enc.WindowStatus>
local windows = {}

local function redraw()
  vim.cmd.redrawstatus({ bang = true })
  vim.api.nvim_exec_autocmds('User', { pattern = 'EncStatus', modeline = false })
end

---@param state enc.WindowStatus
---@param line integer from 0
---@param question string
local function ask(state, line, question)
  local client = server.client(state.buf)
  if not client or state.asked ~= question then
    return
  end
  local params = { textDocument = { uri = vim.uri_from_bufnr(state.buf) }, position = { line = line, character = 0 } }
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('enc/status', params, function(_, rating)
    if state.asked == question and not vim.deep_equal(rating, state.rating) then
      state.rating = rating
      redraw()
    end
  end, state.buf)
end

---The last rating heard of. If that may be out of date, the status line is drawn again when the next one comes.
---@return enc.Rating?
function M.at_cursor()
  local win, buf = vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf()
  if not server.client(buf) then
    return nil
  end
  if not windows[win] or windows[win].buf ~= buf then
    windows[win] = { buf = buf }
  end
  local state, line = windows[win], vim.api.nvim_win_get_cursor(win)[1] - 1
  local question = ('%d:%d'):format(line, vim.api.nvim_buf_get_changedtick(buf))
  if state.asked ~= question then
    state.asked = question
    vim.schedule(function()
      ask(state, line, question)
    end)
  end
  return state.rating
end

local group = vim.api.nvim_create_augroup('enc.status', {})

-- A setting or the campaign can change a rating while the text stays the same. The server then sends diagnostics again.
vim.api.nvim_create_autocmd({ 'DiagnosticChanged', 'LspAttach', 'LspDetach' }, {
  group = group,
  callback = function(event)
    if vim.api.nvim_buf_is_valid(event.buf) and server.client(event.buf) then
      for _, state in pairs(windows) do
        state.asked = nil
      end
      vim.schedule(redraw)
    end
  end,
})

vim.api.nvim_create_autocmd('WinClosed', {
  group = group,
  callback = function(event)
    windows[tonumber(event.match) or 0] = nil
  end,
})

return M
