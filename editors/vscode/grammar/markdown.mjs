// Highlights fenced blocks marked `enc` in Markdown.

import { re } from "./rules.mjs";

const FENCE = { name: "punctuation.definition.markdown" };

export default {
  scopeName: "markdown.enc.codeblock",
  // Not inside another fence, which only quotes this one.
  injectionSelector: "L:text.html.markdown - markup.fenced_code - markup.raw",
  patterns: [
    {
      name: "markup.fenced_code.block.markdown",
      begin: re`(?:^|\G)\s*(\x60{3,}|~{3,})\s*((?i:enc))(?:\s[^\x60]*)?$`,
      beginCaptures: { 1: FENCE, 2: { name: "fenced_code.block.language.markdown" } },
      end: re`(?:^|\G)\s*(\1[\x60~]*)\s*$`,
      endCaptures: { 1: FENCE },
      patterns: [
        {
          // Unlike `end`, `while` also closes whichever block of the format is open at the fence.
          begin: re`(?:^|\G)(?!\s*$)`,
          while: re`(?:^|\G)(?!\s*(?:\x60{3,}|~{3,})\s*$)`,
          contentName: "meta.embedded.block.enc",
          patterns: [{ include: "source.enc" }],
        },
      ],
    },
  ],
};
