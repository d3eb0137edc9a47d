// The TextMate grammar of an .enc file: its blocks, and the lines in each.

import { counted, details, NAME, ROW_NAME } from "./details.mjs";
import { either, include, mark, optional, re, region, rule } from "./rules.mjs";
import {
  ABILITY,
  BULLET,
  COLON,
  COMMENT,
  END,
  FIRM_PROPERTY,
  LINE_START,
  NO_CHALLENGE,
  NUMBER,
  PLAIN_BULLET,
  REST,
  SCOPE,
  SIGN,
  SPACE,
  THEN,
  TIER,
  word,
} from "./words.mjs";

const start = (bullet) => [
  LINE_START,
  mark(re`[^\S\n]*+`, SCOPE.indent),
  optional(mark(bullet, SCOPE.bullet)),
  `${SPACE}*+`,
];
const line = (...pieces) => rule(start(BULLET), pieces);
const rest = (name) => mark(REST, [include(name)]);
const text = (scope = SCOPE.text) => [re`(?:${COLON}|\s*)`, mark(REST, scope)];

/** A keyword is one only if its argument fits, so `Wave Serpent` and `Target Dummy` are names. */
const keyword = (names, argument, ...pieces) => ({
  ahead: `${word(names)}(?=${argument})`,
  rule: line(mark(word(names), SCOPE.keyword), `(?=${argument})`, pieces),
});

const DATE = re`\s+(?:\p{L}+\s+)?${SIGN}?\d`;
const WAVE_NUMBER = word("one|two|three|four|five|six|seven|eight|nine|ten");

const party = keyword(
  "party",
  THEN + NO_CHALLENGE,
  THEN,
  re`(?:of\s+)?`,
  counted(SCOPE.character),
  rest("characters"),
);
const encounter = keyword("encounter", THEN, text());
const creature = keyword("creature", THEN, THEN, optional(mark(NAME, SCOPE.creature)), rest("stats"));
const characterClass = keyword("class", THEN + NO_CHALLENGE, text(SCOPE.value));
/** With a capital, or with anything after its name, `Spell Eater` is a monster. */
const definition = (names, ...pieces) =>
  keyword(`(?-i:${names})`, re`\s+(?!\d)${NO_CHALLENGE}${NAME}(?:\s*\+\d)?[\s:]*${END}`, pieces);
const spell = definition("spell", text(SCOPE.action));
const sheet = definition("character", text(SCOPE.character));
const option = definition("subclass|species|feat|item", text(SCOPE.value));
const odds = keyword("odds", THEN + NO_CHALLENGE, text());
const day = keyword("day", THEN + NO_CHALLENGE, text());
const partyRest = keyword(re`(?:short|long)\s+rest`, THEN + NO_CHALLENGE, text());
const TABLE_DICE = re`(?<![\p{L}\d])(?=\d*d[\d%])${NUMBER}(?=[\s):]*${END})`;
/** With a capital and no dice, `Table Mimic` is a monster. */
const table = keyword(
  re`(?-i:table)|table(?=.*${TABLE_DICE})`,
  THEN + NO_CHALLENGE,
  THEN,
  mark(re`(?:(?![\s:,(]*${TABLE_DICE}|\s*${COMMENT}).)*`, SCOPE.text),
  rest("numbers"),
);
const side = keyword(
  "monsters|enemies|allies|neutrals?",
  either(END, COLON, re`\s+\d`),
  THEN,
  counted(SCOPE.creature),
  rest("creatures"),
);
const initiative = keyword(
  "initiative",
  either(END, COLON + END, re`[\s:,(]+${word("round")}`),
  rest("effects"),
);

