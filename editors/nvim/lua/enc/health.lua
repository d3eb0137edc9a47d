-- :checkhealth enc
local server = require('enc.server')

local M = {}

local TIMEOUT_MS = 5000

---@param program string
local function check_program(program)
  local path = vim.fn.exepath(program)
  local started, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(TIMEOUT_MS)
  end)
  local version = started and result and result.code == 0 and (result.stdout or ''):match('^enc %d%S*')
  if version then
    vim.health.ok(('%s, at %s'):format(version, path))
  else
    vim.health.error(
      ('%s is some other program, or is damaged.'):format(path),
      { server.HOW_TO_INSTALL, 'To name the right one, see :help enc-program' }
    )
  end
end

local function check_open_files()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if require('enc.notes').has_encounters(buf) and vim.bo[buf].buftype == '' then
      local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buf), ':~:.')
      if server.client(buf) then
        vim.health.ok(('%s is being rated as you type'):format(name))
      else
        vim.health.warn(('%s is not being rated.'):format(name), {
          'Save it, and open it again with :edit',
          ('If that does not help, the reason may be in %s'):format(vim.lsp.log.get_filename()),
        })
      end
    end
  end
end

function M.check()
  vim.health.start('enc')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('This Neovim is too old.', 'Install Neovim 0.11 or later.')
  end
  local missing, program = server.missing(), server.program()
  if missing then
    return vim.health.error(missing, { server.HOW_TO_INSTALL, 'If you have it already, see :help enc-program' })
  end
  if program then
    check_program(program)
  else
    vim.health.info('Your own configuration starts the server.')
  end
  check_open_files()
end

return M
