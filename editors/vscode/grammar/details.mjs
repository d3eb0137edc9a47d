// What follows the start of a line: names, properties, clauses and effects.

import { either, include, mark, optional, re, rule } from "./rules.mjs";
import {
  ABILITY,
  ASSIGN,
  COMMENT,
  CONDITION,
  COUNT,
  DAMAGE_TYPE,
  FIGURE,
  FIRM_PROPERTY,
  NUMBER,
  QUOTED,
  SCOPE,
  SIGN,
  SPACE,
  TIMES,
  word,
} from "./words.mjs";

const FLAG = "lair|in lair|minor|group|hidden|surprised";
const NEXT_ENTRY = re`(?:[,;+&]|${word("and|plus")})\s*(?:and\s+)?(?!${FIRM_PROPERTY})(?=${COUNT}\s*[^\s,;)])`;

const NAME_WORD = re`(?!${COMMENT})[^\s,;:()+×"“”„*\x60]+`;
const NAME_END = either(FIRM_PROPERTY, TIMES, re`[-–—]\s`, NEXT_ENTRY);
/** Brackets belong to a name, as in `Giant Rat (Diseased)`, unless they hold details. */
const ASIDE = re`\((?!${word(FLAG)})[\p{L}\s]+\)`;
const LINK = re`\[\[[^\]]*\]\]\p{L}*|\[[^\]]*\]\([^)]*\)`;
export const NAME = either(
  QUOTED,
  LINK,
  re`(?!${FIRM_PROPERTY}|\d+(?![^\s,;]))${NAME_WORD}(?:\s+(?!${NAME_END})(?:${NAME_WORD}|${ASIDE}))*`,
);

const RIDER = word("by|until|through|for|save ends|escape|if|or");
const SENSE = "senses?|blindsight|darkvision|tremorsense|truesight|telepathy|passive perception";
const RESPONSE =
  "advantage|disadvantage|critical|miss|evade|succeed|halve|absorb|survive|counter|reduce|reroll";
const FATE = "drops|dies|dispels|stabilizes|revives|splits";
const ARMOR = re`(?:armou?r|shield|max)(?=${ASSIGN}\d)`;
/** What a class or a spell leaves to its user, as in `+prof`. */
const TERM = re`(?<=\+|\+\s)(?:mod|prof|damage|finesse|slot)`;
const DURATION = "rounds?|minutes?|hours?|days?";
const PHRASE_WORD = re`[\p{L}][\p{L}\p{M}'’-]*`;
/** The name of an effect or an action, up to the word that says how long it lasts. */
const PHRASE = re`${PHRASE_WORD}(?:\s+(?!${RIDER})${PHRASE_WORD})*`;

/** A count, a name and the space between them. */
export const counted = (scope) => [
  optional(`(?!${FIRM_PROPERTY})`, mark(COUNT, SCOPE.number), re`:?${SPACE}*(?:[-–—]\s+)?`),
  optional(mark(NAME, scope)),
];

const words = (scope, ...lists) => rule(mark(word(...lists), scope));
const after = (keywords, pattern, scope) =>
  rule(mark(word(keywords), SCOPE.property), ASSIGN, mark(pattern, scope));
const CIRCUMSTANCE_WORD = re`\p{L}(?:-?[\p{L}\d])*`;
/** What follows an `if`. */
const CIRCUMSTANCE = re`(?:\s+not)?\s+${CIRCUMSTANCE_WORD}(?:\s+(?:and|or)(?:\s+not)?\s+${CIRCUMSTANCE_WORD})*`;
const entries = (scope) => [rule(NEXT_ENTRY, counted(scope)), include("properties")];

