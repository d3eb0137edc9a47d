-- Finds the enc program, and the running server.
local M = {}

M.HOW_TO_INSTALL = 'To install it, run `cargo install --locked --path .` in the enc folder, then restart Neovim.'

---The program that Neovim will start, unless the user has given a function to start it.
---@return string?
function M.program()
  local cmd = (vim.lsp.config.enc or {}).cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

---@return string? sentence nil if the program is there
function M.missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    return ('The program `%s` was not found, so encounters cannot be rated or rolled.'):format(program)
  end
end

function M.warn_if_missing()
  local missing = M.missing()
  if missing then
    -- Later, or the message about the file being opened would replace it.
    vim.schedule(function()
      vim.notify_once(
        table.concat({ missing, M.HOW_TO_INSTALL, 'If you have it already, see :help enc-program' }, '\n'),
        vim.log.levels.WARN
      )
    end)
  end
end

---@param buf integer
---@return vim.lsp.Client?
function M.client(buf)
  return vim.lsp.get_clients({ name = 'enc', bufnr = buf })[1]
end

---@return lsp.TextDocumentPositionParams
function M.at_cursor()
  return { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = vim.fn.line('.') - 1, character = 0 } }
end

---JSON's null arrives as vim.NIL, which would pass an `if event.hp then`.
---@param value any
---@return any
function M.without_nulls(value)
  if value == vim.NIL then
    return nil
  end
  return type(value) == 'table' and vim.tbl_map(M.without_nulls, value) or value
end

return M
