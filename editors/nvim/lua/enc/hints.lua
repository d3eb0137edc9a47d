-- Shows the hints, and keeps them true when the campaign changes and the text does not.
local M = {}

---The server's last answer for each buffer.
---@type table<integer, { version: integer?, hints: lsp.InlayHint[]? }?>
local answers = {}

---@param buf integer
local function start_afresh(buf)
  if vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
    vim.lsp.inlay_hint.enable(false, { bufnr = buf })
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
end

local function brighten()
  vim.cmd('setlocal winhighlight+=LspInlayHint:EncHint')
end

---Neovim draws hints once for each version of the text, so it would miss a second, different answer.
---@type lsp.Handler
function M.on_answer(err, hints, context)
  local buf = context.bufnr
  if not err and buf and vim.api.nvim_buf_is_loaded(buf) then
    local last = answers[buf]
    answers[buf] = { version = context.version, hints = vim.deepcopy(hints) }
    if last and last.version == context.version and not vim.deep_equal(last.hints, hints) then
      return start_afresh(buf)
    end
  end
  return vim.lsp.handlers['textDocument/inlayHint'](err, hints, context)
end

---@param buf integer
function M.show(buf)
  vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.api.nvim_win_call(win, brighten)
  end

  local group = vim.api.nvim_create_augroup('enc.hints', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buf })
  vim.api.nvim_create_autocmd('BufWinEnter', {
    group = group,
    buffer = buf,
    callback = function()
      brighten()
      -- Neovim asks for new hints only for the files that are in a window.
      start_afresh(buf)
    end,
  })
  vim.api.nvim_create_autocmd('BufUnload', {
    group = group,
    buffer = buf,
    callback = function()
      answers[buf] = nil
    end,
  })
end

return M
