// What happens in a fight, as the server tells it. The names and keys are those of docs/fights.md.

import type * as vscode from "vscode";
import { NotificationType } from "vscode-languageclient/node";

export interface FightEvent {
  /** Its name, such as `damage`. The other keys depend on it. */
  readonly event: string;
  /** The same as a sentence. */
  readonly text: string;
  readonly [key: string]: unknown;
}

/** All that one command came to, in order. */
export interface FightEvents {
  readonly uri: string;
  readonly events: readonly FightEvent[];
  /** All of it in a few sentences, results first, if there is anything that the rows do not show. */
  readonly news?: string | null;
}

/** What other extensions get from this one. */
export interface Api {
  readonly onEvents: vscode.Event<FightEvents>;
}

export const EVENTS = new NotificationType<FightEvents>("enc/events");
