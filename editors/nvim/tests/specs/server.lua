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

  test("the simulator's hint arrives by itself, K has the rest, and it follows an edit", function(start)
    local editor = samples.ford(start, "vim.lsp.config('enc', { settings = { enc = { hints = { sim = true } } } })")
    editor:match('Mire Hag[^\n]*450 XP +wins >?%d+%%')
    editor:type('5GK')
    editor:see('Total')
    editor:type('<C-w>w/Focused<CR>zz')
    editor:match('Spread[ |]+Focused')
    editor:type('qGo20 Ogre<Esc>')
    editor:match('20 Ogre[^\n]*wins')
    editor:see_no('450 XP  someone')
  end)

  local VOLLEY = 'party 4x level 3\nodds Volley\n  10 dice\n  hit: pass 3+\n  party: fail 5+\n  need 5\n'

  test('an odds block shows the mean after each step', function(start)
    local editor = start(samples.file(VOLLEY))
    editor:match('pass 3%+[^\n]*mean 6%.67 %(20/3%)')
    editor:match('party: fail 5%+[^\n]*mean 4%.44 %(40/9%)')
    editor:match('need 5 +48%.1%%')
  end)

  test("an odds block's hints can be switched off", function(start)
    local init = "vim.lsp.config('enc', { settings = { enc = { hints = { odds = false } } } })"
    local editor = start(samples.file(VOLLEY, init))
    editor:see('Moderate 900')
    editor:see_no('mean')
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
