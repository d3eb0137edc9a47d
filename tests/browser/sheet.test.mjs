// The prep sheet, as `enc export --to html` writes it and a real browser prints it.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { useChromium } from "./support/browser.mjs";
import { runEnc } from "./support/programs.mjs";

const PARTY = "party\n  Aria: level 5, wizard, ac 12, hp 30\n  3x level 5\n";
const USUAL = `encounter Ambush at the ford
  note: They flee when their boss falls
  treasure: 40 gp
  6 Goblin Warrior
  Goblin Boss "<b>Gus</b>"
  2 Worg
  Ogre
`;

describe("the prep sheet", () => {
  const open = useChromium();

  async function sheet(test, text) {
    const folder = await mkdtemp(join(tmpdir(), "enc-sheet-"));
    test.after(() => rm(folder, { recursive: true }));
    const [source, html] = [join(folder, "ford.enc"), join(folder, "ford.html")];
    await writeFile(source, text);
    await runEnc("export", source, "--to", "html", "-o", html);
    return open(test, pathToFileURL(html).href);
  }

  it("prints each usual encounter on one page", async (test) => {
    const { page } = await sheet(test, PARTY + USUAL + USUAL.replace("ford", "bridge"));
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 2, format);
    }
  });

  it("shows names as text, and loads nothing", async (test) => {
    const { page, requests, errors } = await sheet(test, PARTY + USUAL);
    assert.match(await page.locator(".roster").innerText(), /<b>Gus<\/b>/);
    assert.equal(await page.locator("b, script").count(), 0);
    assert.deepEqual([requests.length, errors], [1, []]);
  });
});
