local samples = require('samples')

-- Each line, then the group of some of its words. '' is plain text.
local LINES = {
  { 'edition 2024', { edition = 'encKeyword', ['2024'] = 'encNumber' } },
  { 'PARTY: 3, 3', { PARTY = 'encKeyword' } },
  { 'encounter The ford # at dusk', { encounter = 'encKeyword', ford = 'encTitle', dusk = 'encComment' } },
  { '  1d4+1 Guard "No # one"', { ['1d4'] = 'encDice', Guard = '', one = 'encString' } },
  { '  Guard #2: cr 1/8, minor', { ['#'] = '', cr = 'encProperty', ['/'] = 'encNumber', minor = 'encProperty' } },
  { '  Wave Serpent: cr 2', { Wave = '' } },
  { '  Target Dummy: cr 0', { Target = '' } },
  { '  Day Hag: cr 2', { Day = '' } },
  { '  Con Artist: like Spy', { Con = '', like = 'encProperty' } },
  { '  wave 2', { wave = 'encKeyword' } },
  { '  target hard', { target = 'encKeyword' } },
  { '  note: 3 flee # soon', { note = 'encKeyword', ['3'] = 'encNote', soon = 'encComment' } },
  { '  initiative round 2', { initiative = 'encKeyword', round = 'encProperty' } },
  { '  > 17 Aria: hp 14/20', { ['>'] = 'encTurn', hp = 'encProperty' } },
  { '    8 Brom: "Ward 2" (resist fire)', { Ward = 'encString', resist = 'encProperty' } },
  { 'creature Mire Hag', { creature = 'encKeyword', Hag = 'encTitle' } },
  { '  action Claw: attack +5', { action = 'encProperty', attack = 'encProperty', ['+5'] = 'encNumber' } },
  {
    '  trait Mend: heal 5, unless acid, from 0',
    { heal = 'encProperty', unless = 'encProperty', from = 'encProperty' },
  },
  { '  trait Thorns: when hit if melee', { when = 'encProperty', ['if'] = 'encProperty' } },
  { '    text: It has 2 spines, like a hog # why', { text = 'encProperty', like = 'encNote', why = 'encComment' } },
  { '    also bonus Blink: casts Misty Step', { also = 'encProperty', casts = 'encProperty', Misty = '' } },
  { '    spells at will: Light', { will = 'encProperty' } },
  { '  darkvision 60, languages Common', { darkvision = 'encProperty', languages = 'encProperty' } },
  { 'spell Bog Bolt', { spell = 'encKeyword', Bolt = 'encTitle' } },
  { '  action: attack, grows 1d6', { action = 'encProperty', grows = 'encProperty' } },
  { 'Spell Eater', { Spell = '' } },
  { 'spell eater: cr 2', { spell = '' } },
  { 'odds Volley', { odds = 'encKeyword', Volley = 'encTitle' } },
  { '  party: fail 5+, reroll 1s', { party = '', fail = 'encProperty', reroll = 'encProperty' } },
  { '  encounter: 2x attack +4 vs ac 12', { encounter = '', attack = 'encProperty', vs = 'encProperty' } },
  { '  save +2 vs dc 13, crit 19', { save = 'encProperty', dc = 'encProperty', crit = 'encProperty' } },
  { '  need 20', { need = 'encProperty' } },
}

return function(test)
  test('words are coloured with no server', function(start)
    local text = table.concat(
      vim.tbl_map(function(line)
        return line[1]
      end, LINES),
      '\n'
    )
    local editor = start(samples.file(text, "vim.lsp.config('enc', { filetypes = {} })"))
    editor:expect('vim.b.current_syntax', 'enc')
    for row, line in ipairs(LINES) do
      for word, group in pairs(line[2]) do
        local column = line[1]:find(word, 1, true)
        editor:expect(('vim.fn.synIDattr(vim.fn.synID(%d, %d, 1), "name")'):format(row, column), group)
      end
    end
  end)

  test('hints are as easy to read as comments', function(start)
    local editor = start(samples.file('# a remark\n2 Wolf\n'))
    editor:see('2 Wolf CR 1/4')
    local function look(line, offset)
      local at = ('vim.fn.screenpos(0, %d, 1)'):format(line)
      return ('vim.fn.screenattr(%s.row, %s.col + %d)'):format(at, at, offset)
    end
    editor:expect(look(2, #'2 Wolf C') .. ' == ' .. look(1, #'# a r'), true)
  end)

  test('the server refines the colours', function(start)
    samples.ford(start):expect('vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos(0, 4, 0) or {}, 1, "type")', 'keyword')
  end)
end
