---@type vim.lsp.Config
return {
  cmd = { 'enc', 'lsp' },
  filetypes = { 'enc', 'markdown' },
  root_markers = { 'campaign.enc', '.git' },
  capabilities = { experimental = { enc = { asks = true, showsResults = true } } },
  handlers = {
    ['enc/ask'] = require('enc.questions').on_question,
    ['textDocument/inlayHint'] = require('enc.hints').on_answer,
    ['window/showMessage'] = require('enc.messages').on_message,
    ['enc/events'] = require('enc.events').on_events,
  },
  -- This decides only when to attach. Given no folder, Neovim goes by the markers.
  root_dir = function(buf, attach)
    if vim.bo[buf].filetype == 'markdown' then
      require('enc.notes').when_fenced(buf, attach)
    else
      attach()
    end
  end,
}
