local CAMPAIGN = 'party 4x level 3\n'
local DEN = 'encounter Den\n  2 Ogre\n'
local NOTE = '# The den\n\nTwo ogres.\n\n> [!danger] Inside\n> ```enc\n> 2 Ogre\n> ```\n'
local STATUS = [[vim.o.statusline = "[%{%v:lua.require'enc'.statusline()%}]"]]

local function campaign(open, init)
  return {
    files = { ['campaign.enc'] = CAMPAIGN, ['one/den.enc'] = DEN, ['one/den.md'] = NOTE },
    open = open,
    init = init,
  }
end

return function(test)
  test("an unsaved change to the campaign's party moves another file's hint and status", function(start)
    local editor = start(campaign('one/den.enc', STATUS))
    editor:match('Den +▰▰▱ Moderate')
    editor:type(':split campaign.enc<CR>')
    editor:see('Low 600')
    editor:type('$r2')
    editor:match('Den +▰▰▰ High')
    editor:see('[ ▰▰▰ High')
    editor:expect("vim.fn.readfile('campaign.enc')", { 'party 4x level 3' })
  end)

  test('a file that was out of sight has followed the campaign too', function(start)
    local editor = start(campaign('one/den.md'))
    editor:see('▰▰▱ Moderate')
    editor:type(':edit campaign.enc<CR>')
    editor:see('Low 600')
    editor:type('$r2')
    editor:see('Low 400')
    editor:type('<C-^>')
    editor:see('▰▰▰ High')
  end)

  test('a callout in a note is rated and rolled, and one undo takes it back', function(start)
    local editor = start(campaign('one/den.md', STATUS))
    editor:see('▰▰▱ Moderate')
    editor:expect('vim.wo.winhighlight', 'LspInlayHint:EncHint')
    editor:type('7G')
    editor:see('[ ▰▰▱ Moderate')
    editor:type(':Enc roll<CR>')
    editor:match('\n> +%d+ Ogre 2: hp 68/68')
    editor:expect([[vim.fn.search('\\%>4l^[^>]', 'nw')]], 0)
    editor:type('u')
    editor:expect_text(NOTE)
    editor:type('3G')
    editor:see('\n[]')
  end)

  test('a note is left alone until its first fence is typed', function(start)
    local files =
      { ['campaign.enc'] = CAMPAIGN, ['plain.md'] = '# Plain\n\n```encoding\n```\n', ['den.md'] = '# Den\n' }
    local editor = start({ files = files, open = 'plain.md' })
    editor:see('Plain')
    editor:type(':Enc roll<CR>')
    editor:see('a note with an enc fence')
    editor:expect('#vim.lsp.get_clients({ _uninitialized = true })', 0)
    editor:type(':edit den.md<CR>o```enc<CR>2 Ogre<CR>```<Esc>')
    editor:see('▰▰▱ Moderate')
    editor:expect("#vim.lsp.get_clients({ bufnr = vim.fn.bufnr('plain.md') })", 0)
  end)

  test('a missing program is mentioned once a note has a fence', function(start)
    local init = "vim.lsp.config('enc', { cmd = { '/nowhere/enc', 'lsp' } })"
    local editor = start({ files = { ['den.md'] = '# Den\n' }, open = 'den.md', init = init })
    editor:see('Den')
    editor:expect("vim.fn.execute('messages'):find('enc') == nil", true)
    editor:type('o```enc')
    editor:see('was not found')
  end)

  test(':Enc played writes the date and the XP, and says who levels up', function(start)
    local files = { ['campaign.enc'] = 'advancement xp\nparty\n  Aria: start level 1\n', ['den.enc'] = DEN }
    local editor = start({ files = files, open = 'den.enc' })
    editor:see('▰▰▰ High')
    editor:type(':Enc played<CR>')
    editor:match('played %d%d%d%d%-%d%d%-%d%d: 900 xp')
    editor:match('Aria[^\n]*level 3')
  end)
end
