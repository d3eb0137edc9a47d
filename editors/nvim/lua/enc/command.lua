-- :Enc
local server = require('enc.server')

local M = {}

local COMMANDS =
  { hitpoints = 'enc.rollHitPoints', count = 'enc.rollCount', table = 'enc.rollTable', played = 'enc.played' }
---The server knows the other first words, and all that follows them.
local OWN_WORDS = { 'roll', 'roll!', 'hitpoints', 'count', 'table', 'played', 'log', 'screen' }
local TIMEOUT_MS = 1000
local USAGE = 'Use :Enc roll, :Enc next or another command from :help :Enc'

---@param message string
local function refuse(message)
  require('enc.messages').show(message, vim.log.levels.WARN)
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
---@return string command the server's
---@return table options its argument, but for the place
local function read(typed)
  if COMMANDS[typed] then
    return COMMANDS[typed], {}
  end
  local verb, bang, rest = typed:match('^(%a*)(!?)%s*(.*)$')
  local flag = verb == 'roll' and 'players' or 'force'
  return 'enc.play', { words = verb .. ' ' .. rest, ask = true, [flag] = bang == '!' }
end

---@param typed string what follows `:Enc`
function M.run(typed)
  typed = vim.trim(typed)
  if typed == 'log' then
    return require('enc.log').toggle()
  end
  local screen = require('enc.screen')
  local after_screen = typed:match('^screen%s*(.*)$')
  if typed == '' or (after_screen and not screen.AUDIENCES[after_screen]) then
    return refuse(USAGE)
  end
  local client = server.client(0)
  if not client then
    return refuse(why_no_server())
  end
  if after_screen then
    return screen.show(client, screen.AUDIENCES[after_screen])
  end
  if not vim.bo.modifiable then
    return refuse('Nothing was written, because this file cannot be changed.')
  end
  local buf, command, argument = vim.api.nvim_get_current_buf(), read(typed)
  argument.uri, argument.line = vim.uri_from_bufnr(buf), vim.fn.line('.') - 1
  require('enc.queue').send(client, buf, { command = command, arguments = { argument } })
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
  if typed:find('^screen%s') then
    return starting_with({ 'network', 'stop' }, word)
  end
  local client, params = server.client(0), vim.tbl_extend('error', server.at_cursor(), { typed = typed })
  ---@diagnostic disable-next-line: param-type-mismatch
  local answer = client and client:request_sync('enc/words', params, TIMEOUT_MS, 0)
  local own = typed:find('%s') and {} or starting_with(OWN_WORDS, typed)
  return vim.list_extend(own, answer and answer.result or {})
end

return M
