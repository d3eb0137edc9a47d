local samples = require('samples')

local WOLVES = 'party 4x level 3\nencounter Den\n  1d4+2 Wolf\n  Ogre\n'

local function completions(typed)
  return ('vim.fn.getcompletion(%q, "cmdline")'):format(typed)
end

local function wolves(start, init)
  local editor = start(samples.file(WOLVES, init))
  editor:see('CR 2')
  return editor
end

return function(test)
  test(':Enc roll leaves the players their dice, and one undo takes it back', function(start)
    local editor = samples.ford(start)
    editor:type(':Enc roll<CR>')
    editor:match('%d Snik: hp 21/21')
    editor:see('? Aria')
    editor:type('u')
    editor:expect_text(samples.FORD)
  end)

  test(':Enc roll! rolls for the players too', function(start)
    local editor = samples.ford(start)
    editor:type(':Enc roll!<CR>')
    editor:match('%d Aria')
    editor:see_no('? Character')
  end)

  test(':Enc roll NAME rolls for that name alone', function(start)
    local editor = samples.ford(start)
    editor:type('G:Enc roll Mire H<Tab><CR>')
    editor:match('%d Mire Hag')
    editor:expect([[vim.fn.search('\\d Snik', 'nw')]], 0)
  end)

  test(':Enc completes commands, and the names in this encounter only', function(start)
    local editor = start(samples.file(samples.FORD .. 'encounter Later\n  Ogre\n'))
    editor:see(samples.FORD_RATING)
    editor:type('6G')
    editor:expect(completions('Enc r'), { 'roll', 'roll!', 'remove' })
    editor:expect(completions('Enc roll '), { 'Goblin Warrior', 'Snik', 'Mire Hag' })
    editor:expect(completions('Enc roll! goblin w'), { 'Warrior' })
    editor:expect(completions('Enc count '), {})
  end)

  test(':Enc count and :Enc hitpoints roll on the line at the cursor', function(start)
    local editor = wolves(start)
    editor:type('3G:Enc count<CR>')
    editor:match('\n  [3-6] Wolf')
    editor:type('4G:Enc hitpoints<CR>')
    editor:match('Ogre: hp %d+')
    editor:see_no('Wolf: hp')
  end)

  for plug, outcome in
    vim.spairs({
      ['roll'] = '%? Character 1',
      ['roll-players'] = '%d Character 1',
      ['hitpoints'] = 'Ogre: hp %d+',
      ['played'] = 'Nothing was marked, because a count is still uncertain',
      ['count'] = '\n  [3-6] Wolf',
    })
  do
    test(('<Plug>(enc-%s) can be given a key'):format(plug), function(start)
      local editor = wolves(start, ("vim.keymap.set('n', 'Q', '<Plug>(enc-%s)')"):format(plug))
      editor:type('2GQ')
      editor:match(outcome)
    end)
  end

  test(':Enc says why it did nothing', function(start)
    local editor = samples.ford(start)
    editor:type(':Enc roll Snick<CR>')
    editor:see('No one in this encounter is called')
    editor:type(':Enc dance<CR>')
    editor:see('`dance` is not something to do')
    editor:type(':Enc<CR>')
    editor:see('Use :Enc roll')
    editor:type(':set nomodifiable<CR>:Enc roll<CR>')
    editor:see('this file cannot be changed')
    editor:expect_text(samples.FORD)
    editor:type(':enew<CR>:Enc roll<CR>')
    editor:see('Open an .enc file, or a note with an enc fence, first.')
  end)

  test('the code lens is shown, follows the text and rolls', function(start)
    local editor = samples.ford(start)
    editor:see('Roll initiative')
    editor:type('Goencounter Later<CR>Ogre<Esc>')
    -- Neovim would refuse the roll if the header moved while it was on its way.
    editor:see('\nencounter Later')
    editor:match('Roll initiative.*Roll initiative')
    editor:type('5G:lua vim.ui.select = function(all, _, pick) pick(all[1]) end vim.lsp.codelens.run()<CR>')
    editor:match('%d Snik: hp 21/21')
  end)

  test('the code lens can be hidden', function(start)
    local editor = samples.ford(start, 'vim.g.enc_lenses = false')
    editor:type('GoOgre<Esc>')
    editor:see('▰▰▰ High')
    editor:expect('#vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)', 0)
  end)
end
