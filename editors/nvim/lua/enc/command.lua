-- :Enc
local server = require('enc.server')

local M = {}

local COMMANDS = { roll = 'enc.roll', hitpoints = 'enc.rollHitPoints', count = 'enc.rollCount', played = 'enc.played' }
local USAGE = 'Use :Enc roll, :Enc roll NAME, :Enc roll! (the players too), :Enc hitpoints, :Enc count or :Enc played.'

---@param message string
local function refuse(message)
  vim.notify(message, vim.log.levels.WARN)
end

---@return string
local function why_no_server()
  if not require('enc.notes').has_encounters(0) then
    return 'Open an .enc file, or a note with an enc fence, first.'
  end
  local missing = server.missing()
  return missing and (missing .. '\n' .. server.HOW_TO_INSTALL)
    or 'This file is not being rated yet. If that lasts, run :checkhealth enc'
end

---@param typed string what follows `:Enc`
function M.run(typed)
  local verb, bang, name = vim.trim(typed):match('^(%a*)(!?)%s*(.*)$')
  local command = COMMANDS[verb]
  if not command or (verb ~= 'roll' and bang .. name ~= '') then
    return refuse(USAGE)
  end
  local client = server.client(0)
  if not client then
    return refuse(why_no_server())
  end
  if not vim.bo.modifiable then
    return refuse('Nothing was written, because this file cannot be changed.')
  end
  local argument = {
    uri = vim.uri_from_bufnr(0),
    line = vim.fn.line('.') - 1,
  }
  if verb == 'roll' then
    argument.only, argument.players = name ~= '' and name or nil, bang == '!'
  end
  client:exec_cmd({ title = verb, command = command, arguments = { argument } }, { bufnr = 0 })
end

---@param choices string[]
---@param typed string
---@return string[]
local function starting_with(choices, typed)
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice:lower(), typed:lower())
  end, choices)
end

---@param word string the word at the cursor
---@param line string the whole command line
---@param column integer
---@return string[]
function M.complete(word, line, column)
  local typed = line:sub(1, column):match('Enc%s+(.*)$') or ''
  if not typed:find('%s') then
    return starting_with({ 'roll', 'roll!', 'hitpoints', 'count', 'played' }, typed)
  end
  local name = typed:match('^roll!?%s+(.*)$')
  if not name then
    return {}
  end
  -- Neovim replaces only the last word, and a name may have several.
  return vim.tbl_map(function(whole)
    return whole:sub(#name - #word + 1)
  end, starting_with(require('enc.names').at_cursor(), name))
end

return M
