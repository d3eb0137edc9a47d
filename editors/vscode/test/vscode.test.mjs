// The packaged extension in a real VS Code. The tests share one window, and each has a file of its own.

import assert from "node:assert/strict";
import { accessSync, constants, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { MANIFEST } from "../scripts/paths.mjs";
import { Editor, eventually } from "./support/editor.mjs";
import { enc } from "./support/programs.mjs";

const PARTY = "party 4x level 3\n\n";
const FORD = `${PARTY}encounter Ford\n  4 Goblin Warrior\n  Goblin Boss "Snik"\n  Mire Hag: cr 2\n`;
const TWO = `${PARTY}encounter Cave\n  2 Wolf\n\nencounter Bridge\n  1d4+1 Ogre\n`;

const files = {
  "hints.enc": FORD,
  "hover.enc": FORD,
  "sim.enc": FORD,
  "odds.enc": "odds Volley\n  10 dice\n  hit: pass 3+\n  party: fail 5+\n  need 5\n",
  "mistake.enc": `${PARTY}encounter Ford\n  4 Goblin Warior\n`,
  "status.enc": `${PARTY}encounter Green\n  Ogre\n\nencounter Yellow\n  2 Ogre\n\nencounter Red\n  3 Ogre\n\nencounter Empty\n`,
  "notes.md": "# Notes\n\nOgre\n\n```enc\nencounter Fenced\n```\n",
  "action.enc": FORD,
  "palette.enc": TWO,
  "key.enc": TWO,
  "players.enc": TWO,
  "dice.enc": TWO,
  "lens.enc": TWO,
  "completion.enc": `${PARTY}encounter Cave\n`,
  "format.enc": `${PARTY}ENCOUNTER: Cave\n- wolves x2\n`,
  "navigation.enc": TWO,
  "settings.enc": FORD,
  "path.enc": TWO,
  "restart.enc": TWO,
  // Every test shows that a folder cannot choose the program, since this one does not exist.
  ".vscode/settings.json": JSON.stringify({ "enc.path": "/nowhere/from-the-folder" }),
};

/** @type {Editor} */
let editor;
before(
  async () => (editor = await Editor.start({ files, settings: { "workbench.colorTheme": "Dark Modern" } })),
);
after(() => editor?.stop());

const scene = (title, file, steps) => test(title, () => editor.scene(title, file, steps));
const sees = (text) => editor.line(text).waitFor();
const gone = (text) => editor.line(text).waitFor({ state: "detached" });
const rated = (text) => editor.rating.filter({ hasText: text }).waitFor();
const unrated = () => editor.rating.waitFor({ state: "hidden" });
const lenses = () => editor.page.locator(".codelens-decoration a", { hasText: "Roll initiative" });
const colourOf = (element) =>
  element.evaluate((node) => node.ownerDocument.defaultView.getComputedStyle(node).color);

test("the .vsix installs the server, executable, with the licences", () => {
  const { extensions } = editor.server;
  const installed = join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith("enc.enc-")),
  );
  accessSync(join(installed, "server/enc"), constants.X_OK);
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE", "CREDITS.md", "out/THIRD-PARTY-NOTICES.txt"]) {
    accessSync(join(installed, name));
  }
});

scene("the hint changes as one types", "hints.enc", async () => {
  await sees(/Ford.*▰▰▱\sModerate\s·\s850\sof\s900\sXP/);
  await editor.goTo("4 Goblin Warrior");
  await editor.type("1");
  await sees(/14\sGoblin\sWarrior.*700\sXP/);
  await sees(/Ford.*▰▰▰\sHigh\s·\s1,350/);
  await rated("▰▰▰ High");
});

scene("the hover explains the rating", "hover.enc", async () => {
  await sees("Moderate");
  await editor.goTo("encounter Ford");
  await editor.press("Control+k", "Control+i");
  await editor
    .hover("Moderate 900")
    .locator("tr", { hasText: /Mire Hag\s*\u20032\s*\u2003450/ })
    .waitFor();
});

