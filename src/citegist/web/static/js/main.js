// The frame: which view is shown, the theme, the keys and the library's state.
// A view is `(root, parameters, signal)`; the signal aborts when the user leaves it.

import { blank, fill, h, problem } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { graphView } from "./graph/view.js";
import { libraryView } from "./library.js";
import { recall, remember } from "./memory.js";
import { readView } from "./read/view.js";
import { activity, addFiles, changes, poll, status } from "./status.js";
import { counted } from "./works.js";
import { writeView } from "./write/view.js";

const VIEWS = { library: libraryView, read: readView, write: writeView, graph: graphView };
const main = document.getElementById("view");
const tabs = [...document.querySelectorAll(".bar nav a")];
let leaving, current;

async function show() {
  const [path, query] = location.hash.slice(2).split("?");
  current = Object.hasOwn(VIEWS, path) ? path : "library";
  leaving?.abort();
  leaving = new AbortController();
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === current ? "page" : null;
  document.title = `${tabs.find((tab) => tab.ariaCurrent).textContent} · citegist`;
  const root = h(`div.view.${current}`);
  fill(main, root).focus();
  try {
    await VIEWS[current](root, Object.fromEntries(new URLSearchParams(query)), leaving.signal);
  } catch (error) {
    fill(root, blank("That did not work", problem(error), h("button", { onclick: show }, "Try again")));
  }
}

function showState() {
  const state = document.getElementById("state");
  state.classList.toggle("problem", status.isLost);
  state.classList.toggle("working", Boolean(activity()));
  fill(state, status.isLost ? "Not connected" : activity() || counted(status.papers, "paper"));
}

function useTheme(theme) {
  document.documentElement.dataset.theme = theme;
  remember("theme", theme);
}

document.getElementById("theme").addEventListener("click", () => {
  const [system, other] = matchMedia("(prefers-color-scheme: dark)").matches ? ["dark", "light"] : ["light", "dark"];
  useTheme((document.documentElement.dataset.theme || system) === system ? other : "");
});

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=range])");
  const tab = event.altKey && !event.ctrlKey && tabs[event.code.match(/^Digit([1-4])$/)?.[1] - 1];
  // On a Mac, Option and a digit types a character such as "#".
  if (tab && !(isTyping && !/\d/.test(event.key))) tab.click();
  else if (event.key !== "/" || isTyping) return;
  else if (current === "library") main.querySelector("input[type=search]")?.select();
  else tabs[0].click();
  event.preventDefault();
});

acceptDrops(
  () => (current === "write" ? "Drop a draft to open it, or PDFs to add them" : "Drop to add to your library"),
  (files) => {
    if (current === "write" && !files.every((file) => /\.pdf$/i.test(file.name))) {
      return main.firstChild.dispatchEvent(new CustomEvent("files", { detail: files }));
    }
    addFiles(files);
    if (current !== "write") location.hash = "#/library";
  },
);

useTheme(recall("theme", ""));
changes.addEventListener("status", showState);
addEventListener("hashchange", show);
poll();
show();
