// The programs that the tests run. .ci/browser installs and names them.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

function named(variable) {
  if (!process.env[variable])
    throw new Error(`${variable} is not set. Run .ci/browser, or set it to a path.`);
  return process.env[variable];
}

export const enc = () => named("ENC");
export const chromium = () => named("CHROMIUM");

/** Gives what `enc` printed, and throws if it failed. */
export const runEnc = async (...args) => (await promisify(execFile)(enc(), args)).stdout;
