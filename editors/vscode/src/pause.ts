// One key press causes several events, which should share a request.

import type * as vscode from "vscode";

const SETTLE_MS = 40;

export function afterAPause(work: () => void): vscode.Disposable & { schedule: () => void } {
  let timer: NodeJS.Timeout | undefined;
  return {
    schedule() {
      clearTimeout(timer);
      timer = setTimeout(work, SETTLE_MS);
    },
    dispose() {
      clearTimeout(timer);
    },
  };
}
