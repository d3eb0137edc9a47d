// The fight panel. It keeps nothing of the fight: it asks the server after every change, and passes clicks on.

import * as vscode from "vscode";
import { RequestType, type TextDocumentPositionParams } from "vscode-languageclient/node";

import { encounterEditor } from "./cursor";
import type { Click, Fight } from "./fight";
import { afterAPause } from "./pause";
import type { Server } from "./server";

const FIGHT = new RequestType<TextDocumentPositionParams, Fight | null, void>("enc/fight");

export class FightPanel {
  private view: vscode.WebviewPanel | undefined;
  /** It stays on this one while the DM looks at some other file. */
  private editor: vscode.TextEditor | undefined;
  private latest = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    const redraw = afterAPause(() => void this.draw());
    context.subscriptions.push(
      redraw,
      vscode.commands.registerCommand("enc.showPanel", () => {
        this.show();
      }),
      server.onDidChangeState(redraw.schedule),
      server.onEvents(redraw.schedule),
      vscode.window.onDidChangeActiveTextEditor(redraw.schedule),
      vscode.window.onDidChangeTextEditorSelection(redraw.schedule),
      vscode.workspace.onDidChangeTextDocument(redraw.schedule),
      vscode.languages.onDidChangeDiagnostics(redraw.schedule),
    );
  }

  /** Whether it shows the log of the document with this address. */
  shows(uri: string): boolean {
    return this.view?.visible === true && this.editor?.document.uri.toString() === uri;
  }

  private show(): void {
    this.editor = encounterEditor() ?? this.editor;
    if (this.view) {
      this.view.reveal();
      return;
    }
    const out = vscode.Uri.joinPath(this.context.extensionUri, "out");
    const view = vscode.window.createWebviewPanel("enc.fight", "Fight", vscode.ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [out],
    });
    const address = (name: string): string =>
      view.webview.asWebviewUri(vscode.Uri.joinPath(out, name)).toString();
    const own = view.webview.cspSource;
    view.webview.html = `<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}" />
          <title>Fight</title>
          <link rel="stylesheet" href="${address("panel.css")}" />
          <script defer src="${address("panel.js")}"></script>
        </head>
        <body></body>
      </html>`;
    view.webview.onDidReceiveMessage((click: Click) => void this.take(click));
    view.onDidDispose(() => (this.view = undefined));
    this.view = view;
  }

  private async draw(): Promise<void> {
    if (!this.view) return;
    const editor = (this.editor = encounterEditor() ?? this.editor);
    const [client, request] = [this.server.client, ++this.latest];
    let fight: Fight | null = null;
    if (client && editor && !editor.document.isClosed) {
      const at = client.code2ProtocolConverter.asTextDocumentPositionParams(
        editor.document,
        editor.selection.active,
      );
      try {
        fight = await client.sendRequest(FIGHT, at);
      } catch (error) {
        client.error("The fight panel cannot be drawn.", error, false);
      }
    }
    if (request === this.latest) await this.post(fight ?? { panel: null, log: [] });
  }

  /** The panel may have been closed while the server was answering. */
  private async post(fight: Fight): Promise<void> {
    await this.view?.webview.postMessage(fight);
  }

  private async take(click: Click): Promise<void> {
    const { editor } = this;
    if (click.kind === "ready" || !editor) {
      await this.draw();
    } else if (click.kind === "press") {
      const { words, unfinished } = click.button;
      const at = { uri: editor.document.uri.toString(), line: editor.selection.active.line };
      await vscode.commands.executeCommand("enc.do", {
        ...at,
        ...(unfinished ? { start: words } : { words }),
      });
    } else {
      // Undo goes to whatever has the keys.
      await vscode.window.showTextDocument(editor.document, editor.viewColumn);
      await vscode.commands.executeCommand(click.kind);
      this.view?.reveal();
    }
  }
}
