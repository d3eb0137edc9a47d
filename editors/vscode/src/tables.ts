// VS Code draws a Markdown table with no space between its columns, so `50 | 200` reads as one number.

import * as vscode from "vscode";
import type { HoverMiddleware, InlayHintsMiddleware } from "vscode-languageclient/node";

const RULE = /^\|[-:| ]+\|$/;

/** The server cannot do this, since other editors would show the entities as they are written. */
export function withRoomyTables(markdown: string): vscode.MarkdownString {
  const widen = (row: string) =>
    RULE.test(row) ? row.replace(/\| -(?=-* )/g, "| :-") : row.replace(/ \| +/g, " | &emsp;");
  return new vscode.MarkdownString(markdown.replace(/^\|.*\|$/gm, widen));
}

export const provideHover: NonNullable<HoverMiddleware["provideHover"]> = async (
  document,
  position,
  token,
  next,
) => {
  const hover = await next(document, position, token);
  if (!hover) return hover;
  const contents = hover.contents.map((part) =>
    part instanceof vscode.MarkdownString ? withRoomyTables(part.value) : part,
  );
  return new vscode.Hover(contents, hover.range);
};

export const provideInlayHints: NonNullable<InlayHintsMiddleware["provideInlayHints"]> = async (
  document,
  range,
  token,
  next,
) => {
  const hints = await next(document, range, token);
  for (const hint of hints ?? []) {
    if (hint.tooltip instanceof vscode.MarkdownString) hint.tooltip = withRoomyTables(hint.tooltip.value);
  }
  return hints;
};
