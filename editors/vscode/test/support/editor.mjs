// Uses VS Code as a person would, through Chromium.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium as playwright } from "playwright-core";

import { EXTENSION } from "../../scripts/paths.mjs";
import { CodeServer } from "./code-server.mjs";
import { chromium } from "./programs.mjs";

/** Only a failure waits this long, so it can allow for a very busy machine. */
const PATIENCE_MS = 60_000;

/** Runs a check until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Unlike `boundingBox`, this also places a cursor that has blinked off. */
const placeOf = (element) => element.evaluate((node) => node.getBoundingClientRect().toJSON());

export class Editor {
  #browser;

  /** `window` is for the browser, and the rest for VS Code. */
  static async start({ window, ...setup }) {
    const editor = new Editor();
    editor.server = new CodeServer(setup);
    try {
      await editor.#connect(await editor.server.start(), window);
    } catch (error) {
      await editor.stop();
      throw error;
    }
    return editor;
  }

  async #connect(address, window) {
    this.#browser = await playwright.launch({
      executablePath: chromium(),
      // No name resolves, so the page can reach nothing but code-server.
      args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.#browser.newPage({ viewport: { width: 1280, height: 900 }, ...window });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(address);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  async stop() {
    await this.#browser?.close();
    await this.server.stop();
  }

  /** Runs a test's steps. It leaves a picture of the window if they fail, and the settings as it found them. */
  async scene(title, file, steps) {
    try {
      await this.open(file);
      await steps();
    } catch (error) {
      const folder = join(EXTENSION, "dist/failures");
      mkdirSync(folder, { recursive: true });
      await this.page.screenshot({ path: join(folder, `${title.replace(/\W+/g, "-")}.png`) });
      throw error;
    } finally {
      this.server.configure({});
      await this.press("Escape");
    }
  }

  /** A line on the screen. Its hints are part of its text. */
  line(text) {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  get rating() {
    return this.page.locator('[id="enc.enc.rating"] a');
  }

  /** The page of the panel or the preview that is open. */
  get webview() {
    return this.page.frameLocator("iframe.webview").last().frameLocator("#active-frame");
  }

  #question(title) {
    return this.page.locator(".quick-input-title:visible", { hasText: title }).waitFor();
  }

  /** Types after what a question's box holds, and presses Enter. */
  async answer(title, typed) {
    await this.#question(title);
    await this.type(typed);
    // A file dialog looks at the disk before it takes an Enter.
    await eventually(async () => {
      await this.press("Enter");
      await this.page
        .locator(".quick-input-title:visible", { hasText: title })
        .waitFor({ state: "hidden", timeout: 3000 });
    });
  }

  /** Answers a question that takes several choices. */
  async tick(title, ...labels) {
    await this.#question(title);
    for (const label of labels) {
      await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).click();
    }
    await this.press("Enter");
  }

  hover(text) {
    return this.page.locator(".monaco-hover:visible", { hasText: text });
  }

  /** Returns the tooltip with that text. This tries again, because things move when others appear beside them. */
  pointAt(element, text) {
    return eventually(async () => {
      await this.page.mouse.move(0, 0);
      await element.hover();
      await this.hover(text).waitFor({ timeout: 5000 });
      return this.hover(text);
    });
  }

  pointAtRating() {
    return this.pointAt(this.rating, "XP");
  }

  notification(text) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** From the explorer: opening by address makes a second copy, which the server never sees. */
  async open(name) {
    await this.page.locator(".explorer-item", { hasText: name }).dblclick();
    await this.page
      .locator(`.editor-instance .monaco-editor.focused[data-uri$="/${name}"] .view-line`)
      .first()
      .waitFor();
  }

  /**
   * Puts the cursor at the start of a line's text, with the keys alone. A link that arrives above an encounter moves
   * the lines, so a click could land on it and roll initiative.
   */
  async goTo(text) {
    await this.line(text).waitFor();
    await this.page.locator(".editor-instance .monaco-editor [role=textbox]").first().focus();
    await eventually(async () => {
      await this.press("End", "Home");
      const cursor = await placeOf(this.page.locator(".editor-instance .cursor").first());
      const { y, height } = await placeOf(this.line(text));
      if (height && Math.abs(cursor.y - y) <= height / 2) return;
      await this.press(cursor.y < y ? "ArrowDown" : "ArrowUp");
      throw new Error(`The cursor is not at ${text}.`);
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Runs a command from the palette, by its full title. */
  async run(title) {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    // Rows move until the list is filtered, which shows in the highlight on the whole title.
    const match = this.page.locator(".highlight").getByText(title, { exact: true });
    const label = this.page
      .locator(".label-name", { has: match })
      .filter({ hasText: new RegExp(`^${title}$`) });
    await this.#choose(this.page.locator(".quick-input-list .monaco-list-row", { has: label }));
  }

  /** Runs one of the light bulb's actions, asking again until the server offers it. */
  async act(title) {
    const row = this.page.locator(".action-widget .monaco-list-row", {
      has: this.page.getByText(title, { exact: true }),
    });
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      await row.waitFor({ timeout: 5000 });
    });
    await this.#choose(row);
  }

  /** With the keys, since an overlay blocks clicks in the light bulb's menu. */
  async #choose(row) {
    await eventually(async () => {
      if ((await row.getAttribute("class")).includes("focused")) return;
      await this.press("ArrowDown");
      throw new Error(`${row} cannot be chosen.`);
    });
    await this.press("Enter");
  }
}
