// Shows the server's questions, such as who is caught in an area.

import * as vscode from "vscode";
import { type LanguageClient, RequestType, type StaticFeature } from "vscode-languageclient/node";

interface Question {
  prompt: string;
  kind: "one" | "several" | "number";
  choices: { label: string; detail: string }[];
}

const ASK = new RequestType<Question, string[] | null, void>("enc/ask");

export function answerQuestions(client: LanguageClient): StaticFeature {
  client.onRequest(ASK, ask);
  return {
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { enc: { asks: true, picksSeveral: true, showsResults: true } };
    },
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
    initialize: () => undefined,
  };
}

async function ask({ prompt, kind, choices }: Question): Promise<string[] | null> {
  const options = { title: prompt, ignoreFocusOut: true };
  if (kind === "number") {
    const typed = await vscode.window.showInputBox(options);
    return typed === undefined ? null : [typed];
  }
  const items = choices.map(({ label, detail }) => ({
    label: withoutIcons(label),
    description: withoutIcons(detail),
    answer: label,
  }));
  if (kind === "one") {
    const picked = await vscode.window.showQuickPick(items, options);
    return picked ? [picked.answer] : null;
  }
  const placeHolder = "Tick with Space or a click, then press Enter";
  const picked = await vscode.window.showQuickPick(items, { ...options, placeHolder, canPickMany: true });
  return picked?.map(({ answer }) => answer) ?? null;
}

/** In a list, `$(flame)` would be drawn as an icon. */
function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
