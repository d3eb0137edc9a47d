// Builds out/: the bundled code, the grammars, and the licences of the packages in the bundle.

import { build } from "esbuild";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import enc from "../grammar/enc.mjs";
import markdown from "../grammar/markdown.mjs";
import { EXTENSION } from "./paths.mjs";

const out = join(EXTENSION, "out");
rmSync(out, { recursive: true, force: true });

const { metafile } = await build({
  absWorkingDir: EXTENSION,
  entryPoints: ["src/extension.ts"],
  outdir: out,
  bundle: true,
  external: ["vscode"],
  platform: "node",
  target: "node18", // The Node inside the oldest VS Code that package.json allows.
  metafile: true,
});

await build({
  absWorkingDir: EXTENSION,
  entryPoints: ["webview/panel.ts", "webview/panel.css", "webview/card.css"],
  outdir: out,
  bundle: true,
  target: "chrome114", // The browser inside that VS Code.
});

for (const [name, grammar] of Object.entries({ enc, markdown })) {
  writeFileSync(join(out, `${name}.tmLanguage.json`), JSON.stringify(grammar));
}

const packages = Object.keys(metafile.inputs).flatMap(
  (input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
const notices = [...new Set(packages)].sort().map((folder) => {
  const licence = readdirSync(join(EXTENSION, folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${folder} is bundled, but has no licence file.`);
  return `## ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(EXTENSION, folder, licence), "utf8")}`;
});
writeFileSync(join(out, "THIRD-PARTY-NOTICES.txt"), notices.join("\n\n"));
