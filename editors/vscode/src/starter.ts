// The text that a new file starts with. In a campaign it has no party, so that the campaign's earns the XP.

import * as vscode from "vscode";

const CAMPAIGN = "campaign.enc";
const PARTY = "party ${1:4}x level ${2:3}\n\n";
const ENCOUNTER = "encounter ${3:Ambush at the ford}\n\t${4:4 Goblin Warrior}\n\t${5:Goblin Boss}$0\n";

export function registerStarter(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.commands.registerCommand("enc.new", newFile),
    vscode.languages.registerCompletionItemProvider("enc", { provideCompletionItems }),
  );
}

async function newFile(): Promise<void> {
  const editor = await newDocument("");
  await editor.insertSnippet(await starterFor(editor.document.uri));
}

/** Opens a text that is not yet saved. */
export async function newDocument(text: string): Promise<vscode.TextEditor> {
  const folder = await folderInCampaign();
  // An unsaved file belongs to a campaign only if it already has a path there.
  const document = folder
    ? await vscode.workspace.openTextDocument(await unusedName(folder))
    : await vscode.workspace.openTextDocument({ language: "enc" });
  const editor = await vscode.window.showTextDocument(document);
  await editor.edit((edit) => {
    edit.insert(new vscode.Position(0, 0), text);
  });
  return editor;
}

async function provideCompletionItems(document: vscode.TextDocument): Promise<vscode.CompletionItem[]> {
  const isEmpty = document.lineCount < 3 && !/\S\s+\S/.test(document.getText());
  if (!isEmpty) return [];
  const item = new vscode.CompletionItem("starter", vscode.CompletionItemKind.Snippet);
  item.detail = "A first encounter";
  item.insertText = await starterFor(document.uri);
  return [item];
}

async function starterFor(file: vscode.Uri): Promise<vscode.SnippetString> {
  const campaign = await campaignAbove(file);
  const text = campaign && (await vscode.workspace.openTextDocument(campaign)).getText();
  return new vscode.SnippetString(text && /^\s*party\b/im.test(text) ? ENCOUNTER : PARTY + ENCOUNTER);
}

/** Beside the file being edited if that is in a campaign, or else at the top of the workspace's campaign. */
export async function folderInCampaign(): Promise<vscode.Uri | undefined> {
  const edited = vscode.window.activeTextEditor?.document.uri;
  if (edited && (await campaignAbove(edited))) return parentOf(edited);
  const found = await vscode.workspace.findFiles(`**/${CAMPAIGN}`, undefined, 2);
  const inFolders = vscode.workspace.workspaceFolders?.map(({ uri }) => vscode.Uri.joinPath(uri, CAMPAIGN));
  for (const file of [...(inFolders ?? []), ...(found.length === 1 ? found : [])]) {
    if (await campaignAbove(file)) return parentOf(file);
  }
  return undefined;
}

async function campaignAbove(file: vscode.Uri): Promise<vscode.Uri | undefined> {
  if (!file.path.startsWith("/")) return undefined;
  for (let folder = parentOf(file); ; folder = parentOf(folder)) {
    const campaign = vscode.Uri.joinPath(folder, CAMPAIGN);
    if (await exists(campaign)) return campaign;
    if (parentOf(folder).path === folder.path) return undefined;
  }
}

async function unusedName(folder: vscode.Uri): Promise<vscode.Uri> {
  for (let number = 1; ; number++) {
    const file = vscode.Uri.joinPath(folder, `encounter-${String(number)}.enc`);
    const isOpen = vscode.workspace.textDocuments.some(({ uri }) => uri.path === file.path);
    if (!isOpen && !(await exists(file))) return file.with({ scheme: "untitled" });
  }
}

function parentOf(file: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(file.scheme === "untitled" ? file.with({ scheme: "file" }) : file, "..");
}

async function exists(file: vscode.Uri): Promise<boolean> {
  try {
    await vscode.workspace.fs.stat(file);
    return true;
  } catch {
    return false;
  }
}
