"use strict";

const os = require("node:os");
const path = require("node:path");

// VS Code asks only the best-matching group of providers. This form ties with LaTeX Workshop's, so both are asked.
const documentSelector = ["latex", "tex", "bibtex", "markdown", "quarto", "rmd", "typst"].map((language) => ({
  scheme: "file",
  language,
}));

/** The command line for the user's settings. No shell reads it, so "~" is expanded here. */
function serverCommand({ path: program, library, appendTo }) {
  const args = ["lsp", ...(library ? ["--library", library] : []), ...(appendTo ? ["--append-to", appendTo] : [])];
  const command = program || "citegist";
  return { command: /^~[\\/]/.test(command) ? path.join(os.homedir(), command.slice(2)) : command, args };
}

module.exports = { documentSelector, serverCommand };
