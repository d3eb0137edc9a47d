// Builds TextMate rules from pieces, so that nobody has to count capture groups.

export const re = String.raw;

/** Any of these patterns. No pattern in this folder may have a capture group of its own. */
export const either = (...patterns) => `(?:${patterns.join("|")})`;

/** Marks a piece of a rule with a scope, or with the rules that read it further. */
export const mark = (pattern, reading) => ({ pattern, reading });

/** Several pieces that are there together or not at all. */
export const optional = (...pieces) => ["(?:", ...pieces, ")?"];

/** One rule from pieces in sequence, in any letter case. */
export function rule(...pieces) {
  const captures = {};
  let group = 0;
  const source = pieces.flat(Infinity).map((piece) => {
    if (typeof piece === "string") return piece;
    const { pattern, reading } = piece;
    captures[++group] = typeof reading === "string" ? { name: `${reading}.enc` } : { patterns: reading };
    return `(${pattern})`;
  });
  return { match: `(?i)${source.join("")}`, captures };
}

/** From the line that `header` matches up to where `end` does, in which `\1` is the header's first mark. */
export const region = (header, end, patterns) => ({
  begin: header.match,
  beginCaptures: header.captures,
  end: `(?i)(?=${end})`,
  patterns,
});

export const include = (name) => ({ include: `#${name}` });
