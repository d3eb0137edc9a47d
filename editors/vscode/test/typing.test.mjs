// Whole files, typed one key at a time with VS Code's own settings. `⏎` is Enter, `⇥` Tab, `↓` Down and `⌫` Backspace.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Editor, eventually } from "./support/editor.mjs";
import { enc } from "./support/programs.mjs";

const KEYS = { "⏎": "Enter", "⇥": "Tab", "↓": "ArrowDown", "⌫": "Backspace" };

const files = {
  "evening.enc": "",
  "hurried.enc": "",
  "chosen.enc": "",
  "unaided.enc": "",
  "slow.enc": "party 4x level 3\nencounter\n  Goblin",
  "note.md":
    "# Tonight\n\n```enc\nparty\n  Aria: level 3\n  Brom: level 3\n```\n\n## Cave\n\n```enc\n\n```\n",
  "link.md": "# Cave\n\n```enc\n\n```\n",
  "marsh/campaign.enc": "advancement xp\nparty 5x start level 2\n",
};

/** @type {Editor} */
let editor;
before(async () => (editor = await Editor.start({ files })));
after(() => editor?.stop());

const scene = (title, file, steps) => test(title, () => editor.scene(title, file, steps));
const sees = (text) => editor.line(text).waitFor();
const suggested = (text) =>
  editor.page.locator(".suggest-widget .monaco-list-row", { hasText: text }).first().waitFor();

/** The pause before Enter and Tab gives a list of suggestions the time to open. */
async function typeKeys(keys, { hurried = false } = {}) {
  for (const key of keys) {
    if (!hurried) await editor.page.waitForTimeout(key in KEYS ? 300 : 40);
    await (key in KEYS ? editor.press(KEYS[key]) : editor.type(key));
  }
}

/** Saves until the file has this text, and gives each encounter's tier and XP. */
async function endsAs(name, text) {
  const path = join(editor.server.folder, name);
  await eventually(async () => {
    await editor.press("Control+s");
    assert.equal(readFileSync(path, "utf8").replace(/ +$/gm, ""), text);
  });
  const shown = JSON.parse(spawnSync(enc(), ["show", "--json", "--no-cautions", path]).stdout);
  assert.deepEqual(
    shown.diagnostics.filter(({ severity }) => severity !== "info"),
    [],
  );
  return shown.encounters.map(({ difficulty }) => `${difficulty.tier} ${difficulty.rated_xp}`);
}

const EVENING = {
  keys:
    "party 4x level 3⏎⏎encounter A⏎Owlbear⏎⏎party 4x level 5⏎⏎encounter B⏎4 Goblin⏎2 Orc⏎allies⏎Guard⏎wave 2⏎Mind Flayer⏎⏎" +
    "encounter C⏎party 2x level 1⏎3 wolves⏎Bog Imp⏎⏎creature Bog Imp⏎cr 1/4⏎",
  text: `party 4x level 3

encounter A
  Owlbear

party 4x level 5

encounter B
  4 Goblin
  2 Orc
  allies
    Guard
  wave 2
    Mind Flayer

encounter C
  party 2x level 1
  3 wolves
  Bog Imp

creature Bog Imp
  cr 1/4
`,
  ratings: ["moderate 700", "moderate 2875", "high 200"],
};

scene("an evening's encounters come out as they were typed", "evening.enc", async () => {
  await typeKeys(EVENING.keys);
  assert.deepEqual(await endsAs("evening.enc", EVENING.text), EVENING.ratings);
  await sees(/encounter\sA.*Moderate\s·\s700/);
});

scene("they do when the keys come faster than the server answers", "hurried.enc", async () => {
  await typeKeys(EVENING.keys, { hurried: true });
  assert.deepEqual(await endsAs("hurried.enc", EVENING.text), EVENING.ratings);
});

// This setting makes Enter do what it does by itself whenever the colouring has fallen behind.
scene("they do when VS Code does not indent after a header", "unaided.enc", async () => {
  editor.server.configure({ "editor.autoIndent": "keep", "editor.lineNumbers": "off" });
  await editor.page.locator(".editor-instance .line-numbers", { hasText: "1" }).waitFor({ state: "hidden" });
  await typeKeys(EVENING.keys);
  assert.deepEqual(await endsAs("unaided.enc", EVENING.text), EVENING.ratings);
});

