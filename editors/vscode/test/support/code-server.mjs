// A real VS Code, served on loopback from a scratch folder, with the packaged extension installed.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

import { VSIX } from "../../scripts/paths.mjs";
import { codeServer } from "./programs.mjs";

const QUIET = {
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "files.autoSave": "off",
  // The simulator changes a line and a hover whenever it finishes, so only its own test switches it on.
  "enc.hints.sim": false,
};

export class CodeServer {
  scratch = mkdtempSync(join(tmpdir(), "enc-vscode-"));
  folder = join(this.scratch, "campaign");
  extensions = join(this.scratch, "extensions");
  #child;
  #packages;

  constructor({ files, settings, keybindings = [], extensions = [] }) {
    this.#packages = [VSIX, ...extensions];
    write(join(this.scratch, "data/User/keybindings.json"), JSON.stringify(keybindings));
    write(join(this.scratch, "data/User/settings.json"), JSON.stringify({ ...QUIET, ...settings }));
    this.configure({});
    for (const [name, text] of Object.entries(files)) write(join(this.folder, name), text);
  }

  /** Replaces the machine's settings: the only file that code-server watches, or reads `enc.path` from. */
  configure(settings) {
    write(join(this.scratch, "data/Machine/settings.json"), JSON.stringify(settings));
  }

  /** Returns the address at which the folder opens. */
  async start() {
    const { node, home } = codeServer();
    const args = [
      join(home, "out/node/entry.js"),
      "--user-data-dir",
      join(this.scratch, "data"),
      "--extensions-dir",
      this.extensions,
    ];
    // As on a DM's computer, nothing but the extension brings an enc.
    const path = process.env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, "enc")));
    const env = { HOME: this.scratch, PATH: path.join(delimiter), EXTENSIONS_GALLERY: "{}" };
    for (const vsix of this.#packages)
      execFileSync(node, [...args, "--install-extension", vsix], { env, stdio: "pipe" });

    args.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
    args.push(
      ...["telemetry", "update-check", "workspace-trust", "proxy"].map((name) => `--disable-${name}`),
    );
    // In a process group of its own, so that the extension host and the language server end with it.
    this.#child = spawn(node, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    process.once("exit", this.#kill);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
    return `${await addressOf(this.#child)}?folder=${encodeURIComponent(this.folder)}`;
  }

  /** How often the extension has started enc, going by its log. */
  starts() {
    const logs = join(this.scratch, "data/logs");
    const log = readdirSync(logs, { recursive: true }).find((name) => name.endsWith("Encounters.log"));
    return readFileSync(join(logs, log), "utf8").match(/: enc \d/g)?.length ?? 0;
  }

  async stop() {
    if (this.#child?.exitCode === null) {
      const exited = once(this.#child, "exit");
      this.#kill();
      await exited;
    }
    process.off("exit", this.#kill);
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  #kill = () => {
    if (this.#child.exitCode === null) process.kill(-this.#child.pid, "SIGKILL");
  };
}

/** In one step, so that VS Code never reads half a file. */
function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}

function addressOf(child) {
  return new Promise((resolve, reject) => {
    let log = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        log += chunk;
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec(log);
        if (address) resolve(address[1]);
      });
    }
    child.once("error", reject);
    child.once("exit", () => reject(new Error(`code-server ended before it was ready:\n${log}`)));
  });
}
