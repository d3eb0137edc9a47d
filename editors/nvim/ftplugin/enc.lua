if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1
-- A statement is one line, so wrapping a long one would change what it says.
vim.opt_local.formatoptions:remove('t')
-- Most colour schemes make hints very faint, and here they are the main thing to read.
vim.cmd('setlocal winhighlight+=LspInlayHint:EncHint')

vim.b.undo_ftplugin = 'setlocal commentstring< comments< expandtab< shiftwidth< softtabstop< formatoptions<'
  .. ' winhighlight-=LspInlayHint:EncHint'

if vim.g.loaded_enc and vim.bo.buftype == '' then
  require('enc.server').warn_if_missing()
end
