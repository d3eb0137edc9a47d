// A user's own extension, which hooks on the events as the README says.

const { appendFileSync } = require("node:fs");
const { homedir } = require("node:os");
const { join } = require("node:path");
const vscode = require("vscode");

exports.activate = (context) => {
  const file = join(homedir(), "heard.jsonl");
  const enc = vscode.extensions.getExtension("enc.enc").exports;
  context.subscriptions.push(enc.onEvents((heard) => appendFileSync(file, `${JSON.stringify(heard)}\n`)));
  appendFileSync(file, ""); // Tells the test that it is listening.
};
