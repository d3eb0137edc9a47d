// Each file in highlighting/ is real text, with every coloured piece marked as ‹kind piece›.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { EXTENSION, ROOT } from "../scripts/paths.mjs";
import { highlight, highlightMarkdown, plain } from "./support/tokenise.mjs";

function files(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  assert.notEqual(names.length, 0, `${folder} has no ${ending} files`);
  return names.map((name) => [name, readFileSync(join(folder, name), "utf8")]);
}

for (const [name, marked] of files(join(EXTENSION, "test/highlighting"), ".txt")) {
  test(`highlighting: ${name}`, async () => {
    const read = name === "markdown.txt" ? highlightMarkdown : highlight;
    assert.equal(await read(plain(marked)), marked);
  });
}

for (const [name, text] of [
  ...files(join(ROOT, "examples"), ".enc"),
  ...files(join(ROOT, "src/bestiary"), ".enc"),
]) {
  test(`highlighting leaves no word or number of ${name} uncoloured`, async () => {
    const lines = (await highlight(text)).split("\n");
    const missed = lines.filter((line) => /[\p{L}\d]/u.test(line.replace(/‹[^›]*›|\band\b|'s\b/g, "")));
    assert.deepEqual(missed, []);
  });
}