const anywhere = [
  keyword("edition", either(THEN, re`\d`), text()),
  keyword("tiers", either(COLON, re`\s+(?:budget|threshold)s?${END}`), text(SCOPE.value)),
  keyword("advancement", either(COLON, re`\s+(?:xp|milestone|\d)`), rest("settings")),
  keyword("award", either(COLON, DATE) + NO_CHALLENGE, rest("award")),
];
const note = keyword("notes?|treasures?", COLON, text());
const surprisedSide = keyword(
  "party|monsters|enemies|allies|neutrals?",
  re`[\s:,]+surprised${END}`,
  rest("properties"),
);
const inEncounter = [
  surprisedSide,
  side,
  keyword(
    `wave|phase${NO_CHALLENGE}`,
    either(END, COLON, re`\s*\d+(?:[\s:,–—-]|$)`, re`\s+${WAVE_NUMBER}(?:${COLON}|${END})`),
    optional(re`[\s:]*`, mark(either(re`\d+`, WAVE_NUMBER), SCOPE.number)),
    text(),
  ),
  keyword("target", either(COLON, re`\s+(?:${TIER})${END}`), text()),
  keyword("played", either(END, COLON, DATE) + NO_CHALLENGE, rest("award")),
  keyword("absent", THEN + NO_CHALLENGE, THEN, rest("people")),
  keyword("surprised", either(COLON, re`\s+(?=\S)`) + NO_CHALLENGE, THEN, rest("people")),
  keyword(
    re`carry\s+over`,
    either(re`[\s:]*${END}`, re`${THEN}from\s`),
    optional(THEN, mark("from", SCOPE.property)),
    text(),
  ),
  keyword(
    "trap|event",
    COLON,
    COLON,
    optional(re`(?!save\s+${word(ABILITY)})`, mark(NAME, SCOPE.text)),
    rest("hazard"),
  ),
];

const rules = (keywords) => keywords.map((each) => each.rule);
const ahead = (...keywords) => re`\s*(?:${BULLET})?${SPACE}*${either(...keywords.map((each) => each.ahead))}`;

const NOT_DEEPER = re`(?!\1[^\S\n])`;
const HEADER = either(
  ahead(encounter, partyRest),
  NOT_DEEPER + ahead(party, creature, sheet, characterClass, option, spell, odds, day, table),
);
const ANY_KEYWORD = ahead(...anywhere, ...inEncounter, initiative, encounter, partyRest);
const STEP = either(
  re`(?:pass|fail|x|×|roll|need)\s*(?:${SIGN}|\()*${NUMBER}`,
  re`(?:\d+\s*[x×]?\s*)?(?:attack|save)s?\s*${SIGN}?\d`,
  re`\(*${NUMBER}\)*\s*dic?e`,
  re`\d*d[\d%]`,
);
/** Up to the last colon before any comment. */
const LABEL = re`(?>(?:(?!${COMMENT}).)+(?=:))`;
const PARTY_WITH_LEVELS = re`(?=\s*(?:${BULLET})?${SPACE}*party(?:[\s:]*${END}|[\s:]+(?:of\s+)?\d|.*${FIRM_PROPERTY}))`;

const comment = rule(mark(`${COMMENT}.*`, SCOPE.comment));
const common = [include("comment"), include("statements")];
const entry = (scope, name) => line(`(?!${END})`, counted(scope), rest(name));
const character = entry(SCOPE.character, "characters");

/** Any block but an encounter. `monsters` ends it too, by opening an untitled one. */
const block = ({ rule: header }, patterns, unless = "") =>
  region(header, LINE_START + unless + either(HEADER, ahead(side)), patterns);

const FEATURE_KIND = word(re`trait|action|bonus|reaction|legendary(?!\s+uses)`);
const featureName = [re`\s+`, mark(re`(?:(?!\s*${COMMENT})[^:\n])+`, SCOPE.action)];

/** In a class, a line can hold from a level on. */
const FROM_LEVEL = re`(?:typical\s+)?from\s+level\s*\d+(?:\s+in\s+\d+)?\s*:\s*`;
const fromLevel = mark(FROM_LEVEL, [include("levels")]);

