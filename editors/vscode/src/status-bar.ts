// The rating of the encounter at the cursor, in the status bar.

import * as vscode from "vscode";
import { RequestType, type TextDocumentPositionParams } from "vscode-languageclient/node";

import { encounterEditor } from "./cursor";
import { afterAPause } from "./pause";
import type { Server } from "./server";
import { withRoomyTables } from "./tables";

interface Rating {
  bars: 0 | 1 | 2 | 3;
  label: string;
  markdown: string;
}

const STATUS = new RequestType<TextDocumentPositionParams, Rating | null, void>("enc/status");

/** By the number of bars. package.json gives each a shade for light and for dark themes. */
const COLOURS = [undefined, "enc.oneBar", "enc.twoBars", "enc.threeBars"] as const;

export function showRating(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("rating", vscode.StatusBarAlignment.Left);
  item.name = "Encounter Difficulty";
  let latest = 0;

  async function update(): Promise<void> {
    const request = ++latest;
    const rating = await ratingAtCursor(server);
    if (request === latest) draw(item, rating);
  }

  const pause = afterAPause(() => void update());
  const { schedule } = pause;
  return vscode.Disposable.from(
    item,
    server.onDidChangeState(schedule),
    vscode.window.onDidChangeActiveTextEditor(schedule),
    vscode.window.onDidChangeTextEditorSelection(schedule),
    // The server publishes these whenever it has read a file again, as after an edit or a change of settings.
    vscode.languages.onDidChangeDiagnostics(schedule),
    pause,
  );
}

async function ratingAtCursor({ client }: Server): Promise<Rating | null> {
  const editor = encounterEditor();
  if (!client || !editor) return null;
  const at = client.code2ProtocolConverter.asTextDocumentPositionParams(
    editor.document,
    editor.selection.active,
  );
  try {
    return await client.sendRequest(STATUS, at);
  } catch (error) {
    client.error("There is no rating for the status bar.", error, false);
    return null;
  }
}

function draw(item: vscode.StatusBarItem, rating: Rating | null): void {
  if (!rating) {
    item.hide();
    return;
  }
  const colour = COLOURS[rating.bars];
  item.text = rating.label;
  item.color = colour && new vscode.ThemeColor(colour);
  item.tooltip = withRoomyTables(rating.markdown);
  // A screen reader would call each bar a parallelogram.
  item.accessibilityInformation = { label: `Encounter difficulty: ${rating.label.replace(/[▰▱]+ ?/g, "")}` };
  item.show();
}
