// "Do…": anything that `enc play` can do, in the same words.

import * as vscode from "vscode";

import { optionsOf } from "./cursor";

export function registerDo(): vscode.Disposable {
  let last = "";

  /** Offers the last words again, so that a refused slip need not be typed anew. */
  async function ask(start?: string): Promise<string | undefined> {
    const typed = await vscode.window.showInputBox({
      title: "Do something in the fight",
      value: start ?? last,
      valueSelection: [start?.length ?? 0, (start ?? last).length],
      placeHolder: "damage Goblin 1-2 7 fire",
      prompt: "For example: damage Goblin 1-2 7 fire · heal Aria 8 · add Brom prone · use Snik Scimitar Aria",
    });
    if (!typed?.trim()) return undefined;
    last = typed;
    return typed;
  }

  return vscode.commands.registerCommand("enc.do", async (given: unknown) => {
    const options = typeof given === "string" ? { words: given } : optionsOf(given);
    const start = "start" in options ? String(options.start) : undefined;
    const words = "words" in options ? options.words : await ask(start);
    if (words !== undefined)
      await vscode.commands.executeCommand("enc.play", { ask: true, ...options, words });
  });
}
