if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

vim.bo.autoindent = true
vim.bo.indentexpr = "v:lua.require'enc.indent'.of_line(v:lnum)"
vim.bo.indentkeys = 'o,O'

vim.b.undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'
