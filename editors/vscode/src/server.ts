// Starts, stops and restarts the language server.

import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";

import { DOCUMENTS, executeAtCursor } from "./cursor";
import { EVENTS, type FightEvents } from "./events";
import { featuresInNotes } from "./notes";
import { oneAtATime } from "./one-at-a-time";
import { findProgram, problemWith, type Program, showProblem } from "./program";
import { answerQuestions } from "./questions";
import { provideCompletionItem } from "./suggestions";
import { provideHover, provideInlayHints } from "./tables";

const CRASHES_FORGIVEN = 3;

export class Server {
  private readonly log = vscode.window.createOutputChannel("Encounters");
  private readonly stateChanged = new vscode.EventEmitter<State>();
  private readonly happened = new vscode.EventEmitter<FightEvents>();
  private current: LanguageClient | undefined;
  /** Two clients at once would both register the server's commands, so changes take turns. */
  private queue = Promise.resolve();

  /** Whether anything has asked for it yet, even if it then failed to start. */
  wanted = false;

  readonly onDidChangeState = this.stateChanged.event;
  readonly onEvents = this.happened.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log, this.stateChanged, this.happened);
  }

  /** Only while it can answer. */
  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** Starts it if nothing has yet, and waits for a start that is under way. */
  async started(): Promise<LanguageClient | undefined> {
    await (this.wanted ? this.queue : this.restart());
    return this.client;
  }

  restart(): Promise<void> {
    this.wanted = true;
    void this.stop();
    return this.inTurn(() => this.start());
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      const client = this.client;
      this.current = undefined;
      try {
        await client?.dispose();
      } finally {
        this.stateChanged.fire(State.Stopped);
      }
    });
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(change).catch((error: unknown) => {
      this.log.appendLine(String(error));
    });
    return this.queue;
  }

  private async start(): Promise<void> {
    const program = findProgram(this.context);
    const problem = await problemWith(program, this.log);
    if (problem !== undefined) {
      void showProblem(problem);
      return;
    }
    const client = this.clientFor(program);
    client.registerFeature(featuresInNotes(client));
    client.registerFeature(answerQuestions(client));
    client.onNotification(EVENTS, (events) => {
      this.happened.fire(events);
    });
    this.current = client;
    client.onDidChangeState(({ newState }) => {
      // A client that is told to stop says that it has before it gives up its commands.
      if (client === this.current) this.stateChanged.fire(newState);
    });
    await client.start();
  }

  private clientFor({ command, cwd }: Program): LanguageClient {
    const queued = oneAtATime();
    return new LanguageClient(
      "enc",
      "enc",
      { command, args: ["lsp"], options: { cwd } },
      {
        documentSelector: DOCUMENTS,
        // So that the first ratings are already by the right edition.
        initializationOptions: () => vscode.workspace.getConfiguration().get("enc"),
        middleware: {
          executeCommand: (name, args, send) =>
            executeAtCursor(name, args, (...request) => queued(() => send(...request))),
          provideCompletionItem,
          provideHover,
          provideInlayHints,
        },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        errorHandler: this.crashHandler(),
      },
    );
  }

  private crashHandler(): ErrorHandler {
    let crashes = 0;
    return {
      error: () => ({ action: ErrorAction.Continue, handled: true }),
      closed: () => {
        if (++crashes <= CRASHES_FORGIVEN) return { action: CloseAction.Restart, handled: true };
        void this.offerRestart();
        return { action: CloseAction.DoNotRestart, handled: true };
      },
    };
  }

  private async offerRestart(): Promise<void> {
    const message = "enc keeps stopping, so encounters are not being rated. Your text is safe.";
    const choice = await vscode.window.showErrorMessage(message, "Try Again", "Show Details");
    if (choice === "Try Again") await this.restart();
    if (choice === "Show Details") this.log.show();
  }
}
