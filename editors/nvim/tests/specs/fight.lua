local samples = require('samples')

local FIGHT = [[
party
  Aria: level 3, ac 12, hp 20
encounter Ford
  Goblin Warrior
  Goblin Boss "Snik"
  wave 2
  Wolf
  initiative
    19 Snik: hp 21/21
    17 Aria: hp 20/20
    12 Goblin Warrior: hp 10/10
]]
local STARTED = FIGHT:gsub('    19', '  > 19')

local INIT = [[
vim.keymap.set('n', 'Q', '<Plug>(enc-next)')
_G.heard = {}
vim.api.nvim_create_autocmd('User', {
  pattern = 'EncEvents',
  callback = function(args)
    _G.heard_in = args.data.buf
    vim.list_extend(heard, args.data.events)
  end,
})
]]

---An expression for one key of each event with that name.
local function heard(name, key)
  return ('vim.iter(heard):map(function(e) return e.event == %q and e[%q] or nil end):totable()'):format(name, key)
end

local function open(start, text, init)
  local editor = start(samples.file(text, INIT .. (init or '')))
  editor:see('CR 1/4')
  editor:type('G')
  return editor
end

return function(test)
  test('a fight: a round is played with one key, and one undo takes a turn back', function(start)
    local editor = open(start, FIGHT)
    editor:see('Start the fight')
    editor:type('Q')
    editor:see('> 19 Snik')
    editor:type('A -7<Esc>')
    editor:match('10/10 %-7 +→ 3/10')
    editor:type('^Q')
    editor:match('> 17 Aria[^\n]*◀ turn')
    editor:see('Goblin Warrior: hp 3/10')
    editor:expect('vim.api.nvim_win_get_cursor(0)', { 11, 4 })

    editor:type('u')
    editor:expect_text((STARTED:gsub('10/10', '10/10 -7')))

    editor:type('G$')
    for _, turn in ipairs({ '> 17 Aria', '> 12 Goblin', '> 19 Snik' }) do
      editor:type('Q')
      editor:see(turn)
      editor:expect("vim.fn.line('.')", 11)
    end
    editor:see('initiative round 2')
    editor:expect(heard('turn', 'actor'), { 'Snik', 'Aria', 'Aria', 'Goblin Warrior', 'Snik' })
    editor:expect(heard('damage', 'hp'), { 3, 3 })
    editor:expect(heard('damage', 'damage_type'), {})
    editor:expect('heard_in == vim.api.nvim_get_current_buf()', true)
  end)

  test('a fight: quick presses each take a turn, and each has its own undo', function(start)
    local editor = open(start, STARTED)
    editor:type('QQQQ')
    editor:expect(heard('turn', 'actor'), { 'Aria', 'Goblin Warrior', 'Snik', 'Aria' })
    editor:type('u')
    editor:expect_text((STARTED:gsub('initiative', 'initiative round 2')))
  end)

  for plug, outcome in
    vim.spairs({
      apply = 'Aria: hp 16/20',
      sort = '12 Goblin Warrior.*5 Aria',
      join = '%d Wolf: hp 11/11',
      ['end'] = 'played %d+%-',
      log = 'enc://log',
    })
  do
    test(('a fight: <Plug>(enc-%s) can be given a key'):format(plug), function(start)
      local text = STARTED:gsub('17 Aria: hp 20/20', ' 5 Aria: hp 20/20, -4')
      local editor = open(start, text, ("vim.keymap.set('n', 'Q', '<Plug>(enc-%s)')"):format(plug))
      editor:type('Q')
      editor:match(outcome)
    end)
  end

  test('a fight: :Enc takes the words of enc play, completes a name, and overrules with !', function(start)
    local editor = open(start, STARTED)
    editor:type(':Enc dam<Tab> Sn<Tab> 7 fire<CR>')
    editor:see('Snik: hp 14/21')
    editor:type(':Enc add Snik Held (stunned)<CR>')
    editor:see('14/21, Held (stunned)')
    editor:type(':Enc use Snik Scimitar Aria<CR>')
    editor:expect('#' .. heard('refused', 'text'), 1)
    editor:expect(heard('cast', 'action'), {})
    editor:type(':Enc use! Snik Scimitar Aria<CR>')
    editor:expect(heard('cast', 'action'), { 'Scimitar' })
  end)

  test('a fight: :Enc offers every verb of enc play', function(start)
    local editor = open(start, STARTED)
    local listed = assert(vim.fn.system({ 'enc', 'play', '--help' }):match('\nVerbs:(\n.-\n)\n'))
    for verb in listed:gmatch('\n  (%a+)') do
      editor:expect(('vim.fn.getcompletion("Enc %s", "cmdline")[1]'):format(verb), verb)
    end
  end)

  test('a fight: long news needs no Enter, goes with the next key, and stays in the log', function(start)
    local editor = open(start, STARTED)
    editor:type(':Enc damage Snik, Goblin Warrior 20d6<CR>')
    editor:match('╭─.*Rolled 20d6.*╯')
    editor:expect('vim.api.nvim_get_mode().mode', 'n')
    editor:type('k')
    editor:see_no('Rolled 20d6')
    editor:expect("vim.fn.line('.')", 10)

    editor:type(':Enc log<CR>')
    editor:see('enc://log')
    editor:expect(
      "vim.fn.getbufline('enc://log', 1, '$')",
      editor:get('vim.tbl_map(function(e) return e.text end, heard)')
    )
    editor:type(':Enc heal Aria 1<CR>')
    editor:expect('#' .. heard('heal', 'text'), 1)
    editor:expect("vim.fn.getbufline('enc://log', '$')[1] == heard[#heard].text", true)
    editor:type(':Enc log<CR>')
    editor:see_no('enc://log')
  end)

  test('a fight: its hints can be switched off', function(start)
    local init = "vim.lsp.config('enc', { settings = { enc = { hints = { fight = false } } } })"
    local editor = open(start, STARTED, init)
    editor:type('A -7<Esc>4GI2 <Esc>')
    editor:match('2 Goblin Warrior[^\n]*100 XP')
    editor:see('10/10 -7')
    editor:see_no('→')
  end)
end
