import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { EXTENSION } from "../scripts/paths.mjs";
import { enc } from "./support/programs.mjs";

const snippets = JSON.parse(readFileSync(join(EXTENSION, "snippets.json"), "utf8"));

/** What one gets by accepting every placeholder as it is. */
const expand = (body) =>
  body
    .join("\n")
    .replace("$CURRENT_YEAR-$CURRENT_MONTH-$CURRENT_DATE", "2026-03-14")
    .replace(/\$\{\d+(?::([^}]*)|\|([^,|]*)[^}]*)\}|\$\d+/g, (_, text, choice) => text ?? choice ?? "")
    .replaceAll("\t", "  ");

const indented = (text) => text.replace(/^/gm, "  ");

/** In the kind of place where a DM would use it. */
function inPlace(prefix, text) {
  if (prefix === "party") return `${text}\nencounter\n  Ogre\n`;
  if (prefix === "encounter" || prefix === "creature") return `party 4x level 3\n${text}\n`;
  if (["class", "spell", "day", "odds", "table"].includes(prefix))
    return `party 4x level 3\n${text}\nencounter\n  Ogre\n`;
  if (prefix === "character") return `party\n  Aria: level 3, wizard\n${text}\n`;
  if (prefix === "award") return `advancement xp\nparty\n  Aria: start level 3\n${text}\n`;
  if (prefix === "action" || prefix === "trait") return `creature Mire Hag\n  cr 3\n${indented(text)}\n`;
  return `party 4x level 3\nencounter\n  Ogre\n${indented(text)}\n`;
}

for (const [name, { prefix, body }] of Object.entries(snippets)) {
  test(`the snippet "${name}" expands to text that enc accepts`, () => {
    const input = inPlace(prefix, expand(body));
    assert.doesNotMatch(input, /\$/);
    const { status, stdout, stderr } = spawnSync(enc(), ["check", "--strict", "-"], {
      input,
      encoding: "utf8",
    });
    assert.equal(status, 0, input + stdout + stderr);
  });
}