scene("the simulator's hint arrives by itself, has a tooltip, and follows an edit", "sim.enc", async () => {
  await sees(/Mire\sHag.*450\sXP\s*$/);
  editor.server.configure({ "enc.hints.sim": true });
  await sees(/Mire\sHag.*450\sXP.*wins\s>?\d+%/);
  await editor.pointAt(editor.line("Mire Hag").getByText(/wins/), /\u2003Spread\s*\u2003Focused/);

  await editor.goTo("Goblin Boss");
  await editor.type("20 ");
  await sees(/wins\s<?[01]%/);
  editor.server.configure({});
  await gone(/wins/);
});

scene("an odds block shows the mean after each step, unless switched off", "odds.enc", async () => {
  await sees(/pass\s3\+.*mean\s6\.67\s\(20\/3\)/);
  await sees(/party:\sfail\s5\+.*mean\s4\.44\s\(40\/9\)/);
  await sees(/need\s5.*48\.1%/);
  editor.server.configure({ "enc.hints.odds": false });
  await gone(/mean/);
});

scene("a mistake is underlined, explained and fixed", "mistake.enc", async () => {
  const underline = editor.page.locator(".squiggly-error");
  await underline.waitFor();
  await editor.press("F8");
  await editor.page.locator(".marker-widget", { hasText: "unknown-creature" }).waitFor();
  await editor.act(/Goblin Warrior/);
  await sees(/4\sGoblin\sWarrior.*200\sXP/);
  await underline.waitFor({ state: "detached" });
});

scene("the status bar follows the cursor in green, yellow and red, and hides", "status.enc", async () => {
  const shades = Object.fromEntries(
    MANIFEST.contributes.colors.map(({ id, defaults }) => [id, defaults.dark]),
  );
  const rgb = (hex) => `rgb(${[...Buffer.from(hex.slice(1), "hex")].join(", ")})`;
  for (const [title, label, colour] of [
    ["Green", "▰▱▱ Low", "enc.oneBar"],
    ["Yellow", "▰▰▱ Moderate", "enc.twoBars"],
    ["Red", "▰▰▰ High", "enc.threeBars"],
  ]) {
    await editor.goTo(`encounter ${title}`);
    await rated(label);
    await eventually(async () => assert.equal(await colourOf(editor.rating), rgb(shades[colour])));
  }
  const tooltip = await editor.pointAtRating();
  await tooltip.locator("tr", { hasText: /3 Ogre.*1,350/s }).waitFor();

  await editor.open("status.enc");
  await editor.goTo("encounter Empty");
  await unrated();
  await editor.goTo("encounter Green");
  await rated("Low");
  await editor.open("notes.md");
  await unrated();
});

scene("a fence in Markdown is coloured", "notes.md", async () => {
  const piece = (text) => editor.line("encounter Fenced").getByText(text, { exact: true });
  await eventually(async () =>
    assert.notEqual(await colourOf(piece("encounter")), await colourOf(piece("Fenced"))),
  );
});

scene("a code action rolls initiative, and one undo takes it back", "action.enc", async () => {
  await editor.goTo("encounter Ford");
  await editor.act("Roll initiative");
  await sees(/\d\sGoblin\sWarrior\s4/);
  await sees(/\d\sSnik/);
  await editor.press("Control+z");
  await gone(/^\s+initiative/);
  await gone(/\d\sSnik/);
});

scene("the palette rolls the encounter at the cursor", "palette.enc", async () => {
  await editor.goTo("2 Wolf");
  await editor.run("Encounter: Roll Initiative");
  await sees(/\d\sWolf\s2/);
  await sees(/\?\sCharacter\s4/);
  assert.equal(await editor.line(/\d\sOgre\s1/).count(), 0);
});

scene("the key rolls the encounter at the cursor", "key.enc", async () => {
  await editor.goTo("encounter Bridge");
  await editor.press("Control+Alt+r");
  await sees(/\d\sOgre\s2/);
  assert.equal(await editor.line(/\d\sWolf\s1/).count(), 0);
});

scene("the players can be rolled for too", "players.enc", async () => {
  await editor.goTo("2 Wolf");
  await editor.run("Encounter: Roll Initiative for the Players Too");
  await sees(/\d\sCharacter\s4/);
});

scene("the palette rolls a count and hit points", "dice.enc", async () => {
  await editor.goTo("1d4+1 Ogre");
  await editor.run("Encounter: Roll Count");
  await sees(/^\s+[2-5]\sOgre/);
  await editor.run("Encounter: Roll Hit Points");
  await sees(/Ogre.*hp\s\d+/);
});

