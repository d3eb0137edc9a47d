---@type vim.lsp.Config
return {
  cmd = { 'enc', 'lsp' },
  filetypes = { 'enc' },
  root_markers = { 'campaign.enc', '.git' },
}
