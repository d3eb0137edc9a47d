// Packages test/listener, and reads what it has heard.

import { createVSIX } from "@vscode/vsce";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { EXTENSION } from "../../scripts/paths.mjs";

export async function packageListener() {
  const packagePath = join(EXTENSION, "dist/test/listener.vsix");
  mkdirSync(dirname(packagePath), { recursive: true });
  await createVSIX({
    cwd: join(EXTENSION, "test/listener"),
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
  return packagePath;
}

/** The events of one file. Throws until the listener has started. */
export function heard(server, name) {
  const lines = readFileSync(join(server.scratch, "heard.jsonl"), "utf8").split("\n").filter(Boolean);
  return lines
    .map((line) => JSON.parse(line))
    .flatMap(({ uri, events }) => (uri.endsWith(`/${name}`) ? events : []));
}
