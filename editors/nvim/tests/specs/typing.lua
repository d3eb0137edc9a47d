-- Whole files, typed one key at a time, with suggestions opening by themselves.
local SUGGESTIONS = [[
vim.o.completeopt = 'menuone,noselect'
vim.api.nvim_create_autocmd('LspAttach', {
  callback = function(event)
    vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
  end,
})
]]

local KEYS = 'party 4x level 3\r\rencounter A\rOwlbear\rparty 4x level 5\r\r'
  .. 'encounter B\r4 Goblin\r2 Orc\rallies\rGuard\rwave 2\rMind Flayer\rBog Imp\rcreature Bog Imp\rcr 1/4'
  .. '\raction Bite: 1d4 acid\rtext: A party of them casts a spell\rspell Bog Bolt\rlevel 1'

local TEXT = [[
party 4x level 3

encounter A
  Owlbear
party 4x level 5

encounter B
  4 Goblin
  2 Orc
  allies
    Guard
  wave 2
    Mind Flayer
    Bog Imp
creature Bog Imp
  cr 1/4
  action Bite: 1d4 acid
  text: A party of them casts a spell
spell Bog Bolt
  level 1
]]

local function attached(editor)
  editor:expect("#vim.lsp.get_clients({ name = 'enc', bufnr = 0 })", 1)
  return editor
end

local function type_keys(editor, keys, pause_ms)
  for key in keys:gmatch('.') do
    editor:type(key)
    vim.wait(pause_ms)
  end
  editor:type('<Esc>')
end

return function(test)
  for pace, pause_ms in vim.spairs({ steadily = 25, ['in a hurry'] = 0 }) do
    test('an evening typed ' .. pace .. ' comes out as it was meant', function(start)
      local editor = attached(start({ files = { ['a.enc'] = '' }, open = 'a.enc', init = SUGGESTIONS }))
      type_keys(editor, 'i' .. KEYS, pause_ms)
      editor:expect_text(TEXT)
      editor:see('▰▰▱ Moderate · 700 of 900 XP')
      editor:see('▰▰▱ Moderate · 2,925 of 3,000 XP')
    end)
  end

  test('in a note, a header that is typed goes back to the margin', function(start)
    local note = '# Cave\n\n```enc\nparty 4x level 3\nencounter A\n  Owlbear\n```\n'
    local editor = attached(start({ files = { ['n.md'] = note }, open = 'n.md', init = SUGGESTIONS }))
    type_keys(editor, '6Go2 Orc\rparty 4x level 5\rencounter B\r  Troll', 25)
    editor:see('▰▰▱ Moderate · 900 of 900 XP')
    editor:see('▰▱▱ Low · 1,800 of 2,000 XP')
    editor:expect('vim.fn.getline(7, 9)', { '  2 Orc', 'party 4x level 5', 'encounter B' })
  end)

  test('a suggestion taken inside a name replaces all of it', function(start)
    local editor = attached(start({ files = { ['a.enc'] = 'Bugbear Warrior: hp 9\n' }, open = 'a.enc' }))
    editor:type('3li<C-x><C-o>')
    editor:see('Bugbear Stalker')
    editor:type('<C-y><Esc>')
    editor:expect_text('Bugbear Stalker: hp 9\n')
  end)
end
