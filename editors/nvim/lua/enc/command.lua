-- :Enc
local server = require('enc.server')

local M = {}

local COMMANDS = { hitpoints = 'enc.rollHitPoints', count = 'enc.rollCount', played = 'enc.played' }
---The verbs of `enc play`, by whether a name comes next. The server reads what follows them.
local PLAIN_VERBS = { 'next', 'apply', 'sort', 'join', 'end' }
local NAMING_VERBS = { 'init', 'damage', 'heal', 'add', 'remove', 'use', 'deathsave' }
local FIRST_WORDS = vim
  .iter({ { 'roll', 'roll!', 'hitpoints', 'count', 'played' }, PLAIN_VERBS, NAMING_VERBS, { 'log' } })
  :flatten()
  :totable()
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
---@return string? command the server's, or nil if there is none
---@return table options its argument, but for the place
local function read(typed)
  local verb, bang, rest = typed:match('^(%a*)(!?)%s*(.*)$')
  if verb == 'roll' then
    return 'enc.roll', { only = rest ~= '' and rest or nil, players = bang == '!' }
  elseif vim.list_contains(PLAIN_VERBS, verb) or vim.list_contains(NAMING_VERBS, verb) then
    return 'enc.play', { words = verb .. ' ' .. rest, force = bang == '!' }
  end
  return COMMANDS[typed], {}
end

---@param typed string what follows `:Enc`
function M.run(typed)
  typed = vim.trim(typed)
  if typed == 'log' then
    return require('enc.log').toggle()
  end
  local command, argument = read(typed)
  if not command then
    return refuse(USAGE)
  end
  local client = server.client(0)
  if not client then
    return refuse(why_no_server())
  end
  if not vim.bo.modifiable then
    return refuse('Nothing was written, because this file cannot be changed.')
  end
  local buf = vim.api.nvim_get_current_buf()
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
  if not typed:find('%s') then
    return starting_with(FIRST_WORDS, typed)
  end
  local verb, name = typed:match('^(%a+)!?%s+(.*)$')
  if verb ~= 'roll' and not vim.list_contains(NAMING_VERBS, verb) then
    return {}
  end
  -- Neovim replaces only the last word, and a name may have several.
  return vim.tbl_map(function(whole)
    return whole:sub(#name - #word + 1)
  end, starting_with(require('enc.names').at_cursor(), name))
end

return M
