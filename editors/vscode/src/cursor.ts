// The server's commands act on a line. From the palette, a menu or a key, that is the cursor's.

import * as vscode from "vscode";
import type { ExecuteCommandSignature } from "vscode-languageclient/node";

/** Not the old side of a comparison, whose problems would be listed beside the file's own. */
const SCHEMES = ["file", "untitled"];

export const DOCUMENTS = SCHEMES.map((scheme) => ({ language: "enc", scheme }));
export const NOTES = SCHEMES.map((scheme) => ({ language: "markdown", scheme }));

let last: vscode.TextEditor | undefined;

/** While a panel has the keys, it is the one that had them before. */
export function encounterEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  last = activeTextEditor ?? visibleTextEditors.find((editor) => editor === last);
  return last && vscode.languages.match([...DOCUMENTS, ...NOTES], last.document) > 0 ? last : undefined;
}

/** A menu passes the file's address, and a key binding may pass options such as {"players": true}. */
export function optionsOf(argument: unknown): object {
  return typeof argument === "object" && argument !== null && !(argument instanceof vscode.Uri)
    ? argument
    : {};
}

export function executeAtCursor(command: string, args: unknown[], next: ExecuteCommandSignature): unknown {
  const given = optionsOf(args[0]);
  if ("uri" in given) return next(command, args);

  const editor = encounterEditor();
  if (!editor) {
    void vscode.window.showWarningMessage(
      "Open an .enc file or a note, and put the cursor in an encounter first.",
    );
    return undefined;
  }
  const cursor = { uri: editor.document.uri.toString(), line: editor.selection.active.line };
  return next(command, [{ ...cursor, ...given }]);
}