scene("the link above an encounter rolls it, wherever the cursor is", "lens.enc", async () => {
  await editor.goTo("encounter Bridge");
  await lenses().nth(1).waitFor();
  await lenses().first().click();
  await sees(/\d\sWolf\s2/);
});

scene("completion offers monsters, with the rating they would give", "completion.enc", async () => {
  await editor.goTo("encounter Cave");
  await editor.press("End", "Enter");
  await editor.type("2 owlb");
  await editor.page
    .locator(".suggest-widget .monaco-list-row", { hasText: /^Owlbear.*CR 3.*High/ })
    .waitFor();
  await editor.press("Tab");
  await sees(/^\s\s2\sOwlbear.*1,400\sXP/);
});

scene("formatting tidies the file", "format.enc", async () => {
  await editor.goTo(/wolves.*100\sXP/);
  await editor.run("Format Document");
  await sees(/^encounter\sCave/);
  await sees(/^\s\s2\sWolf/);
});

scene("the outline lists encounters, and a name leads to its stat block", "navigation.enc", async () => {
  await editor.goTo(/2\sWolf.*100\sXP/);
  await editor.run("Go to Symbol in Editor...");
  await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "Bridge" }).first().waitFor();
  await editor.press("Escape");
  await editor.goTo("2 Wolf");
  await editor.press("ArrowRight", "ArrowRight", "F12");
  await sees(/^creature\sWolf$/);
  await editor.type("x");
  await editor.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }).waitFor();
});

scene("settings apply at once", "settings.enc", async () => {
  await editor.goTo("encounter Ford");
  await sees(/Mire\sHag.*450\sXP/);
  await rated("Moderate");
  await lenses().waitFor();
  editor.server.configure({ "enc.edition": "2014", "enc.hints.creatures": false, "enc.codeLens": false });
  await lenses().waitFor({ state: "detached" });
  await sees(/Ford.*Deadly/);
  await rated("Deadly");
  await gone(/Mire\sHag.*450\sXP/);
  editor.server.configure({});
  await rated("Moderate");
});

scene("a new file is rated and rolled before it is saved", "notes.md", async () => {
  await editor.run("Encounter: New Encounter File");
  await sees(/Ambush.*▰▱▱\sLow\s·\s400/);
  for (const field of ["5", "1", "Den", "3 Wolf", "Bugbear"]) {
    await editor.page.keyboard.type(field, { delay: 40 });
    await editor.page.waitForTimeout(300);
    await editor.press("Tab");
  }
  await sees(/^party\s5x\slevel\s1/);
  await sees(/Den.*Moderate\s·\s350/);
  await editor.run("Encounter: Roll Initiative");
  await sees(/\d\sWolf\s3/);
});

scene("the server restarts", "restart.enc", async () => {
  await editor.goTo("2 Wolf");
  await rated("Trivial");
  const before = editor.server.starts();
  await editor.run("Encounter: Restart the Server");
  await eventually(() => assert.equal(editor.server.starts(), before + 1));
  await editor.type("1");
  await rated("Low");
  await editor.run("Encounter: Roll Initiative");
  await sees(/\d\sWolf\s12/);
});

scene("a missing program gets a message, and a corrected setting needs no reload", "path.enc", async () => {
  await editor.goTo("2 Wolf");
  await rated("Trivial");

  editor.server.configure({ "enc.path": process.execPath });
  await editor.notification("is some other program").waitFor();
  await unrated();

  editor.server.configure({ "enc.path": "/nowhere/enc" });
  const message = editor.notification("/nowhere/enc is missing. Correct the setting enc.path");
  await message.waitFor();
  await editor.run("Notifications: Clear All Notifications");
  await message.waitFor({ state: "detached" });
  await editor.run("Encounter: Roll Initiative");
  await message.getByRole("button", { name: "Open the Setting" }).click();
  await editor.page.locator('.settings-editor [data-key="enc.path"]').waitFor();
  await editor.page
    .locator(".monaco-modal-editor-block")
    .getByRole("button", { name: /^Close/ })
    .click();

  symlinkSync(enc(), join(editor.server.scratch, "my enc"));
  editor.server.configure({ "enc.path": "~/my enc" });
  await editor.open("path.enc");
  await rated("Trivial");
});
