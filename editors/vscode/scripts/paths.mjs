import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const EXTENSION = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(EXTENSION, "../..");
export const MANIFEST = JSON.parse(readFileSync(join(EXTENSION, "package.json"), "utf8"));

/** As VS Code names platforms, such as `darwin-arm64`. */
export const TARGET = `${process.platform}-${process.arch}`;
export const VSIX = join(EXTENSION, "dist", `enc-${MANIFEST.version}-${TARGET}.vsix`);
