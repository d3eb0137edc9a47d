// Finds the enc program, and says what to do when it is not there.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

import { inform, warn } from "./notifications";

export interface Program {
  command: string;
  bundled: boolean;
  /** Never the open folder: a relative `enc.path` would find a program that came with it. */
  cwd: string;
}

export function findProgram(context: vscode.ExtensionContext): Program {
  const cwd = homedir();
  const command = (vscode.workspace.getConfiguration("enc").get<string | null>("path") ?? "")
    .trim()
    .replace(/^"(.*)"$/, "$1") // Windows adds quotes on "Copy as path".
    .replace(/^~(?=[/\\])/, () => cwd);
  if (command) return { command, bundled: false, cwd };
  const file = process.platform === "win32" ? "server/enc.exe" : "server/enc";
  return { command: context.asAbsolutePath(file), bundled: true, cwd };
}

/** It goes last, so that a copy which the user has installed still comes first. */
export function putOnPath(context: vscode.ExtensionContext): void {
  const [{ command }, variables] = [findProgram(context), context.environmentVariableCollection];
  variables.clear();
  variables.description = "Adds the enc program";
  // A login shell may set PATH anew, so it is also added once the shell has started.
  const options = { applyAtProcessCreation: true, applyAtShellIntegration: true };
  if (isAbsolute(command)) variables.append("PATH", delimiter + dirname(command), options);
}

/** Gives what it prints, or nothing if it fails. Its remarks are shown. */
export function run(
  { command, cwd }: Program,
  words: string[],
  folder?: string,
): Promise<string | undefined> {
  // Only a program with a full path may start in the user's folder, for the reason given at `cwd`.
  const program = /[/\\]/.test(command) ? resolve(cwd, command) : command;
  const isSafe = isAbsolute(program) || process.platform !== "win32";
  const options = { cwd: isSafe ? (folder ?? cwd) : cwd, maxBuffer: Infinity };
  return new Promise((done) => {
    execFile(program, words, options, (error, stdout, stderr) => {
      if (error) warn(stderr.trim() || `enc could not do that: ${error.message}`);
      else if (stderr.trim()) void inform(stderr.trim());
      // An import that could not read everything still prints the rest.
      done(error && !stdout ? undefined : stdout);
    });
  });
}

/** A message for the user, or nothing if the program runs and is enc. */
export async function problemWith(program: Program, log: vscode.OutputChannel): Promise<string | undefined> {
  const fault = await faultOf(program, log);
  if (fault === undefined) return undefined;
  return program.bundled
    ? `The enc program that comes with this extension ${fault}. Install the extension again, from the .vsix ` +
        "file for your kind of computer, or name another copy in the setting enc.path."
    : `The enc program at ${program.command} ${fault}. Correct the setting enc.path, or empty it to use ` +
        "the copy that comes with this extension.";
}

async function faultOf({ command, cwd }: Program, log: vscode.OutputChannel): Promise<string | undefined> {
  try {
    // Generous, since a virus scanner may hold up a new program's first run.
    const { stdout } = await promisify(execFile)(command, ["--version"], { cwd, timeout: 30_000 });
    log.appendLine(`${command}: ${stdout.trim()}`);
    return /^enc \d/.test(stdout) ? undefined : "is some other program";
  } catch (error) {
    log.appendLine(String(error));
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? "is missing" : "cannot be run";
  }
}

export async function showProblem(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open the Setting")) {
    // Over WSL or SSH, a machine's settings are on a page of their own.
    const page = vscode.env.remoteName ? "openRemoteSettings" : "openSettings";
    await vscode.commands.executeCommand(`workbench.action.${page}`, { query: "@id:enc.path" });
  }
}
