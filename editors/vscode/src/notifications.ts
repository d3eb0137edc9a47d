// Notifications that may hold a user's words.

import * as vscode from "vscode";

/** In a notification, `[words](address)` would become a link. */
function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Gives the button that was pressed. */
export async function inform(text: string, ...buttons: string[]): Promise<string | undefined> {
  return vscode.window.showInformationMessage(withoutLinks(text), ...buttons);
}

export function warn(text: string): void {
  void vscode.window.showWarningMessage(withoutLinks(text));
}
