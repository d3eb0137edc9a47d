-- Passes on what happens in a fight: to the user, and to their own autocommands. See :help EncEvents.
local M = {}

---@class enc.Event
---@field event string its name, such as 'damage'. The other keys depend on it
---@field text string the same as a sentence

---@param params { uri: string, events: enc.Event[], reminders?: { text: string }[], news?: string }
function M.on_events(_, params)
  local log, data = require('enc.log'), require('enc.server').without_nulls(params)
  log.update()
  if data.news and not log.is_shown() then
    local lines = {}
    for _, told in ipairs(vim.list_extend(vim.list_slice(data.events), data.reminders)) do
      -- That an action is allowed is news only to a script.
      if told.event ~= 'validated' then
        table.insert(lines, told.text)
      end
    end
    require('enc.messages').show(table.concat(lines, '\n'), vim.log.levels.INFO)
  end
  data.buf = vim.uri_to_bufnr(params.uri)
  vim.api.nvim_exec_autocmds('User', { pattern = 'EncEvents', modeline = false, data = data })
end

return M