export const details = {
  numbers: [rule(mark(either(TIMES, re`${NUMBER}(?:\+(?!\S)|\+(?=,)|${word("x")})?`), SCOPE.number))],
  properties: [
    rule(mark(QUOTED, SCOPE.nickname)),
    after("like", NAME, SCOPE.creature),
    words(
      SCOPE.property,
      FIGURE,
      FLAG,
      "start|joined|left|fixed|proficient|expert|at(?= level)|scaled?(?: to)?(?= cr)",
    ),
    words(SCOPE.property, "subclass|species|race|feats?|items?"),
    include("numbers"),
    rule(word("each|and|characters?|pcs?|players?|adventurers?")),
    // Any other word is a class.
    rule(mark(PHRASE_WORD, SCOPE.value)),
  ],
  creatures: entries(SCOPE.creature),
  characters: entries(SCOPE.character),
  people: [rule(word("and")), rule(mark(re`${QUOTED}|[^\s,;]+(?:\s+(?!and\s)[^\s,;]+)*`, SCOPE.character))],
  award: [
    rule(mark(word("to"), SCOPE.property), mark(".*", [include("people")])),
    words(SCOPE.property, "xp|level|shared"),
    include("numbers"),
  ],
  stats: [
    words(SCOPE.property, "legendary uses|save|resist|immune|vulnerable|speed|fly|swim|climb|burrow"),
    words(SCOPE.property, "type|size|swarm|hover|skills?|languages?|feet|ft", SENSE),
    words(SCOPE.property, ARMOR, "(?:front|back) line", TERM),
    include("ifs"),
    include("properties"),
  ],
  hazard: [words(SCOPE.property, FLAG, "fixed|proficient|expert"), include("clauses")],
  ifs: [rule(mark(word("(?:only )?if"), SCOPE.property), mark(CIRCUMSTANCE, [include("circumstances")]))],
  circumstances: [words(SCOPE.property, "if|and|or|not"), rule(mark(CIRCUMSTANCE_WORD, SCOPE.value))],
  levels: [words(SCOPE.property, "typical|from|level|in"), include("numbers")],
  spells: [
    rule(mark(word(re`at\s+level`), SCOPE.property), re`\s*`, mark(re`\d+`, SCOPE.number)),
    words(SCOPE.property, "or"),
    rule(re`\(`, mark("[^()]+", SCOPE.text), re`\)`),
    rule(mark(re`${QUOTED}|${NAME_WORD}(?:\s+(?!or\s|at\s+level)${NAME_WORD})*`, SCOPE.action)),
  ],
  spellFacts: [
    words(
      SCOPE.property,
      "cantrip|ritual|concentration|level|school|casting time|range|duration|feet|ft",
      DURATION,
    ),
    include("numbers"),
    rule(mark(PHRASE_WORD, SCOPE.value)),
  ],
  attacks: [include("numbers"), words(SCOPE.property, "or"), rule(mark(PHRASE, SCOPE.action))],
  effects: [
    include("ifs"),
    words(
      SCOPE.property,
      re`(?:until|through)(?:\s+(?:the|start|beginning|end|of|this|its|his|her|their|(?:source|target)['’]s|next))+\s+turn`,
    ),
    rule(
      mark(word("by"), SCOPE.property),
      re`\s+`,
      mark(re`${QUOTED}|${PHRASE}(?:\s+#?\d+)?`, SCOPE.character),
    ),
    rule(
      mark(word("until|through"), SCOPE.property),
      re`\s+`,
      mark(re`[^,]+?(?=['’]s?\s+(?:next\s+)?turn)`, SCOPE.character),
      "['’]s?",
    ),
    rule(mark(QUOTED, SCOPE.value)),
    rule(mark(RIDER, SCOPE.property)),
    words(
      SCOPE.property,
      "turn in|next turn|each(?: turn)?|at[ -]will|concentration|half|save|attack|speed|spell dc|dc|heal|temp",
      "recharge rest|rest restores",
      TERM,
      DURATION,
      "resist|immune|vulnerable",
      FIGURE,
    ),
    words(SCOPE.value, DAMAGE_TYPE, CONDITION),
    include("numbers"),
    rule(word("feet|ft")),
    rule(mark(PHRASE, SCOPE.value)),
  ],
  clauses: [
    rule(mark(word("use"), SCOPE.property), mark("[^,;]*", [include("attacks")])),
    rule(mark(word("improves"), SCOPE.property), mark("[^,;(]*", [include("attacks")])),
    words(SCOPE.property, "add|graze|critical on|with mastery"),
    rule(mark(word("casts"), SCOPE.property), mark(re`(?:\([^()]*\)|${QUOTED}|[^,;])*`, [include("spells")])),
    rule(mark(word("when"), SCOPE.property), mark("[^,;]*", [include("circumstances")])),
    words(
      SCOPE.property,
      "always|chance|once (?:a|per) (?:turn|round)|grows|at|spellcasting|caster level",
      RESPONSE,
    ),
    words(SCOPE.property, "holds(?: only)?|save has|after|(?<=\\d\\s)damage|half on miss"),
    words(
      SCOPE.property,
      "friend or foe|willing|on success|immune after(?: success|ward)|heal all|drain|leech|ends|frees",
      FATE,
    ),
    words(SCOPE.property, "reach|range|targets|recharge(?: rest)?|uses|lair|spell|cost|heal|cast|requires"),
    words(SCOPE.property, re`unless|from(?=\s0)`),
    words(SCOPE.property, "self|effect|cone|line|cube|sphere|cylinder|emanation"),
    include("effects"),
  ],
  gains: [
    after("title", PHRASE, SCOPE.text),
    after("slots", word("full|half|third|pact"), SCOPE.value),
    after("of|resist|immune|vulnerable", PHRASE, SCOPE.value),
    words(SCOPE.property, FIGURE, "hit dic?e|saves|spellcasting|called", ARMOR),
    include("attacks"),
  ],
  row: [
    after("like", NAME, SCOPE.creature),
    after("used|casting", either(QUOTED, PHRASE), SCOPE.action),
    words(SCOPE.property, "temp|legendary|at|saves|concentrating(?: on)?|stable|dead"),
    words(SCOPE.property, re`form(?=\s+\d+/)`),
    include("effects"),
  ],
  rested: [
    after("regains", either(QUOTED, PHRASE), SCOPE.action),
    words(SCOPE.property, re`hit dic?e|hd|(?:used|spent|spends)(?=\s+\d)`),
    include("row"),
  ],
  step: [
    words(SCOPE.property, re`dice|die|pass|fail|on(?:\s+a)?|re-?roll|ones|failed|fails|failures|roll|need`),
    words(SCOPE.property, "attacks?|saves?|vs|against|ac|dc|crit|half|damage|advantage|disadvantage"),
    words(SCOPE.value, DAMAGE_TYPE, ABILITY),
    rule(mark("1['’]?s(?!ave)", SCOPE.number)),
    include("numbers"),
    rule(mark(either("×", word("x")), SCOPE.number)),
  ],
};

/** On a row, a name may hold numbers and brackets, and ends where a change such as `-7` starts. */
export const ROW_NAME = re`${QUOTED}|(?!${COMMENT})[^\s,;:]+(?:\s+(?!${SIGN}\d|${FIRM_PROPERTY}|${COMMENT})[^\s,;:]+)*`;
