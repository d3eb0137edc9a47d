// A grammar for highlighting. src/scanner.c says what kind each line is, and the rules here accept
// any text on a line of that kind: finding mistakes is the server's job.

// These end a name that has no colon after it, as in `Mire Hag cr 3`.
const FIGURES = 'cr xp ac hp level lvl lv l init like';

const PROPERTIES = `
  challenge rating hit points initiative fixed proficient expert lair minor group hidden
  str dex con int wis cha strength dexterity constitution intelligence wisdom charisma
  start joined left title shared die
  type size speed fly swim climb burrow hover swarm save resist immune vulnerable
  attack reach range targets recharge uses use dc spell cone line cube sphere cylinder emanation
  cost heal cast requires half concentration effect self escape ends
  temp legendary at saves concentrating used casting stable dead
  dice pass fail reroll re-roll ones failed fails failures attacks roll need crit advantage disadvantage
  sense senses blindsight darkvision tremorsense truesight telepathy passive perception skill skills language languages
  spells will spellcasting caster casts grows typical cantrip ritual school time duration
  when always only once chance critical miss evade succeed halve absorb survive counter reduce
  willing success afterward drain leech frees drops dies stabilizes revives splits all mod prof holds
  friend foe dispels
  subclass species race feat feats item items armor armour shield max front back
  slots slot full third pact called improves graze add restores mastery finesse
  scale scaled surprised form regains spent spends hd`;

const FEATURE_KINDS = 'trait action bonus reaction legendary';

const CONNECTIVES = 'and plus or of to in on by for until through if unless from vs against each not per after has with';

const UNITS = 'round rounds minute minutes hour hours day days turn rest feet ft next beginning end';

const TERMS = `
  budget threshold milestone trivial low moderate high easy medium hard deadly
  blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed
  petrified poisoned prone restrained stunned unconscious
  acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder
  magical nonmagical`;

const SPACE = String.raw` \t\f\p{Zs}\u200B\uFEFF*_\x60`; // Markdown's emphasis marks count as spaces
const QUOTE = '"“”„';
const SYMBOL = String.raw`\-–—−'’./•◦·${QUOTE}`;
const LETTER = String.raw`[^${SPACE}${SYMBOL}\r\n0-9,;:=()+×>?]`;

const anyOf = (words) => new RegExp(words.trim().split(/\s+/).join('|'), 'i');
const keyword = ($, words) => alias(anyOf(words), $.keyword);
const property = ($, words) => alias(anyOf(words), $.property);
const titled = ($, words) => seq(keyword($, words), optional($.title));
const valued = ($, words) => seq(keyword($, words), repeat($._value));
const listing = ($, words) => seq(keyword($, words), optional($._entry));

// Inside a name or a title, a figure is only more text.
const figures = ($) => [$.number, $.dice, $.date];
const asText = (tokens) => tokens.map((token) => alias(token, 'text'));
const marks = ($) => [$._symbol, '×', '>', '?'];
const notColon = [',', ';', '=', '(', ')', '+'];
const textBut = ($, ...more) => choice($._word, ...asText([...figures($), $.string, ...marks($), ...notColon, ...more]));

