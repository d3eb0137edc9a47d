---@type vim.lsp.Config
return {
  cmd = { 'enc', 'lsp' },
  filetypes = { 'enc', 'markdown' },
  root_markers = { 'campaign.enc', '.git' },
  handlers = { ['textDocument/inlayHint'] = require('enc.hints').on_answer },
  -- This decides only when to attach. Given no folder, Neovim goes by the markers.
  root_dir = function(buf, attach)
    if vim.bo[buf].filetype == 'markdown' then
      require('enc.notes').when_fenced(buf, attach)
    else
      attach()
    end
  end,
}
