if vim.g.loaded_enc then
  return
end
if vim.fn.has('nvim-0.11') == 0 then
  return vim.notify('The enc plugin needs Neovim 0.11 or later.', vim.log.levels.WARN)
end
vim.g.loaded_enc = true

local group = vim.api.nvim_create_augroup('enc', {})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'enc' then
      require('enc.attach').attach(client, event.buf)
    end
  end,
})

vim.lsp.enable('enc')
