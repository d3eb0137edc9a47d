-- Turns on what Neovim leaves off when a server starts.
local M = {}

---@param buf integer
local function show_lenses(buf)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buf })
  end
  -- Neovim 0.11 has to be asked each time.
  local function refresh()
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buf })
  end
  local group = vim.api.nvim_create_augroup('enc.lenses', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, { group = group, buffer = buf, callback = refresh })
  refresh()
end

---@param client vim.lsp.Client
---@param buf integer
function M.attach(client, buf)
  require('enc.hints').show(buf)
  local group = vim.api.nvim_create_augroup('enc.completion', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
  vim.api.nvim_create_autocmd('CompleteDone', {
    group = group,
    buffer = buf,
    callback = require('enc.completion').finish,
  })
  local wants_lenses = vim.g.enc_lenses ~= false and vim.g.enc_lenses ~= 0
  if wants_lenses and client:supports_method('textDocument/codeLens', buf) then
    show_lenses(buf)
  end
end

return M
