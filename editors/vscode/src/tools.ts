// Commands that run the enc program once: the prep sheet, import, export, the ledger, building and a new campaign.

import { homedir } from "node:os";
import * as vscode from "vscode";

import { encounterEditor } from "./cursor";
import { inform } from "./notifications";
import { findProgram, run } from "./program";
import { folderInCampaign, newDocument } from "./starter";

const FORMATS = [
  {
    label: "Obsidian",
    description: "Initiative Tracker and Fantasy Statblocks",
    to: "obsidian",
    ending: "md",
  },
  {
    label: "Improved Initiative",
    description: "Creatures and encounters",
    to: "improved-initiative",
    ending: "json",
  },
  { label: "Kobold+", description: "Your own monsters", to: "kobold", ending: "json" },
  { label: "Markdown", description: "Ratings and stat blocks, to read", to: "markdown", ending: "md" },
  { label: "Spreadsheet", description: "A row for each entry", to: "csv", ending: "csv" },
];

const { window } = vscode;

export function registerTools(context: vscode.ExtensionContext): vscode.Disposable {
  const ledger = window.createOutputChannel("enc: Ledger", "plaintext");
  const enc = (words: string[], folder?: string): Promise<string | undefined> =>
    run(findProgram(context), words, folder);

  async function exportAs(to: string, ending: string): Promise<void> {
    const file = await savedFile();
    if (!file) return;
    // A note's export must not be offered the note's own name.
    const stem = file.path.replace(/\.[^./]*$/, "") + (to === "html" ? "" : `-${to}`);
    const target = await window.showSaveDialog({
      title: "Save as",
      defaultUri: file.with({ path: `${stem}.${ending}` }),
    });
    if (
      !target ||
      (await enc(["export", file.fsPath, "--to", to, "-o", target.fsPath, "--force"])) === undefined
    )
      return;
    if (!(await inform(`${vscode.workspace.asRelativePath(target)} is written.`, "Open"))) return;
    await (to === "html" ? vscode.env.openExternal(target) : window.showTextDocument(target));
  }

  const commands = {
    prepSheet: () => exportAs("html", "html"),
    async export() {
      const format = await window.showQuickPick(FORMATS, { title: "Export this file for" });
      if (format) await exportAs(format.to, format.ending);
    },
    async import() {
      const files = await window.showOpenDialog({
        title: "Monsters, characters or encounters to import",
        canSelectMany: true,
      });
      const text = files && (await enc(["import", ...files.map(({ fsPath }) => fsPath)]));
      if (text) await newDocument(text);
    },
    async ledger() {
      const place = encounterEditor()
        ? await savedFile()
        : ((await folderInCampaign()) ?? (await chosenFolder()));
      const text = place && (await enc(["ledger", place.fsPath]));
      if (!text) return;
      ledger.replace(text);
      ledger.show(true);
    },
    async build() {
      const folder = await folderInCampaign();
      const party = await window.showInputBox({
        title: "Build an encounter for",
        value: folder ? "" : "4x level 3",
        placeHolder: folder ? "The campaign's party" : "4x level 3",
      });
      if (party === undefined) return;
      const tier = await window.showQuickPick(["Low", "Moderate", "High"], { title: "How hard?" });
      const words = tier && ["build", "--target", tier, ...(party.trim() ? [`--party=${party}`] : [])];
      const text = words && (await enc(words, folder?.fsPath));
      if (text) await newDocument(text);
    },
    async init() {
      const folder = await chosenFolder();
      if (folder && (await enc(["init", folder.fsPath])) !== undefined) {
        await window.showTextDocument(vscode.Uri.joinPath(folder, "campaign.enc"), { preview: false });
      }
    },
  };
  const each = Object.entries(commands).map(([name, work]) =>
    vscode.commands.registerCommand(`enc.${name}`, work),
  );
  return vscode.Disposable.from(ledger, ...each);
}

/** The program reads what is on disk. */
async function savedFile(): Promise<vscode.Uri | undefined> {
  const document = encounterEditor()?.document;
  if (document && !document.isUntitled && (!document.isDirty || (await document.save()))) return document.uri;
  void window.showWarningMessage(document ? "Save this file first." : "Open an .enc file or a note first.");
  return undefined;
}

async function chosenFolder(): Promise<vscode.Uri | undefined> {
  const open = vscode.workspace.workspaceFolders;
  if (open?.length === 1) return open[0]?.uri;
  const options = { title: "The campaign's folder", canSelectFolders: true, canSelectFiles: false };
  return (await window.showOpenDialog({ ...options, defaultUri: vscode.Uri.file(homedir()) }))?.[0];
}
