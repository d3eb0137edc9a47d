// The players' screen, which the server runs from the text as it is typed.

import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient/node";

import { encounterEditor } from "./cursor";
import type { Server } from "./server";

type Audience = "computer" | "network" | "nobody";

interface Address {
  url: string;
  shared: { url: string; svg: string } | null;
}

const SCREEN = new RequestType<{ uri?: string; line?: number; audience: Audience }, Address | null, void>(
  "enc/screen",
);

export function registerScreen(server: Server): vscode.Disposable {
  let code: vscode.WebviewPanel | undefined;

  async function show(audience: Audience): Promise<void> {
    const editor = encounterEditor();
    const at = editor && { uri: editor.document.uri.toString(), line: editor.selection.active.line };
    const address = await (await server.started())?.sendRequest(SCREEN, { ...at, audience });
    code?.dispose();
    if (address?.shared) code = showCode(address.shared);
    else if (address) void offer(address.url, audience);
  }

  async function offer(url: string, audience: Audience): Promise<void> {
    const others =
      audience === "network" ? "This computer is on no network, so only it" : "Only this computer";
    const message = `The players' screen is at ${url} ${others} can see it.`;
    const choice = await vscode.window.showInformationMessage(message, "Open", "Share on My Network");
    if (choice === "Open") await vscode.env.openExternal(vscode.Uri.parse(url));
    if (choice === "Share on My Network") await show("network");
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand("enc.showScreen", () => show("computer")),
    vscode.commands.registerCommand("enc.shareScreen", () => show("network")),
    vscode.commands.registerCommand("enc.stopScreen", () => show("nobody")),
  );
}

function showCode({ url, svg }: { url: string; svg: string }): vscode.WebviewPanel {
  const view = vscode.window.createWebviewPanel("enc.address", "Players' Screen", vscode.ViewColumn.Beside);
  view.webview.html = `<!doctype html>
    <html lang="en">
      <head><meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:" /></head>
      <body>
        <h1>${url}</h1>
        <p>Anyone on your network can open this. Point a phone's camera at the code.</p>
        <img alt="The address as a QR code" width="330" src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}" />
      </body>
    </html>`;
  return view;
}
