import * as vscode from "vscode";

import { registerCommands } from "./commands";
import type { Api } from "./events";
import { keepFightLog } from "./fight-log";
import { Server } from "./server";
import { registerStarter } from "./starter";
import { showRating } from "./status-bar";
import { trackChoice } from "./suggestions";
import { watchForEncounters } from "./watch";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): Api {
  const server = new Server(context);
  running = server;
  context.subscriptions.push(
    registerCommands(server),
    registerStarter(),
    trackChoice(),
    showRating(server),
    keepFightLog(server),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (server.wanted && change.affectsConfiguration("enc.path")) void server.restart();
    }),
    watchForEncounters(server),
  );
  return { onEvents: server.onEvents };
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
