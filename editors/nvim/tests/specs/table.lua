local samples = require('samples')

local LAIR = [[
party
  Aria: level 5, fighter, ac 16, hp 90
  Brom: level 5, fighter, ac 18, hp 90
encounter The lair
  Red Dragon Wyrmling "Cinder": init fixed 20
]]

local PACK = [[
party
  Aria: level 5
  Brom: level 5
  Cade: level 5
  Dara: level 5
  Mira: level 5, wizard
encounter Pack
  5 Dire Wolf
]]

local MOST_KEYS = 35

local function open(start, text)
  local editor = start(samples.file(text))
  editor:see('XP')
  editor:type('G')
  return editor
end

---Types each text once its prompt shows, and gives the number of keys.
local function converse(editor, steps)
  local keys = 0
  for _, step in ipairs(steps) do
    editor:see(step[1])
    editor:type(step[2])
    keys = keys + #vim.keycode(step[2])
  end
  return keys
end

local function has_line(pattern)
  return ("table.concat(vim.fn.getline(1, '$'), '\\n'):find(%q) ~= nil"):format(pattern)
end

return function(test)
  test('at the table: a round is played with questions, a stat block, a log and a screen', function(start)
    local editor = open(start, LAIR)
    editor:type(':Enc screen<CR>')
    local address = editor:match('(http://127%.0%.0%.1:%d+/)')
    editor:type(':Enc log<CR>')
    converse(editor, {
      { 'Initiative is not rolled', ':Enc init<CR>' },
      { "Aria's initiative", '17<CR>' },
      { "Brom's initiative", '9<CR>' },
      { 'Ready to start', ':Enc next<CR>' },
      { "Cinder's turn · next: Aria", ':Enc use Ci<Tab> Fi<Tab><CR>' },
      { '2: The whole party', '2<CR>' },
      { '3: [ ] Brom', '3<CR>' },
      { '3: [x] Brom', '1<CR>' },
    })
    editor:see('used Fire Breath')
    editor:expect('vim.api.nvim_get_mode().mode', 'n')
    local log = "table.concat(vim.fn.getbufline('enc://log', 1, '$'), '\\n')"
    editor:expect(log .. ":find('uses Fire Breath.*Rolled 7d6.*Aria takes.*Brom takes') ~= nil", true)

    editor:type(':Enc next<CR>')
    editor:see("Aria's turn · next: Brom")
    editor:see("! Cinder's Fire Breath recharges")
    editor:type(':Enc damage ci 11 slashing<CR>')
    editor:see('Cinder takes 11')
    editor:type('u')
    editor:see_no('Cinder takes 11')
    editor:type(':Enc next<CR>:Enc next<CR>')
    editor:see("Round 2 · Cinder's turn")
    local page = vim.system({ 'curl', '--silent', '--noproxy', '*', '--max-time', '1', address .. 'events' }):wait()
    assert(page.stdout:find('"round":2'), page.stdout)
  end)

  test('at the table: five initiatives and a Fireball on five each take 35 keys at most', function(start)
    local editor = open(start, PACK)
    local keys = converse(editor, {
      { 'Dire Wolf', ':Enc init<CR>' },
      { "Aria's initiative", '17<CR>' },
      { "Brom's initiative", '12<CR>' },
      { "Cade's initiative", '15<CR>' },
      { "Dara's initiative", '10<CR>' },
      { "Mira's initiative", '21<CR>' },
    })
    assert(keys <= MOST_KEYS, keys)
    editor:expect(has_line('21 Mira.*17 Aria.*15 Cade.*12 Brom.*10 Dara'), true)
    for _, words in ipairs({ ':Enc use Mi Fireb w1-5<CR>', ':Enc save w1-5 dex 15 9 fire half<CR>' }) do
      assert(#vim.keycode(words) <= MOST_KEYS, words)
      editor:type(words)
      editor:expect(has_line('hp 22/22'), false)
      editor:type('u')
      editor:expect(has_line('hp 22/22'), true)
    end
  end)

  test('at the table: :Enc roll rolls dice', function(start)
    local editor = open(start, LAIR)
    editor:type(':Enc roll 1d20+4<CR>')
    local die, total = editor:match('Rolled 1d20%+4[^:]*: (%d+), for a total of (%d+)')
    assert(tonumber(die) + 4 == tonumber(total), total)
    editor:expect_text(LAIR)
  end)
end
