-- The split with the fight: whose turn it is, what is due, their stat block, and the log. The server keeps all of it.
local server = require('enc.server')

local M = {}

local LOG, TURN = 'enc://log', 'enc://turn'
local WIDEST = 60
local MARKS = vim.api.nvim_create_namespace('enc.log')
local GROUPS = { urgent = 'WarningMsg', working = 'Comment', reminder = 'Special' }

---@class enc.Button
---@field title string

---@class enc.Panel
---@field title string
---@field state string
---@field turn? string
---@field next? string
---@field due { text: string, buttons: enc.Button[] }[]

---@class enc.Fight
---@field panel? enc.Panel
---@field card? string
---@field log { text: string, kind: string }[][]

---Only while windows show them.
---@type table<string, integer>
local buffers = {}

---@return boolean
function M.is_shown()
  return buffers[LOG] ~= nil and vim.api.nvim_buf_is_valid(buffers[LOG])
end

---@param name string
---@param lines string[]
---@return boolean changed
local function fill(name, lines)
  local buf = buffers[name]
  if
    not (buf and vim.api.nvim_buf_is_valid(buf)) or vim.deep_equal(vim.api.nvim_buf_get_lines(buf, 0, -1, false), lines)
  then
    return false
  end
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].modifiable = false
  return true
end

---@param fight enc.Fight
---@return string[]
local function turn_lines(fight)
  local panel = fight.panel
  if not panel then
    return { 'Put the cursor in an encounter.' }
  end
  local turn = panel.turn and (" · %s's turn"):format(panel.turn) or ''
  local lines = { panel.state .. turn .. (panel.next and ' · next: ' .. panel.next or '') }
  for _, due in ipairs(panel.due) do
    local titles = vim.tbl_map(function(button)
      return button.title
    end, due.buttons)
    table.insert(lines, ('! %s %s'):format(due.text, table.concat(titles, ', ')))
  end
  return vim.split(table.concat(lines, '\n') .. '\n\n' .. (fight.card or ''):gsub('\n\n', '\n'), '\n')
end

---@param fight enc.Fight
local function draw(fight)
  fill(TURN, turn_lines(fight))
  local all = vim.iter(fight.log):flatten():totable()
  local texts = vim.tbl_map(function(line)
    return (line.text:gsub('\n', ' '))
  end, all)
  if not fill(LOG, texts) then
    return
  end
  vim.api.nvim_buf_clear_namespace(buffers[LOG], MARKS, 0, -1)
  for number, line in ipairs(all) do
    vim.api.nvim_buf_set_extmark(buffers[LOG], MARKS, number - 1, 0, { line_hl_group = GROUPS[line.kind] })
  end
  for _, win in ipairs(vim.fn.win_findbuf(buffers[LOG])) do
    vim.api.nvim_win_call(win, function()
      vim.cmd('normal! G$zb')
    end)
  end
end

function M.update()
  local client = server.client(0)
  if not client or not M.is_shown() then
    return
  end
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('enc/fight', server.at_cursor(), function(_, fight)
    if fight then
      draw(server.without_nulls(fight))
    end
  end, 0)
end

---@param name string
---@param place vim.api.keyset.win_config
---@return integer window
local function open(name, place)
  local buf = vim.api.nvim_create_buf(false, true)
  buffers[name], vim.bo[buf].bufhidden = buf, 'wipe'
  vim.api.nvim_buf_set_name(buf, name)
  local win = vim.api.nvim_open_win(buf, false, vim.tbl_extend('error', place, { style = 'minimal' }))
  vim.wo[win].wrap, vim.wo[win].linebreak, vim.wo[win].showbreak = true, true, '  '
  return win
end

---Opens the split, leaving the cursor in the fight, or closes it. A narrow screen has it below the text.
function M.toggle()
  local was_shown = M.is_shown()
  local group = vim.api.nvim_create_augroup('enc.log', {})
  for _, buf in pairs(buffers) do
    if vim.api.nvim_buf_is_valid(buf) then
      vim.api.nvim_buf_delete(buf, { force = true })
    end
  end
  if was_shown then
    return
  end
  if vim.o.columns >= 2 * WIDEST then
    local turn = open(TURN, { split = 'right', win = -1, width = WIDEST })
    open(LOG, { split = 'below', win = turn, height = math.floor(vim.o.lines / 3) })
  else
    local turn = open(TURN, { split = 'below', win = -1, height = math.floor(vim.o.lines * 0.4) })
    open(LOG, { split = 'right', win = turn })
  end
  local changes = { 'TextChanged', 'CursorMoved', 'DiagnosticChanged', 'BufEnter' }
  vim.api.nvim_create_autocmd(changes, { group = group, callback = vim.schedule_wrap(M.update) })
  M.update()
end

return M
