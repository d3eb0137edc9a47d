// One Chromium for a file of tests, and a fresh page for each test.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium as playwright } from "playwright-core";

import { chromium } from "./programs.mjs";

/** Only a failure waits this long, so it can allow for a very busy machine. */
const PATIENCE_MS = 30_000;

export const PHONE = { width: 390, height: 844 };
export const TV = { width: 1920, height: 1080 };

/** Call it inside a `describe`. It gives a function that opens a page for the length of one test. */
export function useChromium() {
  let browser;
  before(async () => {
    browser = await playwright.launch({
      executablePath: chromium(),
      // No name resolves, so a page can reach nothing but the server under test.
      args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
  });
  after(() => browser?.close());

  return async (test, url, viewport = TV) => {
    const page = await browser.newPage({ viewport });
    test.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    const requests = [];
    const errors = [];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    // A request that the page's policy blocks shows up here.
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    return { page, requests, errors };
  };
}

/** Runs `check` until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof assert.AssertionError) || Date.now() > deadline) throw error;
      await pause(25);
    }
  }
}
