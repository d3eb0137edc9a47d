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

vim.b.undo_ftplugin = 'setlocal commentstring< comments< expandtab< shiftwidth< softtabstop< formatoptions<'

if vim.g.loaded_enc and vim.bo.buftype == '' then
  require('enc.server').warn_if_missing()
end
