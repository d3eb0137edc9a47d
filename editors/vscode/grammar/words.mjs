// The words and numbers of the format, as Oniguruma patterns. The authority is grammar/enc.pest at the root.

import { either, re } from "./rules.mjs";

/** The scopes that VS Code also gives to the server's semantic tokens, so that colours stay put when those arrive. */
export const SCOPE = {
  keyword: "keyword.control",
  comment: "comment.line.number-sign",
  number: "constant.numeric",
  text: "string.unquoted",
  nickname: "string.quoted.double",
  creature: "entity.name.type.class",
  character: "variable.other.readwrite",
  property: "variable.other.property",
  action: "entity.name.function",
  value: "variable.other.enummember",
  operator: "keyword.operator",
  bullet: "punctuation.definition.list.begin",
  indent: "meta.indent",
};

const WORD_START = re`(?<![\p{L}\p{M}'’])`;
const WORD_END = re`(?![\p{L}\p{M}]|[-'’]\p{L})`;

/** One of these whole words, given with `|` between them. */
export const word = (...lists) => WORD_START + either(...lists) + WORD_END;

/**
 * Not `^`, since in a Markdown list or callout a line starts after a prefix. It never matches later in a line,
 * because every block has a last rule that takes any line whole.
 */
export const LINE_START = re`(?<![^\s>])`;
/** Markdown's emphasis marks count as spaces. */
export const SPACE = re`[\s*\x60]`;
export const COMMENT = re`(?<!\S)#(?!\d)`;
export const END = re`(?=${SPACE}*(?:$|${COMMENT}))`;
export const QUOTED = `["“”„][^"“”„]*["“”„]`;
/** What is left of the line, up to its comment. */
export const REST = re`(?:${QUOTED}|(?!\s*${COMMENT}).)*`;
export const COLON = re`\s*[:=]\s*`;
export const ASSIGN = re`\s*(?:[:=]\s*)?`;
/** What may follow a keyword. */
export const THEN = either(COLON, re`${SPACE}+`, "$");
export const PLAIN_BULLET = re`[•◦·]|[-*+–—](?=\s)|-(?=\p{L})(?!d\d)`;
export const BULLET = re`${PLAIN_BULLET}|\d+[.)](?=\s)`;

export const SIGN = "[-+−–]";
const DICE = re`\d*d(?:\d+|%)(?:(?:kh|kl|dh|dl|ro|min)[<>=]*\d+)*`;
const TERM = either(DICE, re`\d+(?:[.,/]\d+)*(?:st|nd|rd|th)?`, re`\.\d+`, "[¼½⅛]");
/** Bounded, or a very long sum would take seconds to colour. */
export const NUMBER = re`${SIGN}?${TERM}(?:(?:[-+−–*/]|\s(?:[-+−–]|to)\s(?=\d))${TERM}){0,16}`;

const NUMBER_WORD = word(
  "an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty",
  "(?:thir|four|fif|six|seven|eigh|nine)teen",
);
export const TIMES = re`(?:×|${word("x")})\s*${NUMBER}`;
export const COUNT = either(
  re`${NUMBER}(?:\s*(?:×|x${WORD_END})|(?=[\s:]))`,
  re`${TIMES}(?=\s)`,
  // Only the server knows whether a name follows, so `Two Headed Troll: cr 5` is told by its properties.
  re`${NUMBER_WORD}(?=\s)(?![^:,]*[^s]:)`,
);

export const ABILITY = "str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma";
export const FIGURE = `cr|challenge(?: rating)?|xp|ac|hp|hit points|level|lvl|lv|l(?=\\d)|init|initiative|${ABILITY}`;
/** Certain enough to end a name that has no colon after it, as in `Mire Hag cr 3`. */
export const FIRM_PROPERTY = either(
  word(FIGURE) + ASSIGN + NUMBER,
  re`${word("init|initiative")}${ASSIGN}${word("fixed|proficient|expert")}`,
  re`${NUMBER}[\s-]*${word("xp|hp|ac|level|lvl")}(?!${ASSIGN}\d+(?!\d|\s*${word("xp|hp|ac")}))`,
  re`${word("(?:start )?level|start xp")}${ASSIGN}\d`,
  re`${word("like")}\s+\S`,
);
/** A line that gives a CR or a `like` is a creature, whatever its first word. */
export const NO_CHALLENGE = re`(?![^#]*(?:${word("cr")}${ASSIGN}${NUMBER}|[,:(]\s*like\s|\blike\s+(?-i:\p{Lu})))`;

export const TIER = "trivial|low|moderate|high|easy|medium|hard|deadly";
export const DAMAGE_TYPE =
  "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|magical|nonmagical";
export const CONDITION =
  "blinded|charmed|deafened|exhaustion|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious";
