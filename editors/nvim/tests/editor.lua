-- A real Neovim in a terminal: keys go in, and the screen is read back.
local Editor = {}
Editor.__index = Editor

local PATIENCE_MS = 15000

-- The simulator changes a line and a hover whenever it finishes, so only its own test switches it on.
local QUIET = "vim.lsp.config('enc', { settings = { enc = { hints = { sim = false } } } })\n"

-- These answer questions about colours, and fail if the editor that asked has already gone.
vim.api.nvim_clear_autocmds({ event = 'TermRequest', group = 'nvim.terminal' })

---@class enc.test.Start
---@field files table<string, string> written to an empty folder
---@field open string
---@field init? string the user's init.lua
---@field env? table<string, string>

local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  local file = assert(io.open(path, 'wb'))
  file:write(text)
  file:close()
end

---@param program string
---@param start enc.test.Start
function Editor.start(program, start)
  local self = setmetatable({ folder = vim.fn.tempname() }, Editor)
  for name, text in pairs(start.files) do
    write(vim.fs.joinpath(self.folder, name), text)
  end
  local config, socket = vim.fn.tempname(), vim.fn.tempname()
  write(config .. '/nvim/init.lua', QUIET .. (start.init or ''))

  vim.cmd.enew()
  self.terminal = vim.api.nvim_get_current_buf()
  self.job = vim.fn.jobstart({ program, '-n', '-i', 'NONE', '--listen', socket, start.open }, {
    term = true,
    cwd = self.folder,
    env = vim.tbl_extend('force', { XDG_CONFIG_HOME = config }, start.env or {}),
  })
  self:wait('Neovim to start', function()
    local connected, channel = pcall(vim.fn.sockconnect, 'pipe', socket, { rpc = true })
    self.channel = connected and channel or nil
    return connected
  end)
  return self
end

function Editor:stop()
  vim.fn.jobstop(self.job)
  vim.fn.jobwait({ self.job }, PATIENCE_MS)
end

function Editor:screen()
  return table.concat(vim.api.nvim_buf_get_lines(self.terminal, 0, -1, false), '\n')
end

function Editor:wait(what, condition)
  if not vim.wait(PATIENCE_MS, condition, 20) then
    error('waited in vain for ' .. what, 2)
  end
end

function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

function Editor:see(text)
  self:wait(('%q on the screen'):format(text), function()
    return self:screen():find(text, 1, true) ~= nil
  end)
end

function Editor:see_no(text)
  self:wait(('%q to leave the screen'):format(text), function()
    return not self:screen():find(text, 1, true)
  end)
end

---Waits for a Lua pattern, and gives its captures.
function Editor:match(pattern)
  self:wait(('the pattern %q on the screen'):format(pattern), function()
    return self:screen():find(pattern) ~= nil
  end)
  return self:screen():match(pattern)
end

---The value of a Lua expression inside the editor.
function Editor:get(expression)
  -- A request would hang for as long as a prompt is up.
  self:wait('a prompt to go', function()
    return not vim.rpcrequest(self.channel, 'nvim_get_mode').blocking
  end)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', 'return ' .. expression, {})
end

---Waits for a Lua expression to have a value.
function Editor:expect(expression, expected)
  local actual
  local function agrees()
    actual = self:get(expression)
    return vim.deep_equal(actual, expected)
  end
  if not vim.wait(PATIENCE_MS, agrees, 20) then
    error(('%s is %s, not %s'):format(expression, vim.inspect(actual), vim.inspect(expected)), 2)
  end
end

function Editor:expect_text(text)
  self:expect([[table.concat(vim.fn.getline(1, '$'), '\n') .. '\n']], text)
end

return Editor