const features = [
  line(mark(word("text|detail"), SCOPE.property), `(?=${COLON})`, text()),
  line(
    optional(fromLevel),
    mark(word("spells"), SCOPE.property),
    optional(mark(re`[^:#]*:`, [include("effects")])),
    rest("spells"),
  ),
  line(optional(fromLevel), mark(word("multiattack"), SCOPE.property), rest("attacks")),
  line(optional(fromLevel), mark(word("pool"), SCOPE.keyword), rest("effects")),
  line(
    mark(word("also"), SCOPE.keyword),
    optional(re`\s+`, mark(FEATURE_KIND, SCOPE.keyword)),
    optional(featureName),
    rest("clauses"),
  ),
  line(
    optional(fromLevel),
    mark(FEATURE_KIND, SCOPE.keyword),
    "(?=[\\s:]|$)",
    optional(featureName),
    rest("clauses"),
  ),
  line(fromLevel, rest("stats")),
];

const rows = [
  rule(
    start(PLAIN_BULLET),
    mark(word("damage|heal"), SCOPE.keyword),
    mark(re`\s+\d[^:#]*`, [include("effects")]),
    ":",
    rest("people"),
  ),
  rule(
    start(PLAIN_BULLET),
    `(?!${END})`,
    optional(mark(">", SCOPE.operator), re`\s*`),
    optional(mark(re`\?|${SIGN}?\d+(?:\.\d+)?`, SCOPE.number), re`[.):]?(?:\s+|$)`),
    optional(mark(ROW_NAME, SCOPE.character)),
    rest("row"),
  ),
];

const tableRow = rule(
  start(PLAIN_BULLET),
  `(?!${END})`,
  re`(?:\|\s*)?`,
  optional(mark(re`\d+(?:\s*(?:[-–—]|to)\s*\d+(?!d)|\+)?(?![\dd])`, SCOPE.number), re`\s*[:.)|]?\s*`),
  // Only the server knows a monster's name from plain words, so a result needs a count to be read as monsters.
  optional(re`(?=\d)`, counted(SCOPE.creature), rest("creatures")),
  mark(REST, SCOPE.text),
);

const roster = [
  // An encounter's own party ends at the next keyword, or at a line no deeper than it.
  region(
    { ...party.rule, match: `(?i)${PARTY_WITH_LEVELS}${party.rule.match}` },
    LINE_START + either(ANY_KEYWORD, re`${NOT_DEEPER}\s*+(?!${COMMENT})\S`),
    [...common, character],
  ),
  region(initiative.rule, LINE_START + either(ANY_KEYWORD, HEADER), [...common, ...rows]),
  ...common,
  entry(SCOPE.creature, "creatures"),
];

const repository = {
  ...details,
  comment: [comment],
  settings: [rule(mark(word("xp|milestone"), SCOPE.value)), include("numbers")],
  statements: rules([...anywhere, note, ...inEncounter]),
  features,
  roster,
};

export default {
  name: "Encounter",
  scopeName: "source.enc",
  patterns: [
    block(party, [...common, character]),
    ...[creature, sheet].map((header) =>
      block(header, [...common, include("features"), line(`(?!${END})`, rest("stats"))]),
    ),
    ...[characterClass, option].map((header) =>
      block(header, [...common, include("features"), line(`(?!${END})`, rest("gains"))]),
    ),
    block(spell, [...common, include("features"), line(`(?!${END})`, rest("spellFacts"))]),
    block(
      odds,
      [
        line(mark(LABEL, SCOPE.text), re`:\s*(?=${STEP})`, rest("step")),
        ...common,
        line(`(?!${END})`, optional(mark(LABEL, SCOPE.text), ":"), rest("step")),
      ],
      re`(?!\1\s${LABEL}:\s*${STEP})`,
    ),
    block(day, [...common, line(`(?!${END})`, REST)]),
    block(partyRest, [
      ...common,
      line(`(?!${END})`, optional(mark(ROW_NAME, SCOPE.character)), rest("rested")),
    ]),
    block(table, [...common, tableRow]),
    ...[encounter, side].map((header) => region(header.rule, LINE_START + HEADER, [include("roster")])),
    include("roster"),
  ],
  repository: Object.fromEntries(Object.entries(repository).map(([name, patterns]) => [name, { patterns }])),
};
