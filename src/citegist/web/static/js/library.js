// The list of papers, and what is coming in.

import { get, latest, request, route } from "./api.js";
import { blank, confirmed, filePicker, fill, h, menu, problem, toast } from "./dom.js";
import { activity, addFiles, changes, poll, status } from "./status.js";
import { counted, dotted, fullNames, paperLink, titleOf } from "./works.js";

const PAGE = 50;
const MOST_MATCHES = 500;
const ORDERS = { added: "Last added", year: "Newest", cited: "Most cited", title: "Title", author: "First author" };

// These outlast the view, so that coming back from a paper finds the list as it was.
const asked = { search: "", sort: "", start: 0 };
const dismissed = new Set();
let scrolled = 0;

export function libraryView(root, parameters, signal) {
  const [imports, results, sorting] = [h("div.imports"), h("div.results"), h("span")];
  const search = h("input", {
    type: "search",
    value: asked.search,
    "aria-label": "Search",
    placeholder: "Search titles, authors and text",
  });
  const tools = h("div.tools", null, search, sorting, filePicker("Add papers", null, addFiles));
  fill(root, h("div.column", null, tools, imports, results));

  const load = latest(
    () => get("papers", { ...asked, count: PAGE }),
    show,
    (error) => fill(results, problem(error)),
  );

  function ask(change, delay) {
    Object.assign(asked, { start: 0 }, change);
    scrolled = 0;
    load(delay);
  }

  function showOrders() {
    const { added, ...rest } = ORDERS;
    const orders = asked.search.trim() ? { "": "Best match", ...ORDERS } : { "": added, ...rest };
    fill(
      sorting,
      menu("Sort by", orders, asked.sort, (sort) => ask({ sort })),
    );
  }

  function show({ total, papers }) {
    if (!papers.length && asked.start) return ask({ start: Math.max(0, asked.start - PAGE) });
    tools.hidden = !total && !asked.search;
    if (tools.hidden) return fill(results, welcome());
    if (!total) return fill(results, blank("Nothing matches", h("p", null, "Try other words, an author or a year.")));
    const focused = results.contains(document.activeElement) && document.activeElement.dataset.focus;
    fill(results, h("ol.papers", null, papers.map(row)), pager(total, papers.length, ask));
    if (focused) results.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    root.scrollTop = scrolled;
  }

  search.addEventListener("input", () => {
    ask({ search: search.value }, 150);
    showOrders();
  });
  root.addEventListener("scroll", () => (scrolled = root.scrollTop));
  root.addEventListener("keydown", (event) => {
    const stops = [search, ...results.querySelectorAll(".title a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  changes.addEventListener("revision", () => load(), { signal });
  changes.addEventListener("status", () => showImports(imports), { signal });
  showOrders();
  showImports(imports);
  search.focus();
  load();
}

function row(paper) {
  const link = paperLink(paper);
  link.dataset.focus = paper.id;
  const facts = h("p.muted", null, dotted(fullNames(paper, 4), paper.year, paper.venue) || paper.id);
  return h(
    "li",
    null,
    h("div.what", null, h("h2.title", null, link), facts),
    h(
      "div.actions",
      null,
      h("a.button.quiet", { href: route("graph", { id: paper.id }) }, "Graph"),
      h("button.quiet", { "aria-label": `Remove ${titleOf(paper)}`, onclick: () => remove(paper) }, "Remove"),
    ),
    h(
      "div.tags",
      null,
      h(paper.has_body ? "span.tag.full" : "span.tag", null, paper.has_body ? "Full text" : "Entry only"),
      paper.cited_by > 0 && h("span.muted", null, `Cited by ${paper.cited_by.toLocaleString("en")}`),
    ),
  );
}

async function remove(paper) {
  if (
    !(await confirmed(
      "Remove this paper?",
      `“${titleOf(paper)}” leaves the library. Its files are not touched.`,
      "Remove",
    ))
  )
    return;
  await request("paper", { id: paper.id }, { method: "DELETE" }).then(poll, (error) => toast(error.message));
}

function pager(total, shown, ask) {
  const { start } = asked;
  const turn = (text, to, disabled) =>
    h("button", { disabled, "data-focus": text, onclick: () => ask({ start: to }) }, text);
  const all = asked.search.trim() && total === MOST_MATCHES ? `the best ${total} matches` : counted(total, "paper");
  const range = total > PAGE ? `${(start + 1).toLocaleString("en")}–${(start + shown).toLocaleString("en")} of ` : "";
  return h(
    "div.pager",
    null,
    h("span.muted", { role: "status" }, range + all),
    total > PAGE && [turn("Previous", start - PAGE, start === 0), turn("Next", start + PAGE, start + shown >= total)],
  );
}

function showImports(element) {
  const named = [...status.refused, ...status.failures.map(({ file, cause }) => `${file}: ${cause}`)];
  const failures = named.filter((failure) => !dismissed.has(failure));
  // Drawing it again at every poll would take the focus and the scroll position away.
  const state = JSON.stringify([activity(), failures]);
  if (element.dataset.state === state) return;
  element.dataset.state = state;
  const dismiss = () => {
    failures.forEach((failure) => dismissed.add(failure));
    showImports(element);
  };
  fill(
    element,
    activity() &&
      h(
        "div.notice",
        null,
        h("strong", null, activity()),
        h("progress", { "aria-label": "Import", value: status.progress?.done || null, max: status.progress?.total }),
      ),
    failures.length > 0 &&
      h(
        "div.notice.failures",
        { role: "alert" },
        h(
          "div.row",
          null,
          h("strong", null, "Not everything could be read"),
          h("button.quiet", { onclick: dismiss }, "Dismiss"),
        ),
        h(
          "ul",
          null,
          failures.map((failure) => h("li", null, failure)),
        ),
      ),
  );
}

function welcome() {
  return h(
    "div.welcome",
    null,
    blank(
      "Your library is empty",
      h("p", null, "Drop PDFs, a folder, or a .bib or RIS export anywhere on this page. Nothing leaves your computer."),
      filePicker("Choose files", null, addFiles),
      h(
        "p.muted",
        null,
        "To follow a folder or Zotero as it changes, run ",
        h("code", null, "citegist add FOLDER"),
        " once.",
      ),
    ),
  );
}
