"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { middleware } = require("./display");
const { documentSelector, serverCommand } = require("./launch");

let client;
let outputChannel;
// Restarts take turns: two servers at once would both register the command that adds an entry.
let restarting = Promise.resolve();

async function start() {
  const server = serverCommand(vscode.workspace.getConfiguration("citegist"));
  client = new LanguageClient("citegist", "citegist", server, { documentSelector, middleware, outputChannel });
  try {
    await client.start();
  } catch {
    // Not awaited: the restart that mends the fault must not wait until the message is closed.
    explainFailure(server.command);
  }
}

/** An error with no button fades after seconds, and would leave only the client's "couldn't create connection". */
async function explainFailure(command) {
  const message = `Cannot start "${command}". Install citegist, or set citegist.path to it.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    // Over SSH, in WSL or in a browser, the setting is only on the remote machine's tab.
    const open = vscode.env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
    await vscode.commands.executeCommand(open, { query: "citegist.path" });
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
