// What the server says of a fight, and what the panel's page sends back.

import type { Card } from "./card";

export interface Button {
  title: string;
  detail: string;
  /** What a DM would type after "Do…". */
  words: string;
  unfinished: boolean;
  objection: string | null;
}

export interface Row {
  name: string;
  score: number | null;
  hp: string | null;
  ac: number | null;
  turn: boolean;
  enemy: boolean;
  standing: boolean;
  changes: Button[];
  marks: Button[];
}

export interface Panel {
  line: number;
  title: string;
  rating: string | null;
  state: string;
  turn: string | null;
  next: string | null;
  moves: Button[];
  due: { text: string; buttons: Button[] }[];
  actions: { heading: string; buttons: Button[] }[];
  card: Card | null;
  rows: Row[];
}

export interface LogLine {
  text: string;
  kind: "urgent" | "result" | "working" | "reminder";
}

export interface Fight {
  panel: Panel | null;
  /** Each step's lines. The oldest step comes first. */
  log: LogLine[][];
}

export type Click = { kind: "ready" | "undo" | "redo" } | { kind: "press"; button: Button };
