// Campaigns and Markdown notes in a real VS Code. The first test needs a window that has seen no encounter.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Editor, eventually } from "./support/editor.mjs";

const CAMPAIGN = "advancement xp\n\nparty\n  4x start level 3\n";

const files = {
  "campaign.enc": CAMPAIGN,
  "den.enc": "encounter Den\n  2 Ogre\n",
  "lair.enc": "encounter Lair\n  Adult Red Dragon\n",
  "plain.md": "# Plain\n\n```encoding\n```\n\nProse\n",
  "callout.md": "# The den\n\nProse\n\n> [!danger] Inside\n>\n> ```enc\n> 2 Ogre\n> ```\n",
  "untidy.md": "# Cave\n\n*  Prose\n\n```enc\nENCOUNTER: Wolves\n- wolves x2\n```\n",
};

/** @type {Editor} */
let editor;
before(async () => (editor = await Editor.start({ files })));
after(() => editor?.stop());

const scene = (title, file, steps) => test(title, () => editor.scene(title, file, steps));
const sees = (text) => editor.line(text).waitFor();
const rated = (text) => editor.rating.filter({ hasText: text }).waitFor();
const saved = (name) => readFileSync(join(editor.server.folder, name), "utf8");

scene("the server starts only when a note gets its first fence", "plain.md", async () => {
  await editor.goTo("Prose");
  await editor.press("End", "Enter");
  // There is no log to count in until the extension is awake.
  await eventually(() => assert.equal(editor.server.starts(), 0));
  await editor.type("More about enc\n");
  await editor.page.waitForTimeout(1000);
  assert.equal(editor.server.starts(), 0);
  await editor.page.keyboard.insertText("~~~enc\n2 Ogre\n~~~");
  await sees(/▰▰▱\sModerate/);
  await eventually(() => assert.equal(editor.server.starts(), 1));
});

scene("a callout is rated and rolled, and its prose is not", "callout.md", async () => {
  await sees(/▰▰▱\sModerate/);
  await editor.goTo(/2\sOgre/);
  await rated("Moderate");
  await editor.press("Control+Alt+r");
  await sees(/^>\s+\d+\sOgre\s2/);
  await editor.press("Control+z");
  await editor.line(/Ogre\s2/).waitFor({ state: "detached" });
  await editor.run("Encounter: Roll Hit Points");
  await sees(/^>\s.*Ogre.*hp\s\d+/);
  await editor.goTo("Prose");
  await editor.rating.waitFor({ state: "hidden" });
});

scene("a note keeps its own outline and formatter, and a command tidies it", "untidy.md", async () => {
  await editor.goTo(/wolves.*100\sXP/);
  await editor.run("Go to Symbol in Editor...");
  const symbols = editor.page.locator(".quick-input-list .monaco-list-row");
  await symbols.filter({ hasText: "# Cave" }).waitFor();
  assert.equal(await symbols.count(), 1);
  await editor.press("Escape", "Control+Shift+i");
  await editor.page.getByText("There is no formatter for 'markdown' files installed.").first().waitFor();
  await editor.press("Escape");
  await editor.goTo("Prose");
  await editor.run("Encounter: Tidy the Encounters in This Note");
  await sees(/^\s\s2\sWolf/);
  await sees(/^\*\s\sProse/);
});

scene("a heading can still be renamed", "untidy.md", async () => {
  await editor.goTo(/^#\sCave/);
  await editor.press("End", "ArrowLeft", "F2");
  await editor.page.locator(".rename-box input:focus").fill("Grotto");
  await editor.press("Enter");
  await sees(/^#\sGrotto/);
});

scene("an unsaved change to the campaign's party moves another file's hint", "den.enc", async () => {
  await sees(/Den.*▰▰▱\sModerate/);
  await editor.open("campaign.enc");
  await editor.run("View: Move Editor into Next Group");
  await sees(/Den.*▰▰▱\sModerate/);
  await editor.press("Control+End", "ArrowLeft", "Backspace");
  await editor.type("2");
  await sees(/Den.*▰▰▰\sHigh/);
  assert.equal(saved("campaign.enc"), CAMPAIGN);
  await editor.run("View: Revert and Close Editor");
  await sees(/Den.*▰▰▱\sModerate/);
});

scene("marking as played says who levels up, and the ledger's hints can be hidden", "lair.enc", async () => {
  await editor.goTo(/Dragon.*XP/);
  await editor.run("Encounter: Mark as Played Today");
  await sees(/played\s\d{4}-\d\d-\d\d:\s18,?000\sxp.*4,500/);
  await editor.notification(/level 4/).waitFor();
  editor.server.configure({ "enc.hints.ledger": false });
  await editor.line(/4,500/).waitFor({ state: "detached" });
});
