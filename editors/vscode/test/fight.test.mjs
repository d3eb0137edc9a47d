// Runs fights in a real VS Code. The tests share one window, and each has a file of its own.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Editor, eventually } from "./support/editor.mjs";
import { heard, packageListener } from "./support/listener.mjs";

const FIGHT = `party
  Aria: level 3, ac 12, hp 20

encounter Ford
  Goblin Warrior
  Goblin Boss "Snik"
  wave 2
  Wolf

  initiative
    19 Snik: hp 21/21
    17 Aria: hp 20/20
    12 Goblin Warrior: hp 10/10
`;
const STARTED = FIGHT.replace("initiative\n    19", "initiative round 1\n  > 19");

const files = {
  "round.enc": FIGHT,
  "quick.enc": STARTED,
  "palette.enc": STARTED.replace("17 Aria: hp 20/20", "5 Aria: hp 20/20, -4"),
  "do.enc": STARTED,
  "bound.enc": STARTED,
  "hints.enc": STARTED.replace("10/10", "10/10, -7"),
};

const keybindings = [
  { key: "ctrl+alt+1", command: "enc.do", args: "heal Aria 1" },
  { key: "ctrl+alt+2", command: "enc.do", args: { words: "damage Aria 5" } },
  { key: "ctrl+alt+3", command: "enc.do", args: { advantage: true } },
];

/** @type {Editor} */
let editor;
before(async () => {
  editor = await Editor.start({ files, keybindings, extensions: [await packageListener()] });
  await editor.open("round.enc");
  await eventually(() => heard(editor.server, "round.enc"));
});
after(() => editor?.stop());

const scene = (title, file, steps) => test(title, () => editor.scene(title, file, steps));
const sees = (text) => editor.line(text).waitFor();
const lens = (title) => editor.page.locator(".codelens-decoration a", { hasText: title }).waitFor();
const cursorAt = (text) => editor.page.locator('[id="status.editor.selection"]', { hasText: text }).waitFor();
const eventOf = (file, name) =>
  eventually(
    () => heard(editor.server, file).find(({ event }) => event === name) ?? assert.fail(`no ${name}`),
  );

async function answer(words) {
  await editor.page.locator(".quick-input-title", { hasText: "Do something in the fight" }).waitFor();
  await editor.page.locator(".quick-input-box input").fill(words);
  await editor.press("Enter");
}

scene("a round is played with one key, and one undo takes a turn back", "round.enc", async () => {
  await lens("Start the fight");
  await editor.goTo("12 Goblin Warrior");
  await editor.press("F9");
  await sees(/>\s19\sSnik/);

  await editor.press("End");
  await editor.type(" -7");
  await sees(/10\/10\s-7.*→\s3\/10/);
  await editor.press("F9");
  await sees(/>\s17\sAria.*◀\sturn/);
  await sees(/Goblin\sWarrior:\shp\s3\/10\s*AC\s15\s*$/);
  await cursorAt(/^Ln 13, Col 31$/);

  await editor.press("Control+z");
  await sees(/>\s19\sSnik/);
  await sees(/10\/10\s-7.*→\s3\/10/);

  for (const turn of [/>\s17\sAria/, />\s12\sGoblin/, />\s19\sSnik/]) {
    await editor.press("F9");
    await sees(turn);
  }
  await sees(/initiative\sround\s2/);
  await cursorAt(/^Ln 13, Col 31$/);

  await eventually(() => {
    const turns = heard(editor.server, "round.enc").filter(({ event }) => event === "turn");
    assert.deepEqual(
      turns.map(({ round, actor }) => `${round} ${actor}`),
      ["1 Snik", "1 Aria", "1 Aria", "1 Goblin Warrior", "2 Snik"],
    );
  });
  const { target, amount, hp } = await eventOf("round.enc", "damage");
  assert.deepEqual({ target, amount, hp }, { target: "Goblin Warrior", amount: 7, hp: 3 });
});

scene("quick presses each take a turn", "quick.enc", async () => {
  await lens("Next turn");
  await editor.goTo("17 Aria");
  await editor.press("F9", "F9", "F9", "F9");
  await sees(/initiative\sround\s2/);
  await sees(/>\s17\sAria/);
});

scene("the palette applies, sorts, brings in a wave and ends the fight", "palette.enc", async () => {
  await editor.goTo("19 Snik");
  await editor.run("Encounter: Apply Changes");
  await sees(/Aria:\shp\s16\/20/);
  await editor.run("Encounter: Sort by Initiative");
  const top = async (text) => (await editor.line(text).boundingBox()).y;
  await eventually(async () => assert.ok((await top("12 Goblin Warrior")) < (await top("5 Aria"))));
  await editor.run("Encounter: Next Turn");
  await sees(/>\s12\sGoblin/);
  await editor.run("Encounter: Bring In the Next Wave");
  await sees(/\d\sWolf:\shp/);
  await editor.run("Encounter: End the Fight");
  await sees(/played\s\d{4}-/);
});

scene("Do… takes the words of enc play, and the log has every die", "do.enc", async () => {
  await editor.goTo("17 Aria");
  await editor.run("Encounter: Do…");
  await answer("damage Snick 2d6");
  await editor.notification("Snick").waitFor();
  await eventOf("do.enc", "refused");

  await editor.run("Encounter: Do…");
  const box = editor.page.locator(".quick-input-box input");
  await eventually(async () => assert.equal(await box.inputValue(), "damage Snick 2d6"));
  await answer("damage Snik 2d6");
  await sees(/Snik:\shp\s(9|1\d)\/21/);

  const { text } = await eventOf("do.enc", "roll");
  await editor.run("Encounter: Show the Fight Log");
  await editor.page.locator(".output-view .view-line", { hasText: text }).waitFor();
  await editor.run("View: Toggle Panel Visibility");
});

scene("a key can be bound to words, or to a ruling that asks for them", "bound.enc", async () => {
  await editor.goTo("17 Aria");
  await editor.press("Control+Alt+2");
  await sees(/Aria:\shp\s15\/20/);
  await editor.press("Control+Alt+1");
  await sees(/Aria:\shp\s16\/20/);
  await editor.press("Control+Alt+3");
  await answer("use Snik Scimitar Aria");
  await eventually(() =>
    assert.ok(heard(editor.server, "bound.enc").some(({ roll }) => roll?.edge === "advantage")),
  );
});

scene("the hints of a fight can be switched off", "hints.enc", async () => {
  await sees(/-7.*→\s3\/10/);
  editor.server.configure({ "enc.hints.fight": false });
  await sees(/10\/10,\s-7$/);
});
