import * as vscode from "vscode";

import { registerCommands } from "./commands";
import type { Api } from "./events";
import { keepFightLog } from "./fight-log";
import { inform } from "./notifications";
import { FightPanel } from "./panel";
import { previewFences } from "./preview";
import { putOnPath } from "./program";
import { registerScreen } from "./screen";
import { Server } from "./server";
import { registerStarter } from "./starter";
import { showRating } from "./status-bar";
import { trackChoice } from "./suggestions";
import { registerTools } from "./tools";
import { watchForEncounters } from "./watch";

let running: Server | undefined;

export function activate(
  context: vscode.ExtensionContext,
): Api & { extendMarkdownIt: ReturnType<typeof previewFences> } {
  const server = new Server(context);
  running = server;
  const panel = new FightPanel(context, server);
  putOnPath(context);
  context.subscriptions.push(
    registerCommands(server),
    registerStarter(),
    registerScreen(server),
    registerTools(context),
    trackChoice(),
    showRating(server),
    keepFightLog(server),
    server.onEvents(({ uri, news }) => {
      if (news && !panel.shows(uri)) void inform(news);
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration("enc.path")) return;
      putOnPath(context);
      if (server.wanted) void server.restart();
    }),
    watchForEncounters(server),
  );
  return { onEvents: server.onEvents, extendMarkdownIt: previewFences(server) };
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
