import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { Server } from "./server";
import { showRating } from "./status-bar";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  running = server;
  context.subscriptions.push(
    registerCommands(server),
    showRating(server),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("enc.path")) void server.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
