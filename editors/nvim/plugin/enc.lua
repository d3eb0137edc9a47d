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

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'markdown',
  callback = function(event)
    if vim.bo[event.buf].buftype == '' and require('enc.server').missing() then
      require('enc.notes').when_fenced(event.buf, vim.schedule_wrap(require('enc.server').warn_if_missing))
    end
  end,
})

require('enc.colors').define()
vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = require('enc.colors').define })

vim.api.nvim_create_user_command('Enc', function(command)
  require('enc.command').run(command.args)
end, {
  nargs = '*',
  desc = 'Roll for an encounter, or run its fight',
  complete = function(...)
    return require('enc.command').complete(...)
  end,
})

vim.keymap.set('n', '<Plug>(enc-roll)', '<Cmd>Enc roll<CR>', { desc = 'Roll initiative' })
vim.keymap.set('n', '<Plug>(enc-roll-players)', '<Cmd>Enc roll!<CR>', { desc = 'Roll for the players too' })
vim.keymap.set('n', '<Plug>(enc-init)', '<Cmd>Enc init<CR>', { desc = "Enter the players' initiative" })
vim.keymap.set('n', '<Plug>(enc-hitpoints)', '<Cmd>Enc hitpoints<CR>', { desc = 'Roll hit points' })
vim.keymap.set('n', '<Plug>(enc-count)', '<Cmd>Enc count<CR>', { desc = 'Roll count' })
vim.keymap.set('n', '<Plug>(enc-played)', '<Cmd>Enc played<CR>', { desc = 'Mark as played today' })
vim.keymap.set('n', '<Plug>(enc-next)', '<Cmd>Enc next<CR>', { desc = 'Next turn' })
vim.keymap.set('n', '<Plug>(enc-apply)', '<Cmd>Enc apply<CR>', { desc = 'Apply changes' })
vim.keymap.set('n', '<Plug>(enc-sort)', '<Cmd>Enc sort<CR>', { desc = 'Sort by initiative' })
vim.keymap.set('n', '<Plug>(enc-join)', '<Cmd>Enc join<CR>', { desc = 'Bring in the next wave' })
vim.keymap.set('n', '<Plug>(enc-end)', '<Cmd>Enc end<CR>', { desc = 'End the fight' })
vim.keymap.set('n', '<Plug>(enc-log)', '<Cmd>Enc log<CR>', { desc = 'Show or hide the stat block and the log' })

vim.lsp.enable('enc')
