// An evening with only the .vsix: the panel, the players' screen, the prep sheet and the other commands.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Editor, eventually } from "./support/editor.mjs";

const NAME = "<img src=x>Cinder";
const LAIR = `party
  Aria: level 5, fighter, ac 16, hp 90
  Brom: level 5, fighter, ac 18, hp 90

encounter The lair
  Red Dragon Wyrmling "${NAME}": init fixed 20
`;

const files = {
  "lair.enc": LAIR,
  "note.md": "# The road\n\n```enc\nparty 4x level 3\nencounter <b>Bridge\n  2 Ogre\n```\n",
  "monsters.csv": "name,cr,ac,hp\nMire Hag,2,14,52\n",
};

/** @type {Editor} */
let editor;
before(async () => {
  editor = await Editor.start({ files, window: { viewport: { width: 1280, height: 800 } } });
});
after(() => editor?.stop());

const scene = (title, file, steps) => test(title, () => editor.scene(title, file, steps));
const sees = (text) => editor.line(text).waitFor();
const onDisk = (name) => readFileSync(join(editor.server.folder, name), "utf8");
const button = (name) => editor.webview.getByRole("button", { name, exact: true });
const turn = (name) => editor.webview.getByRole("heading", { name: `${name}’s turn` }).waitFor();

scene("a round is played through the panel, and the players' page follows", "lair.enc", async () => {
  await editor.goTo("encounter");
  await editor.run("Encounter: Show the Players' Screen");
  const [address] = /http:\S+/.exec(await editor.notification("players' screen").innerText());
  assert.match(address, /^http:\/\/127\.0\.0\.1:/);
  const players = await editor.page.context().browser().newPage();
  await players.goto(address);
  await players.getByText("Waiting for the fight").waitFor();
  await editor.run("Notifications: Clear All Notifications");

  await editor.run("Encounter: Show the Fight Panel");
  await button("Enter the players' initiative").click();
  await editor.answer("Aria's initiative", "17");
  await editor.answer("Brom's initiative", "9");
  await button("Start the fight").click();
  await turn(NAME);
  await editor.webview.getByText("Next: Aria").waitFor();
  assert.equal(await editor.webview.locator("img").count(), 0);

  await button("Fire Breath").click();
  await editor.tick("Who is caught by Fire Breath?", "The whole party");
  await editor.tick("Who made the DC 13 Dex save", "Brom");
  const step = editor.webview.locator(".step").first();
  await step.getByText(/Rolled 7d6/).waitFor();
  assert.match(await step.innerText(), /^Aria fails[^]*Brom takes[^]*Rolled 7d6/);
  const [, left] = /Aria takes \d+ fire: hp (\d+\/90)/.exec(await step.innerText());
  await players.getByText(left).waitFor();

  // The keys alone take the turn on, and back again.
  await button("Next turn").focus();
  await editor.press("Enter");
  await turn("Aria");
  await editor.webview.getByText(/Fire Breath recharges on 5–6/).waitFor();
  await players.getByText("Aria’s turn").waitFor();
  await editor.press("Control+z");
  await turn(NAME);
  await eventually(async () => assert.match(await step.innerText(), /^Aria fails/));
  await editor.press("F9");
  await turn("Aria");

  await button(`Damage ${NAME}`).click();
  await editor.answer("Do something in the fight", "11 slashing");
  await sees(/Cinder.*hp\s64\/75/);
  await button("Next turn").click();
  await turn("Brom");
  await button("Next turn").click();
  await players.getByText("Round 2").waitFor();
  assert.equal(onDisk("lair.enc"), LAIR);

  await button("End the fight").click();
  await players.getByText("The fight is over").waitFor();
  await players.close();
  await editor.run("View: Close Editor");
});

scene("a prep sheet is made", "lair.enc", async () => {
  await editor.run("Encounter: Make a Prep Sheet");
  await editor.answer("Save As", "");
  await editor.notification("lair.html is written").waitFor();
  assert.match(onDisk("lair.html"), /The lair[^]*Fire Breath/);
  await editor.run("Notifications: Clear All Notifications");
});

scene("the preview shows a fence as a card, and follows the text", "note.md", async () => {
  await editor.run("Markdown: Open Preview to the Side");
  const card = editor.webview.locator(".enc-card", { hasText: "<b>Bridge" });
  await card.getByText("Moderate").waitFor();
  await editor.goTo("2 Ogre");
  await editor.press("Delete");
  await editor.type("3");
  await card.getByText("High").waitFor();
  await card.getByText("3 Ogre").waitFor();
  await editor.run("View: Close Editors in Other Groups");
});

scene("a campaign is started, with its ledger, a built encounter and an import", "monsters.csv", async () => {
  await editor.run("Encounter: Start a Campaign");
  await sees("advancement");
  await editor.run("Encounter: Show the Ledger");
  await editor.page.locator(".output-view .view-line", { hasText: "Level" }).first().waitFor();
  await editor.run("View: Toggle Panel Visibility");

  await editor.run("Encounter: Build an Encounter…");
  await editor.answer("Build an encounter for", "");
  await editor.answer("How hard?", "High");
  await sees(/encounter.*High/);

  await editor.run("Encounter: Import…");
  await editor.page.locator(".quick-input-list .label-name", { hasText: "monsters.csv" }).click();
  await sees(/creature\sMire\sHag/);
});

scene("enc is on the terminal's PATH", "lair.enc", async () => {
  await editor.run("Terminal: Create New Terminal");
  await editor.page.locator(".terminal-wrapper.active .xterm.focus").waitFor();
  await eventually(async () => {
    await editor.type("enc --version > version.txt\n");
    await editor.page.waitForTimeout(1000);
    assert.match(onDisk("version.txt"), /^enc \d/);
  });
  // A shell that outlived VS Code would write its history into the folder while that is being removed.
  await editor.type("exit\n");
  await editor.page.locator(".terminal-wrapper.active").waitFor({ state: "hidden" });
});
