// The extension wakes for any Markdown, but does nothing until there are encounters to rate.

import * as vscode from "vscode";

import { DOCUMENTS } from "./cursor";
import { hasFence } from "./notes";
import type { Server } from "./server";

/** Starts the server when it is first needed, and tells package.json when to offer the commands in a note. */
export function watchForEncounters(server: Server): vscode.Disposable {
  let offered = false;

  function look(): void {
    const active = vscode.window.activeTextEditor?.document;
    const fenced = active !== undefined && hasFence(active);
    if (fenced !== offered) void vscode.commands.executeCommand("setContext", "enc.noteHasFence", fenced);
    offered = fenced;
    if (!server.wanted && anyEncounters()) void server.restart();
  }

  look();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(look),
    vscode.window.onDidChangeVisibleTextEditors(look),
    // This also tells of a change of language.
    vscode.workspace.onDidOpenTextDocument(look),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId === "markdown") look();
    }),
  );
}

function anyEncounters(): boolean {
  return (
    vscode.workspace.textDocuments.some((document) => vscode.languages.match(DOCUMENTS, document) > 0) ||
    vscode.window.visibleTextEditors.some(({ document }) => hasFence(document))
  );
}
