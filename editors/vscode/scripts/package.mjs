// Packages a .vsix for this kind of computer, with the server inside: the one that ENC names, or a release build.

import { createVSIX } from "@vscode/vsce";
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

import "./build.mjs";
import { EXTENSION, MANIFEST, ROOT, TARGET, VSIX } from "./paths.mjs";

const FROM_EXTENSION = ["package.json", "README.md", "language-configuration.json", "snippets.json", "out"];
const FROM_ROOT = ["LICENSE-MIT", "LICENSE-APACHE", "CREDITS.md"];

function releaseBuild() {
  const messages = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--bin", "enc", "--message-format", "json-render-diagnostics"],
    { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity },
  );
  // Cargo's settings can move the target folder, so it is asked where the program went.
  return messages
    .trim()
    .split("\n")
    .map((message) => JSON.parse(message))
    .findLast((message) => message.executable).executable;
}

// npm runs scripts in this folder, but a relative ENC is meant from where the command was typed.
const server = process.env.ENC ? resolve(process.env.INIT_CWD ?? ".", process.env.ENC) : releaseBuild();
const version = execFileSync(server, ["--version"], { encoding: "utf8" }).trim();
if (version !== `enc ${MANIFEST.version}`) {
  throw new Error(`package.json has version ${MANIFEST.version}, but the server is ${version}.`);
}

const stage = mkdtempSync(join(tmpdir(), "enc-vsix-"));
try {
  for (const name of FROM_EXTENSION) cpSync(join(EXTENSION, name), join(stage, name), { recursive: true });
  for (const name of FROM_ROOT) cpSync(join(ROOT, name), join(stage, name));
  const bundled = join(stage, "server", process.platform === "win32" ? "enc.exe" : "enc");
  cpSync(server, bundled, { dereference: true });
  chmodSync(bundled, 0o755);
  writeFileSync(join(stage, ".vscodeignore"), "");

  mkdirSync(dirname(VSIX), { recursive: true });
  await createVSIX({
    cwd: stage,
    packagePath: VSIX,
    target: TARGET,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true, // vsce looks for a single file named LICENSE.
  });
} finally {
  rmSync(stage, { recursive: true, force: true });
}
