// Markdown notes, whose `enc` fences the server reads.

import * as vscode from "vscode";
import {
  DocumentFormattingRequest,
  type DynamicFeature,
  type LanguageClient,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

import { NOTES } from "./cursor";

/** Loose about what comes before the fence, since the server decides what a list or a callout is. */
const FENCE = /^[ \t>\d.)*+-]*(?:`{3,}|~{3,})[ \t]*enc(?!\S)/im;

export function hasFence(document: vscode.TextDocument): boolean {
  return vscode.languages.match(NOTES, document) > 0 && FENCE.test(document.getText());
}

/**
 * Gives notes only the features that VS Code merges with those of other extensions. A second formatter would
 * stop format-on-save, and symbols, folds and semantic tokens would split or replace Markdown's own.
 */
export function featuresInNotes(client: LanguageClient): StaticFeature {
  return {
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
    initialize(server) {
      const add = (feature: DynamicFeature<object>, options: object | boolean = true): void => {
        feature.register({
          id: `notes:${feature.registrationType.method}`,
          registerOptions: { ...(typeof options === "object" ? options : {}), documentSelector: NOTES },
        });
      };
      add(client.getFeature("textDocument/didOpen"));
      add(client.getFeature("textDocument/didChange"), { syncKind: TextDocumentSyncKind.Incremental });
      add(client.getFeature("textDocument/didClose"));
      add(client.getFeature("textDocument/inlayHint"), server.inlayHintProvider);
      add(client.getFeature("textDocument/hover"), server.hoverProvider);
      add(client.getFeature("textDocument/completion"), server.completionProvider);
      add(client.getFeature("textDocument/codeAction"), server.codeActionProvider);
      add(client.getFeature("textDocument/codeLens"), server.codeLensProvider);
      add(client.getFeature("textDocument/definition"), server.definitionProvider);
      add(client.getFeature("textDocument/references"), server.referencesProvider);
      add(client.getFeature("textDocument/rename"), server.renameProvider);
    },
  };
}

export async function formatFences(client: LanguageClient, editor: vscode.TextEditor): Promise<void> {
  const { document } = editor;
  const { version } = document;
  const answer = await client.sendRequest(DocumentFormattingRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    options: { tabSize: 2, insertSpaces: true },
  });
  const edits = await client.protocol2CodeConverter.asTextEdits(answer ?? []);
  if (document.version !== version) return; // The edits are for a text that has been typed over.
  await editor.edit((text) => {
    for (const { range, newText } of edits) text.replace(range, newText);
  });
}
