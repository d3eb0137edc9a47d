-- Passes on what happens in a fight: to the log, and to the user's own autocommands. See :help EncEvents.
local M = {}

---@class enc.Event
---@field event string its name, such as 'damage'. The other keys depend on it
---@field text string the same as a sentence

---JSON's null arrives as vim.NIL, which would pass a script's `if event.hp then`.
---@param value any
---@return any
local function without_nulls(value)
  if value == vim.NIL then
    return nil
  end
  return type(value) == 'table' and vim.tbl_map(without_nulls, value) or value
end

---@param params { uri: string, events: enc.Event[] }
function M.on_events(_, params)
  require('enc.log').add(params.events)
  local data = without_nulls(params)
  data.buf = vim.uri_to_bufnr(params.uri)
  vim.api.nvim_exec_autocmds('User', { pattern = 'EncEvents', modeline = false, data = data })
end

return M
