"use strict";

const assert = require("node:assert/strict");
const Module = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const manifest = require("../package.json");
const { documentSelector, serverCommand } = require("../src/launch");

/** Activates the extension against stand-ins for VS Code and its language client. */
async function activated(t, settings, env = {}) {
  const seen = { events: [], errors: [], commands: {}, executed: [] };
  class LanguageClient {
    constructor(_id, _name, server, options) {
      seen.middleware = options.middleware;
      this.line = [server.command, ...server.args].join(" ");
    }
    async start() {
      if (this.line.startsWith("absent")) throw new Error("ENOENT");
      this.running = true;
      seen.events.push(this.line);
    }
    async stop() {
      seen.events.push("stop");
    }
    isRunning() {
      return this.running;
    }
  }
  const vscode = {
    env,
    commands: {
      registerCommand: (name, run) => (seen.commands[name] = run),
      executeCommand: (...command) => seen.executed.push(command),
    },
    window: {
      createOutputChannel() {},
      showErrorMessage(message, button) {
        seen.errors.push(message);
        return new Promise((resolve) => (seen.pressButton = () => resolve(button)));
      },
    },
    workspace: { getConfiguration: () => settings, onDidChangeConfiguration: (run) => (seen.configure = run) },
  };
  const standIns = { vscode, "vscode-languageclient/node": { LanguageClient } };
  const load = Module._load;
  t.mock.method(Module, "_load", (name, ...rest) => standIns[name] ?? load(name, ...rest));
  delete require.cache[require.resolve("../src/extension")];
  await require("../src/extension").activate({ subscriptions: [] });
  return seen;
}

test("settings become the server's options", () => {
  assert.deepEqual(serverCommand({}), { command: "citegist", args: ["lsp"] });
  assert.deepEqual(serverCommand({ path: "~/bin/citegist", library: "my papers", appendTo: "extra.bib" }), {
    command: path.join(os.homedir(), "bin", "citegist"),
    args: ["lsp", "--library", "my papers", "--append-to", "extra.bib"],
  });
});

test("every language of a draft wakes the extension, with a selector in LaTeX Workshop's form", () => {
  const languages = [...manifest.activationEvents.map((event) => event.replace("onLanguage:", "")), "bibtex"];
  assert.deepEqual(new Set(documentSelector), new Set(languages.map((language) => ({ scheme: "file", language }))));
});

test("a change of its settings restarts the server, and no other change does", async (t) => {
  const settings = {};
  const seen = await activated(t, settings);
  settings.library = "other";
  await seen.configure({ affectsConfiguration: () => false });
  await seen.configure({ affectsConfiguration: (section) => section === "citegist" });
  assert.deepEqual(seen.events, ["citegist lsp", "stop", "citegist lsp --library other"]);
});

test("a missing program is explained, and a restart recovers", async (t) => {
  const settings = { path: "absent" };
  const seen = await activated(t, settings);
  assert.deepEqual(seen.errors, ['Cannot start "absent". Install citegist, or set citegist.path to it.']);
  settings.path = "citegist";
  await seen.commands[manifest.contributes.commands[0].command]();
  assert.deepEqual(seen.events, ["citegist lsp"]);
});

for (const [remoteName, open] of [
  [undefined, "workbench.action.openSettings"],
  ["wsl", "workbench.action.openRemoteSettings"],
]) {
  test(`the explanation's button opens the setting for ${remoteName ?? "this machine"}`, async (t) => {
    const seen = await activated(t, { path: "absent" }, { remoteName });
    assert.deepEqual(seen.executed, []);
    seen.pressButton();
    await new Promise(setImmediate);
    assert.deepEqual(seen.executed, [[open, { query: "citegist.path" }]]);
  });
}

test("a hover can wrap between words, and its markup stays escaped", async (t) => {
  const { provideHover } = (await activated(t, {})).middleware;
  const shown = (hover) => provideHover({}, {}, {}, async () => hover);
  assert.deepEqual(await shown({ contents: [{ value: "Trees&nbsp;cool&nbsp;\\[3\\]\\(x\\)" }] }), {
    contents: [{ value: "Trees cool \\[3\\]\\(x\\)" }],
  });
  assert.equal(await shown(null), null);
});

test("the pane beside the menu begins with the documentation", async (t) => {
  const { provideCompletionItem } = (await activated(t, {})).middleware;
  const shown = (list) => provideCompletionItem({}, {}, {}, {}, async () => list);
  const item = { label: "lee2020", detail: "Lee 2020: Roofs", documentation: "Roofs" };
  assert.deepEqual(await shown({ isIncomplete: true, items: [{ ...item }] }), {
    isIncomplete: true,
    items: [{ ...item, detail: undefined }],
  });
  assert.equal(await shown(undefined), undefined);
});
