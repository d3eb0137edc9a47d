// Every sentence of a fight, since a notification is cut short and soon gone.

import * as vscode from "vscode";

import type { Server } from "./server";

export function keepFightLog(server: Server): vscode.Disposable {
  const log = vscode.window.createOutputChannel("enc: Fight", "plaintext");
  return vscode.Disposable.from(
    log,
    server.onEvents(({ events }) => {
      // That an action is allowed is news only to a script.
      for (const { event, text } of events) if (event !== "validated") log.appendLine(text);
    }),
    vscode.commands.registerCommand("enc.showLog", () => {
      log.show(true); // The keys stay with the fight.
    }),
  );
}
