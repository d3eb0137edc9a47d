// Takes the README's picture. screenshot.sh prepares what it needs. A theme and a file can be given instead.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { Editor } from "../test/support/editor.mjs";
import { ROOT } from "./paths.mjs";

const [theme = "Dark Modern", target = join(ROOT, "docs/screenshot.png")] = process.argv.slice(2);
const LARGEST = 250_000;

const FIGHT = `party
  Aria: level 10, wizard, ac 15, hp 62
  Brom: level 10, fighter, ac 20, hp 94
  Cade: level 10, cleric, ac 19, hp 73
  Dara: level 10, rogue, ac 17, hp 73

encounter The drowned hall
  Aboleth
  2 Merrow
  wave 2 round 3
  Chuul

  initiative round 2
  > 21 Merrow 1: hp 28/45
    19 Aboleth: hp 104/150
    17 Dara: hp 73/73
    14 Brom: hp 66/94, prone
    11 Aria: hp 62/62, concentrating
     8 Cade: hp 58/73
     5 Merrow 2: hp 33/45
`;

const settings = {
  "workbench.colorTheme": theme,
  "workbench.activityBar.location": "hidden",
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "'JetBrains Mono', 'DejaVu Sans Mono'",
  "editor.fontSize": 13,
  "editor.lineHeight": 24,
  "editor.inlayHints.fontSize": 11,
  "editor.lineNumbers": "off",
  "editor.glyphMargin": false,
  "editor.folding": false,
  "editor.minimap.enabled": false,
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
  "enc.hints.sim": true,
};

const editor = await Editor.start({
  files: { "hall.enc": FIGHT },
  settings,
  window: { viewport: { width: 1280, height: 800 } },
});
try {
  await editor.open("hall.enc");
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await editor.goTo("initiative");
  await editor.run("Encounter: Show the Fight Panel");
  await editor.webview.getByRole("button", { name: "Multiattack" }).click();
  await editor.answer("on whom?", "Brom");
  await editor.webview.locator(".step").waitFor();
  await editor.line(/wins/).waitFor();
  await editor.line(/14\sBrom.*AC/).waitFor();
  const picture = await editor.page.screenshot({ animations: "disabled" });
  assert.ok(picture.length < LARGEST, `The picture has ${picture.length} bytes.`);
  writeFileSync(target, picture);
} finally {
  await editor.stop();
}
