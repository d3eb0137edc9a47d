// The extension's own commands. The language client registers the server's.

import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";

import { encounterEditor } from "./cursor";
import { registerDo } from "./do";
import { formatFences } from "./notes";
import type { Server } from "./server";

/** Those of the server's commands that the user can reach from the palette or a key. */
const SERVER_COMMANDS = [
  "enc.roll",
  "enc.rollHitPoints",
  "enc.rollCount",
  "enc.rollTable",
  "enc.played",
  "enc.next",
  "enc.play",
  "enc.apply",
  "enc.sort",
  "enc.join",
  "enc.end",
];

const { executeCommand, registerCommand } = vscode.commands;

export function registerCommands(server: Server): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("enc.rollWithPlayers", () => executeCommand("enc.roll", { players: true })),
    registerCommand("enc.enterInitiative", () => executeCommand("enc.play", { words: "init" })),
    registerCommand("enc.formatFences", () => tidy(server)),
    registerCommand("enc.restart", () => server.restart()),
    registerDo(),
    standInWhileStopped(server),
  );
}

async function tidy(server: Server): Promise<void> {
  const editor = encounterEditor();
  if (!editor) return;
  if (!server.client) await server.restart(); // This says what is wrong, if it fails again.
  if (server.client) await formatFences(server.client, editor);
}

/** Without these, all that a user would be told is "command 'enc.roll' not found". */
function standInWhileStopped(server: Server): vscode.Disposable {
  let standIns: vscode.Disposable[] = [];

  function setStopped(stopped: boolean): void {
    for (const standIn of standIns) standIn.dispose();
    standIns = stopped ? SERVER_COMMANDS.map(standInFor) : [];
  }

  function standInFor(command: string): vscode.Disposable {
    return registerCommand(command, async (...args: unknown[]) => {
      await server.restart(); // This says what is wrong, if it fails again.
      if (server.client) await executeCommand(command, ...args);
    });
  }

  setStopped(true);
  const watch = server.onDidChangeState((state) => {
    setStopped(state === State.Stopped);
  });
  return new vscode.Disposable(() => {
    watch.dispose();
    setStopped(false);
  });
}
