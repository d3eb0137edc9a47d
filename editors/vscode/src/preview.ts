// Shows each `enc` fence as a card in the Markdown preview.

import { setTimeout as sleep } from "node:timers/promises";

import * as vscode from "vscode";
import { RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

import { type Card, drawCard, type Make } from "./card";
import type { Server } from "./server";

/** The little that we use of markdown-it. */
interface Token {
  info: string;
  map: [number, number] | null;
}
type Rule = (tokens: Token[], index: number, options: unknown, env: Env | undefined, self: unknown) => string;
interface Env {
  currentDocument?: vscode.Uri;
}
export interface MarkdownIt {
  renderer: { rules: { fence: Rule } };
  utils: { escapeHtml: (text: string) => string };
}

type Previews = { line: number; card: Card }[];

const PREVIEW = new RequestType<{ textDocument: TextDocumentIdentifier }, Previews | null, void>(
  "enc/preview",
);

/** VS Code holds a refresh back for 300 ms, and drops any other that comes meanwhile. */
const REFRESH_WAIT_MS = 500;
const MOST_REFRESHES = 10;

/** A preview cannot wait for the server. So it draws the last answer, and is drawn again if the next one differs. */
export function previewFences(server: Server): (markdown: MarkdownIt) => MarkdownIt {
  const known = new Map<string, Previews>();
  const asking = new Set<string>();
  const undrawn = new Set<string>();

  async function update(uri: vscode.Uri): Promise<void> {
    const key = uri.toString();
    if (asking.has(key)) return;
    asking.add(key);
    const client = await server.started();
    await vscode.workspace.openTextDocument(uri);
    asking.delete(key);
    const previews = (await client?.sendRequest(PREVIEW, { textDocument: { uri: key } })) ?? [];
    if (JSON.stringify(previews) === JSON.stringify(known.get(key))) return;
    known.set(key, previews);
    undrawn.add(key);
    for (let tries = 0; tries < MOST_REFRESHES && undrawn.has(key); tries++) {
      await vscode.commands.executeCommand("markdown.preview.refresh");
      await sleep(REFRESH_WAIT_MS);
    }
  }

  return (markdown) => {
    const plain = markdown.renderer.rules.fence;
    const make: Make<{ html: string }> = (tag, className, ...children) => {
      const inner = children.map((child) =>
        typeof child === "string" ? markdown.utils.escapeHtml(child) : child.html,
      );
      return { html: `<${tag} class="${className}">${inner.join("")}</${tag}>` };
    };
    markdown.renderer.rules.fence = (tokens, index, options, env, self) => {
      const [token, uri] = [tokens[index], env?.currentDocument];
      let cards: Previews = [];
      if (token?.map && uri && /^\s*enc(?!\S)/i.test(token.info)) {
        const [first, end] = token.map;
        undrawn.delete(uri.toString());
        void update(uri);
        cards = known.get(uri.toString())?.filter(({ line }) => line >= first && line < end) ?? [];
      }
      if (cards.length === 0) return plain(tokens, index, options, env, self);
      return cards.map(({ card }) => drawCard(card, make).html).join("");
    };
    return markdown;
  };
}
