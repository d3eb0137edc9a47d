// In a note, VS Code preselects a suggestion, and Enter or Tab would take it. The settings that prevent this in an
// .enc file would change all of Markdown, so in a fence our key bindings do it, for as long as the context key is set.

import * as vscode from "vscode";
import type { CompletionMiddleware } from "vscode-languageclient/node";

const UNCHOSEN = "enc.suggestionsUnchosen";

/** The line that the key is set for. */
let offeredOn: number | undefined;

async function setOfferedOn(line: number | undefined): Promise<void> {
  if ((line === undefined) !== (offeredOn === undefined)) {
    offeredOn = line;
    await vscode.commands.executeCommand("setContext", UNCHOSEN, line !== undefined);
  }
  offeredOn = line;
}

/**
 * When a space follows a name, the server offers nothing unless it is asked, since other editors would take a suggestion
 * on Enter. VS Code does not ask again for the letters that were typed while it waited, so `Goblin B` would get no list.
 */
function asAsked(
  document: vscode.TextDocument,
  position: vscode.Position,
  context: vscode.CompletionContext,
): vscode.CompletionContext {
  const before = document.lineAt(position).text.slice(0, position.character);
  return context.triggerCharacter === " " && /\p{L} $/u.test(before)
    ? { triggerKind: vscode.CompletionTriggerKind.Invoke, triggerCharacter: undefined }
    : context;
}

/** Sets the key before the list can open. */
export const provideCompletionItem: NonNullable<CompletionMiddleware["provideCompletionItem"]> = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const list = await next(document, position, asAsked(document, position, context), token);
  if (list && document.languageId === "markdown") await setOfferedOn(position.line);
  return list;
};

export function trackChoice(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.commands.registerCommand("enc.chooseSuggestion", () => setOfferedOn(undefined)),
    vscode.window.onDidChangeActiveTextEditor(() => setOfferedOn(undefined)),
    vscode.window.onDidChangeTextEditorSelection(async ({ selections }) => {
      if (selections[0]?.active.line !== offeredOn) await setOfferedOn(undefined);
    }),
  );
}
