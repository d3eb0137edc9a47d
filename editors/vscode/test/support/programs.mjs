// The programs that the tests run. tools.sh installs and names them.

import { join } from "node:path";

function named(variable) {
  if (!process.env[variable])
    throw new Error(`${variable} is not set. In bash, source test/support/tools.sh first.`);
  return process.env[variable];
}

export const enc = () => named("ENC");
export const chromium = () => named("CHROMIUM");

/** With its own Node, since its launcher would take whichever is on PATH. */
export function codeServer() {
  const prefix = named("CODE_SERVER");
  return { node: join(prefix, "bin/node"), home: join(prefix, "share/code-server") };
}