scene("a suggestion is taken by Tab, or by Enter once it is chosen", "chosen.enc", async () => {
  await typeKeys("party 4x level 3⏎encounter⏎2 owlb");
  await suggested("Owlbear");
  await typeKeys("⇥⏎Goblin B");
  await suggested("Goblin Boss");
  await typeKeys("↓⏎⏎4 Goblin⇥⏎");
  await endsAs("chosen.enc", "party 4x level 3\nencounter\n  2 Owlbear\n  Goblin Boss\n  4 Goblin\n");
});

scene("in a note, Enter makes a new line while suggestions are open", "note.md", async () => {
  await sees(/^party.*Low/);
  await editor.press("Control+End", "ArrowUp", "ArrowUp");
  await typeKeys("4 Goblin");
  await suggested("Goblin Boss");
  await typeKeys("⏎2 Orc⏎absent Brom⏎⏎encounter Den⏎Owlbear⏎⏎party 4x level 5⏎encounter Lair");
  // VS Code closes the list when the server moves a line, and in a note only a space opens it again.
  await sees(/^encounter\sLair/);
  await typeKeys("⏎2");
  await sees(/^\s\s2/);
  await typeKeys(" Trol");
  await suggested("Troll");
  await typeKeys("⇥");
  const fence =
    "4 Goblin\n2 Orc\nabsent Brom\n\nencounter Den\n  Owlbear\n\nparty 4x level 5\nencounter Lair\n  2 Troll";
  const text = files["note.md"].replace("```enc\n\n", `\`\`\`enc\n${fence}\n`);
  assert.deepEqual(await endsAs("note.md", text), ["high 400", "high 700", "high 3600"]);
});

scene("in a note, Enter still takes a chosen suggestion, and Markdown's own", "link.md", async () => {
  await editor.press("Control+End", "ArrowUp", "ArrowUp");
  await typeKeys("2 Goblin");
  await suggested("Goblin Boss");
  await typeKeys("↓⏎");
  await sees(/2\sGoblin\s\w+/);
  await editor.press("Control+End");
  await typeKeys("[up](#");
  await suggested("#cave");
  await typeKeys("⏎");
  await sees(/\[up\]\(#cave\)/);
});

scene("in a campaign the starter has no party, and Tab goes from field to field", "evening.enc", async () => {
  await editor.run("Encounter: New Encounter File");
  await sees(/^encounter\sAmbush.*Low/);
  await typeKeys("Den⇥3 Wolf");
  await suggested("Wolf");
  await typeKeys("⇥Bugbear⇥⏎2 Orc");
  await sees(/Den.*Moderate\s·\s550/);
  await editor.run("Encounter: Mark as Played Today");
  await sees(/played.*\+110\sXP\seach/);
  await editor.press("Control+z");
  // Saving a new file again before the first save has ended would ask whether to replace it.
  await editor.press("Control+s");
  await editor.page
    .locator('.monaco-editor[data-uri^="vscode-remote"][data-uri$="/encounter-1.enc"]')
    .waitFor();
  const text = "encounter Den\n  3 Wolf\n  Bugbear\n  2 Orc\n";
  assert.deepEqual(await endsAs("marsh/encounter-1.enc", text), ["moderate 550"]);
});

scene(
  "a name's second word gets suggestions though it is typed before the server answers",
  "slow.enc",
  async () => {
    const program = join(editor.server.scratch, "traced-enc");
    const script = `#!/bin/sh\n[ "$1" = lsp ] && echo $$ >"$0.pid"\nexec "${enc()}" "$@"\n`;
    writeFileSync(program, script, { mode: 0o755 });
    editor.server.configure({ "enc.path": program });
    const [pid] = await eventually(() =>
      /^\d+(?=\n)/.exec(readFileSync(`${program}.pid`, "utf8")).map(Number),
    );
    await editor.goTo("Goblin");
    await typeKeys("2 ");
    await sees(/Goblin.*100\sXP/);
    await editor.press("Escape", "End");
    process.kill(pid, "SIGSTOP");
    try {
      await typeKeys(" B");
      await sees(/Goblin\sB/);
      await editor.page.waitForTimeout(300);
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await suggested("Goblin Boss");
  },
);
