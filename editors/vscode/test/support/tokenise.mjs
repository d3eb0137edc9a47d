// Runs the grammars through the engine that VS Code uses.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

import enc from "../../grammar/enc.mjs";
import markdown from "../../grammar/markdown.mjs";
import { SCOPE } from "../../grammar/words.mjs";
import { codeServer } from "./programs.mjs";

await oniguruma.loadWASM(
  readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
);

const HOST = "text.html.markdown";
const hostFile = () =>
  join(codeServer().home, "lib/vscode/extensions/markdown-basics/syntaxes/markdown.tmLanguage.json");

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  getInjections: (scope) => (scope === HOST ? [markdown.scopeName] : []),
  async loadGrammar(scope) {
    if (scope === HOST) return JSON.parse(readFileSync(hostFile(), "utf8"));
    // Through JSON as in the build, since the engine writes on each rule and some are shared.
    return JSON.parse(JSON.stringify([enc, markdown].find((grammar) => grammar.scopeName === scope) ?? null));
  },
});

const KINDS = new Map(Object.entries(SCOPE).map(([kind, scope]) => [`${scope}.enc`, kind]));
KINDS.delete(`${SCOPE.indent}.enc`);

/** The text with each coloured piece written as `‹kind piece›`. */
export async function highlight(text, scope = enc.scopeName) {
  const grammar = await registry.loadGrammar(scope);
  let state = textmate.INITIAL;
  const lines = text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const pieces = tokens.map(({ startIndex, endIndex, scopes }) => {
      const [kind, piece] = [KINDS.get(scopes.at(-1)), line.slice(startIndex, endIndex)];
      return kind && piece ? `‹${kind} ${piece}›` : piece;
    });
    return pieces.join("");
  });
  return lines.join("\n");
}

export const highlightMarkdown = (text) => highlight(text, HOST);

/** Takes the marks out again. */
export const plain = (marked) => marked.replace(/‹\w+ |›/g, "");
