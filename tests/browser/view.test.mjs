// The players' screen, as `enc view` serves it to a real browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { PHONE, TV, eventually, useChromium } from "./support/browser.mjs";
import { View } from "./support/view.mjs";

const FIGHT = `party
  Aria: level 3, ac 12, hp 20

encounter Betrayal at Zennor  # the mayor did it
  note: Quillon has the key
  Ogre "Grum": ac 37, hp 8642
  Wolf "Vexmoor": hidden

  initiative round 1
  > 97 Grum: hp 8642/8642  # flees at dawn
    17 Aria: hp 14/20
     5 Vexmoor: hp 11/11, poisoned
`;
const AT_FIRST = ["Round 1", "Grum’s turn", "> Grum unhurt", "Aria 14/20"];

/** Of the hidden creature, the DM's own words, and Grum's kind, hit points, AC and score. */
const SECRET_WORDS = /Vexmoor|Wolf|poisoned|Betrayal|Zennor|mayor|Quillon|dawn|Ogre|fight\.enc/i;
const SECRET_NUMBERS = /(?<![\w.#])(8642|3642|5000|37|97)(?![\w.%])/;

/** A fight of stand-ins, with the turn at the last. Each is a name and its conditions. */
const crowd = (rows) =>
  [
    "encounter",
    ...rows.map(([name]) => `  Ogre "${name}"`),
    "  initiative round 12",
    ...rows.map(
      ([name, ...conditions], place) =>
        `  ${place === rows.length - 1 ? ">" : " "} ${30 - place} "${name}": ${["hp 9/68", ...conditions].join(", ")}`,
    ),
    "",
  ].join("\n");

const PLAIN = Array.from({ length: 14 }, (_, place) => [`Brute ${String.fromCharCode(65 + place)}`, "prone"]);
const CROWDED = [
  ["Ser Bartholomew Featherstonehaugh the Unready, Warden of the Marsh", "frightened", "prone"],
  ["Unlucky", ..."blinded charmed deafened frightened grappled poisoned prone restrained stunned".split(" ")],
  ...PLAIN.slice(3),
  ["Aa".repeat(30), "grappled", "restrained"],
];

/** Waits until the page reads as these lines: its heading, then a line for each row. */
const shows = (page, expected) =>
  eventually(async () => {
    const lines = await page.locator("h1, #turn, li").evaluateAll((parts) =>
      parts.map((part) => {
        const mark = part.hasAttribute("aria-current") ? "> " : "";
        return mark + part.innerText.replace(/\s+/g, " ").trim();
      }),
    );
    assert.deepEqual(lines.filter(Boolean), expected);
  });

/** The text of whatever is not wholly inside the window. */
const cutOff = (page, selector) =>
  page.locator(selector).evaluateAll((parts) =>
    parts
      .filter((part) => {
        const { top, right, bottom, left } = part.getBoundingClientRect();
        return top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
      })
      .map((part) => part.textContent),
  );

describe("the players' screen", () => {
  const open = useChromium();

  async function watch(test, text, viewport) {
    const view = await View.start(test, text);
    return { view, ...(await open(test, view.url, viewport)) };
  }

  it("follows enc play, without loading again", async (test) => {
    const { view, page, requests } = await watch(test, FIGHT);
    await shows(page, AT_FIRST);
    await view.play("next");
    await shows(page, ["Round 1", "Aria’s turn", "Grum unhurt", "> Aria 14/20"]);
    for (const [damage, health] of Object.entries({ 1: "hurt", 4320: "bloodied", 4321: "down" })) {
      await view.play("damage", "Grum", damage);
      await shows(page, ["Round 1", "Aria’s turn", `Grum ${health}`, "> Aria 14/20"]);
    }
    assert.equal(requests.filter((url) => url === view.url).length, 1);
  });

  it("follows each save by rename", async (test) => {
    const { view, page } = await watch(test, FIGHT);
    await shows(page, AT_FIRST);
    view.save(FIGHT.replace("round 1", "round 2").replace("14/20", "9/20, prone"));
    await shows(page, ["Round 2", "Grum’s turn", "> Grum unhurt", "Aria prone 9/20"]);
    view.save(FIGHT);
    await shows(page, AT_FIRST);
  });

  it("shows markup in a name as text", async (test) => {
    const { page } = await watch(test, FIGHT.replaceAll("Grum", "<b>Gus</b>"));
    await shows(page, ["Round 1", "<b>Gus</b>’s turn", "> <b>Gus</b> unhurt", "Aria 14/20"]);
    assert.equal(await page.locator("b").count(), 0);
  });

  it("serves none of the DM's secrets", async (test) => {
    const { view, page, requests } = await watch(test, FIGHT);
    await shows(page, AT_FIRST);
    const stream = await view.get("events");
    const files = await Promise.all(
      requests.filter((url) => !url.endsWith("/events")).map((url) => view.get(url)),
    );
    assert.ok(files.length >= 3, "the page, its style and its script");

    await view.play("next");
    await view.play("next");
    // It is now the hidden one's turn, which the players see as the next one's.
    await view.play("damage", "Grum", "5000");
    await shows(page, ["Round 2", "Grum’s turn", "> Grum bloodied", "Aria 14/20"]);
    await eventually(() => assert.match(stream.body, /bloodied.*\n\n/));
    await Promise.all(files.map((file) => file.ended));

    for (const { headers, body } of [stream, ...files, { body: await page.content() }]) {
      assert.doesNotMatch(JSON.stringify(headers ?? {}) + body, SECRET_WORDS);
      assert.doesNotMatch(body, SECRET_NUMBERS);
    }
    assert.equal((await view.get("fight.enc")).status, 404);
  });

  it("keeps the last good screen while the file has an error", async (test) => {
    const { view, page } = await watch(test, FIGHT);
    await shows(page, AT_FIRST);
    const stream = await view.get("events");
    view.save(FIGHT.replace("round 1", "round 2").replace("hidden", "hiden"));
    await view.says(/The screen stays as it is/);
    await page.reload();
    await shows(page, AT_FIRST);

    view.save(FIGHT.replace("round 1", "round 3"));
    await shows(page, ["Round 3", ...AT_FIRST.slice(1)]);
    const rounds = () => [...stream.body.matchAll(/"round":(\w+)/g)].map(([, round]) => round);
    await eventually(() => assert.deepEqual(rounds(), ["1", "3"]));
  });

  it("says so when the DM's program stops", async (test) => {
    const { view, page } = await watch(test, FIGHT);
    await shows(page, AT_FIRST);
    assert.equal(await page.getByRole("alert").count(), 0);
    await view.stop();
    await page.getByRole("alert").waitFor();
    await shows(page, AT_FIRST);
  });

  it("asks nothing of another origin", async (test) => {
    const { view, page, requests, errors } = await watch(test, FIGHT);
    await shows(page, AT_FIRST);
    assert.deepEqual([...new Set(requests.map((url) => new URL("/", url).href))], [view.url]);
    assert.deepEqual(errors, []);
  });

  it("refuses a wrong Host header", async (test) => {
    const view = await View.start(test, FIGHT);
    const { port } = new URL(view.url);
    for (const path of ["/", "/screen.css", "/screen.js", "/events"]) {
      const status = async (name) => (await view.get(path, { host: `${name}:${port}` })).status;
      assert.equal(await status("localhost"), 200, path);
      assert.equal(await status("wrong.example"), 403, path);
      assert.equal(await status("localhost.wrong.example"), 403, path);
    }
  });

  it("fits a phone's width, and scrolls to the turn", async (test) => {
    const { page } = await watch(test, crowd(CROWDED), PHONE);
    await page.locator("li").nth(13).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    assert.deepEqual(await cutOff(page, "header, [aria-current]"), []);
  });

  for (const [kind, rows] of Object.entries({ plain: PLAIN, long: CROWDED })) {
    it(`shows all of 14 ${kind} rows on a TV`, async (test) => {
      const { page } = await watch(test, crowd(rows), TV);
      await page.locator("li").nth(13).waitFor();
      assert.deepEqual(await cutOff(page, "body, header, li, li *"), []);
      const size = await page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
      assert.ok(size >= 20, `${size}px is too small to read across a room`);
    });
  }
});
