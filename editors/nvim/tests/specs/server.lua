local samples = require('samples')

return function(test)
  test('the hint changes as the text is typed', function(start)
    local editor = samples.ford(start)
    editor:match('Ambush at the ford +' .. samples.FORD_RATING)
    editor:type('GoOgre')
    editor:see('▰▰▰ High · 1,300')
    editor:see('-- INSERT --')
    editor:see_no('Moderate · 850')
  end)

  test('K explains the XP', function(start)
    local editor = samples.ford(start)
    editor:type('5GK')
    editor:match('4 Goblin Warrior[ |]+1/4[ |]+50[ |]+200')
    editor:match('Total[ |]+850')
  end)

  test('a wrong level is underlined on the exact word', function(start)
    local editor = start(samples.file('party\n  Zoë 🐉: level 33, wizard\n'))
    editor:expect(
      [[vim.tbl_map(function(d)
        return { d.code, vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] }
      end, vim.diagnostic.get(0))]],
      { { 'invalid-level', '33' } }
    )
    editor:type(']d<C-w>d')
    editor:see('1 to 20')
  end)

  test('the code action rolls initiative, and one undo takes it back', function(start)
    local editor = samples.ford(start)
    editor:type('5Ggra')
    editor:type(editor:match('(%d+): Roll initiative%f[%s]%s*[\n%[]') .. '<CR>')
    editor:match('%d Snik: hp 21/21')
    editor:match('%d Goblin Warrior 4: hp 10/10')
    editor:see('? Aria')
    editor:type('u')
    editor:expect_text(samples.FORD)
  end)

  test('monsters are offered with their CR, and a nickname is listed in the outline', function(start)
    local editor = samples.ford(start)
    editor:type('Go2 Abo<C-x><C-o>')
    editor:match('2 Aboleth +CR 10')
    editor:type('<Esc>gO')
    editor:match('|7 col[^\n]*Snik')
  end)

  test('settings reach the server', function(start)
    local init = "vim.lsp.config('enc', { settings = { enc = { edition = '2014' } } })"
    start(samples.file('party 4x level 3\nencounter\n  2 Ogre\n', init)):see('Hard · 1,350 XP')
  end)
end