export default grammar({
  name: 'enc',

  externals: ($) => [
    $._block_line,
    $._keyword_line,
    $._entry_line,
    $._row_line,
    $._change_line,
    $._stat_line,
    $._feature_line,
    $._text_line,
    $._step_line,
    $._labelled_step_line,
    $._line_end,
    $.comment,
    $._recovering,
  ],

  extras: ($) => [new RegExp(`[${SPACE}\\r\\n]`), $.comment],

  word: ($) => $._word,

  rules: {
    file: ($) => seq(repeat($._line), repeat($.block)),

    block: ($) => seq($._block_line, optional($.bullet), $._header, $._line_end, repeat($._line)),

    _line: ($) =>
      seq(
        optional(
          choice(
            seq($._keyword_line, optional($.bullet), $._statement),
            seq($._entry_line, $.entry),
            seq($._row_line, $.row),
            seq($._change_line, optional($.bullet), $.group_change),
            seq($._stat_line, $.stats),
            seq($._feature_line, optional($.bullet), choice($.feature, $.multiattack, $.pool, $.from_level)),
            seq($._text_line, optional($.bullet), $.description),
            seq($._step_line, $.step),
            seq($._labelled_step_line, alias($._labelled_step, $.step)),
          ),
        ),
        $._line_end,
      ),

    // Lines that start with a keyword

    _header: ($) =>
      choice(
        $.party,
        $.encounter,
        $.creature,
        $.character,
        $.class,
        $.spell,
        $.odds,
        $.day,
        $.rest,
        $.table,
        $.side,
        $.wave,
      ),

    party: ($) => listing($, 'party'),
    encounter: ($) => titled($, 'encounter'),
    creature: ($) => listing($, 'creature'),
    character: ($) => listing($, 'character'),
    class: ($) => titled($, 'class subclass species feat item'),
    spell: ($) => titled($, 'spell'),
    odds: ($) => titled($, 'odds'),
    day: ($) => titled($, 'day'),
    rest: ($) => seq(keyword($, 'short long'), titled($, 'rest')),
    table: ($) => seq(keyword($, 'table'), optional(alias($.label, $.title)), optional(seq(':', repeat($._value)))),

    _statement: ($) =>
      choice(
        $.setting,
        $.party,
        $.side,
        $.wave,
        $.initiative,
        $.target,
        $.played,
        $.absent,
        $.surprise,
        $.carry_over,
        $.hazard,
        $.award,
        $.note,
      ),

    setting: ($) => valued($, 'edition tiers advancement'),
    side: ($) => listing($, 'monsters enemies allies neutral neutrals'),
    wave: ($) => valued($, 'wave phase'),
    initiative: ($) => valued($, 'initiative'),
    target: ($) => valued($, 'target'),
    played: ($) => valued($, 'played'),
    absent: ($) => valued($, 'absent'),
    surprise: ($) => valued($, 'surprised'),
    carry_over: ($) =>
      seq(keyword($, 'carry'), keyword($, 'over'), repeat(choice(':', '=', $._symbol)), optional(titled($, 'from'))),
    hazard: ($) => listing($, 'trap event'),
    award: ($) => valued($, 'award'),
    note: ($) => seq(keyword($, 'note notes treasure treasures'), choice(':', '='), optional(alias($.title, $.text))),

    // Other lines

    entry: ($) => $._entry,
    row: ($) => $._entry,
    group_change: ($) => seq(property($, 'damage heal'), repeat($._value)),

    stats: ($) => repeat1($._value),
    feature: ($) =>
      seq(
        choice(property($, FEATURE_KINDS), seq(property($, 'also'), optional(property($, FEATURE_KINDS)))),
        optional($.label),
        optional(seq(':', repeat($._value))),
      ),
    from_level: ($) =>
      seq(
        optional(property($, 'typical')),
        alias(anyOf('from'), $.connective),
        repeat(choice($._figure, $.connective, $.number)),
        ':',
        choice($.feature, $.multiattack),
      ),
    description: ($) => seq(property($, 'text detail'), choice(':', '='), optional(alias($.title, $.text))),
    multiattack: ($) => seq(property($, 'multiattack'), repeat($._value)),
    pool: ($) => seq(property($, 'pool'), repeat($._value)),

    step: ($) => repeat1($._value),
    _labelled_step: ($) => seq(optional($.label), ':', repeat($._value)),

    // Parts of a line

    _entry: ($) => choice(seq(repeat1($._before_name), optional($._from_name)), $._from_name),
    _before_name: ($) => choice(...figures($), ...marks($), ...notColon, ':', $.times),
    _from_name: ($) =>
      choice(
        seq($.name, optional(seq(choice($._figure, $.string, ':', ...notColon), repeat($._value)))),
        seq(choice($._figure, $.string), repeat($._value)),
      ),

    name: ($) => seq($._word, repeat(choice($._word, ...asText([...figures($), ...marks($)])))),
    label: ($) => repeat1(textBut($)),
    title: ($) => repeat1(textBut($, ':')),

    _value: ($) =>
      choice($._before_name, $._figure, $.property, $.connective, $.unit, $.term, $.string, $._word),
    _figure: ($) => property($, FIGURES),

    // Of two tokens that match the same text, the earlier one wins.
    times: (_) => /[xX]/,
    property: (_) => anyOf(PROPERTIES),
    connective: (_) => anyOf(CONNECTIVES),
    unit: (_) => anyOf(UNITS),
    term: (_) => anyOf(TERMS),
    bullet: (_) => /\d+[.)]|[-+–—•◦·]/,
    date: (_) => /\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./]\d\d?[./]\d{4}/,
    dice: (_) => /\d*d(\d+|%)((kh|kl|dh|dl|ro|min|max)[<>=]*\d+)*([-+]\d+)?/i,
    number: (_) => /[-+−–]?\.?\d+([./⁄]\d+|,\d{3})*(st|nd|rd|th)?|[¼½⅛]/i,
    string: (_) => new RegExp(`[${QUOTE}][^${QUOTE}\\r\\n]*[${QUOTE}]`),
    _symbol: (_) => new RegExp(`[${SYMBOL}]`),
    _word: (_) => new RegExp(`${LETTER}+([-'’]+${LETTER}+)*`),
  },
});
