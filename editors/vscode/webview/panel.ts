// The fight panel's page. It draws whatever it is sent, and words only ever become text nodes.

import { drawCard, type Make } from "../src/card";
import type { Button, Click, Fight, LogLine, Panel, Row } from "../src/fight";

declare function acquireVsCodeApi(): { postMessage(click: Click): void };

const editor = acquireVsCodeApi();

const KINDS: LogLine["kind"][] = ["urgent", "result", "reminder"];

const make: Make<HTMLElement> = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

const header = make("header", "");
const main = make("main", "");
const log = Object.assign(make("section", "log"), { ariaLabel: "Log", tabIndex: 0 });
/** A screen reader hears only the latest results, and not the whole log again. */
const spoken = Object.assign(make("p", "spoken"), { ariaLive: "polite" });
document.body.append(header, main, log, spoken);

let drawn = "";
/** The button that last had the keys, which gets them back after a question or a redraw. */
let focused: string | undefined;

function clickable(title: string, key: string, click: Click, className = ""): HTMLElement {
  const made = make("button", className, title);
  made.dataset["key"] = key;
  made.addEventListener("focus", () => (focused = key));
  made.addEventListener("click", () => {
    editor.postMessage(click);
  });
  return made;
}

function drawButton(button: Button, className = ""): HTMLElement {
  const { title, detail, words, objection } = button;
  const made = clickable(title, words, { kind: "press", button }, objection ? "objected" : className);
  made.title = objection ? `Use it anyway, though ${objection}.\n\n${detail}` : detail;
  if (button.unfinished) made.ariaLabel = detail;
  return made;
}

function drawHeader({ title, rating, state, turn, next, moves }: Panel): HTMLElement[] {
  const buttons = moves.map((move, place) => drawButton(move, place === 0 ? "first" : ""));
  return [
    make("p", "quiet", [title, rating, turn && state].filter(Boolean).join(" · ")),
    make(
      "div",
      "turn",
      make("h1", "", turn ? `${turn}’s turn` : state),
      make("span", "quiet", next ? `Next: ${next}` : ""),
    ),
    make("div", "buttons", ...buttons, clickable("Undo", "undo", { kind: "undo" })),
  ];
}

function drawRow({ name, score, hp, ac, turn, enemy, standing, changes, marks }: Row): HTMLElement {
  const row = make(
    "tr",
    `${enemy ? "enemy" : ""} ${standing ? "" : "down"}`,
    make("td", "figure quiet", score === null ? "?" : String(score)),
    make("td", "who", make("bdi", "", name), ...marks.map((mark) => drawButton(mark, "mark"))),
    make("td", "figure", hp ?? ""),
    make("td", "figure quiet", ac === null ? "" : `AC ${String(ac)}`),
    make("td", "figure", ...changes.map((change) => drawButton(change, "small"))),
  );
  if (turn) row.ariaCurrent = "true";
  return row;
}

function drawMain({ due, actions, rows, card }: Panel): HTMLElement[] {
  const line = (className: string, text: string, buttons: Button[]): HTMLElement =>
    make(
      "div",
      `buttons ${className}`,
      make("span", "", text),
      ...buttons.map((button) => drawButton(button)),
    );
  return [
    ...actions.map(({ heading, buttons }) => line("actions", heading, buttons)),
    ...due.map(({ text, buttons }) => line("due", text, buttons)),
    make("table", "order", make("tbody", "", ...rows.map(drawRow))),
    ...(card ? [drawCard(card, make)] : []),
  ];
}

/** Each result has a line. The dice that led to them share one, below. */
function drawStep(lines: LogLine[]): HTMLElement {
  const ofKind = (kind: LogLine["kind"]): string[] =>
    lines.filter((line) => line.kind === kind).map(({ text }) => text);
  const results = KINDS.flatMap((kind) => ofKind(kind).map((text) => make("p", kind, text)));
  return make("div", "step", ...results, make("p", "working", ofKind("working").join(" ")));
}

function refocus(): void {
  const buttons = [...document.querySelectorAll("button")];
  if (!document.hasFocus() || document.activeElement !== document.body) return;
  (buttons.find(({ dataset }) => dataset["key"] === focused) ?? buttons[0])?.focus({ preventScroll: true });
}

function draw(fight: Fight): void {
  // Drawing the same again would take a click or a tooltip away from under the pointer.
  if (drawn === JSON.stringify(fight)) return;
  drawn = JSON.stringify(fight);
  const { panel } = fight;
  const actor = header.querySelector("h1")?.textContent;
  header.replaceChildren(
    ...(panel ? drawHeader(panel) : [make("p", "", "Put the cursor in an encounter to run its fight here.")]),
  );
  main.replaceChildren(...(panel ? drawMain(panel) : []));
  if (actor !== header.querySelector("h1")?.textContent) main.scrollTop = 0;
  log.replaceChildren(...fight.log.map(drawStep).reverse());
  log.scrollTop = 0;
  const latest =
    fight.log
      .at(-1)
      ?.map(({ text }) => text)
      .join(" ") ?? "";
  if (spoken.textContent !== latest) spoken.textContent = latest;
  refocus();
}

addEventListener("message", (event: MessageEvent<Fight>) => {
  draw(event.data);
});
addEventListener("focus", refocus);
addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (key === "z" || key === "y")
    editor.postMessage({ kind: key === "y" || event.shiftKey ? "redo" : "undo" });
});
editor.postMessage({ kind: "ready" });
