-- Who can be rolled for in the encounter at the cursor. The server offers a roll for each, on their own line.
local server = require('enc.server')

local M = {}

local MOST_LINES = 300
local TIMEOUT_MS = 500

---@param client vim.lsp.Client
---@param line integer from 0
---@return integer? header the first line of the encounter that the line is in
---@return string[] names
local function rolls_on(client, line)
  local at = { line = line, character = 0 }
  local answer = client:request_sync('textDocument/codeAction', {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    range = { start = at, ['end'] = at },
    context = { diagnostics = {} },
  }, TIMEOUT_MS, 0)
  local header, names = nil, {}
  for _, action in ipairs(answer and answer.result or {}) do
    if vim.tbl_get(action, 'command', 'command') == 'enc.roll' then
      local roll = action.command.arguments[1]
      if type(roll.only) == 'string' then
        table.insert(names, roll.only)
      else
        header = roll.line
      end
    end
  end
  return header, names
end

---@return string[]
function M.at_cursor()
  local client = server.client(0)
  local first = client and rolls_on(client, vim.fn.line('.') - 1)
  if not client or not first then
    return {}
  end
  local found = {}
  for line = first, math.min(first + MOST_LINES, vim.fn.line('$') - 1) do
    local header, names = rolls_on(client, line)
    if header ~= first then
      break
    end
    for _, name in ipairs(names) do
      if not vim.list_contains(found, name) then
        table.insert(found, name)
      end
    end
  end
  return found
end

return M
