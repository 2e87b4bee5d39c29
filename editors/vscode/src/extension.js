"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { documentSelector, serverCommand } = require("./launch");

let client;
let outputChannel;
// Restarts take turns: two servers at once would both register the command that adds an entry.
let restarting = Promise.resolve();

async function start() {
  const server = serverCommand(vscode.workspace.getConfiguration("citegist"));
  client = new LanguageClient("citegist", "citegist", server, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${server.command}". Install citegist, or set citegist.path to it.`);
  }
}

async function stop() {
  if (client?.isRunning()) {
    // A server that does not stop in time is killed by the client, which is all that is wanted.
    await client.stop().catch(() => {});
  }
}

function restart() {
  restarting = restarting.then(stop).then(start);
  return restarting;
}

function activate(context) {
  outputChannel = vscode.window.createOutputChannel("citegist");
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("citegist.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("citegist") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate: stop };
