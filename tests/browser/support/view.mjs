// A running `enc view`, with a file of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { eventually } from "./browser.mjs";
import { enc, runEnc } from "./programs.mjs";

export class View {
  url;
  /** All that it has printed for the DM. */
  said = "";
  #file;
  #server;
  #closed;

  /** It runs until the test ends. */
  static async start(test, text) {
    const view = new View();
    const folder = mkdtempSync(join(tmpdir(), "enc-view-"));
    view.#file = join(folder, "fight.enc");
    view.save(text);
    view.#server = spawn(enc(), ["view", view.#file, "--port", "0"]);
    view.#closed = once(view.#server, "close");
    test.after(async () => {
      await view.stop();
      rmSync(folder, { recursive: true });
    });
    for (const output of [view.#server.stdout, view.#server.stderr])
      output.setEncoding("utf8").on("data", (words) => (view.said += words));
    [view.url] = await view.says(/http:\/\/127\.0\.0\.1:\d+\//);
    return view;
  }

  async stop() {
    this.#server.kill();
    await this.#closed;
  }

  says(pattern) {
    return eventually(() => this.said.match(pattern) ?? assert.fail(`No ${pattern} in: ${this.said}`));
  }

  /** By renaming, as many editors do. */
  save(text) {
    writeFileSync(`${this.#file}~`, text);
    renameSync(`${this.#file}~`, this.#file);
  }

  play(...words) {
    return runEnc("play", this.#file, "--seed", "1", ...words);
  }

  /** The reply's `body` grows for as long as the server sends. */
  async get(path, headers = {}) {
    const [response] = await once(get(new URL(path, this.url), { headers, agent: false }), "response");
    const ended = new Promise((resolve) => response.on("close", resolve));
    const reply = { status: response.statusCode, headers: response.headers, body: "", ended };
    response.setEncoding("utf8").on("data", (text) => (reply.body += text));
    return reply;
  }
}
