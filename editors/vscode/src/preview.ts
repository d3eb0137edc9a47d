// Shows each `enc` fence as a card in the Markdown preview.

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

/** A preview cannot wait for the server. So it draws the last answer, and is drawn again if the next one differs. */
export function previewFences(server: Server): (markdown: MarkdownIt) => MarkdownIt {
  const known = new Map<string, Previews>();
  const asking = new Set<string>();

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
    await vscode.commands.executeCommand("markdown.preview.refresh");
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
        void update(uri);
        cards = known.get(uri.toString())?.filter(({ line }) => line >= first && line < end) ?? [];
      }
      if (cards.length === 0) return plain(tokens, index, options, env, self);
      return cards.map(({ card }) => drawCard(card, make).html).join("");
    };
    return markdown;
  };
}
