// One paper: its pages or its text, beside its summary.

import { get, route } from "../api.js";
import { blank, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { changes } from "../status.js";
import { doiLink, dotted, fullNames, paperLink, quotation, titleOf } from "../works.js";
import { showCited } from "./cited.js";
import { pdfPages } from "./pages.js";
import { plainText } from "./prose.js";
import { summaryPanel } from "./summary.js";

// How far each paper was scrolled, for coming back from one that it cites.
const scrolled = new Map();

export async function readView(root, { id, find, page, as }, signal) {
  const paper = id ? await get("paper", { id }) : await lastRead();
  if (signal.aborted) return;
  if (!paper)
    return fill(
      root,
      blank(
        "Nothing is open",
        h("p", null, "Choose a paper in your ", h("a", { href: route("library") }, "library"), "."),
      ),
    );
  remember("reading", paper.id);
  document.title = `${titleOf(paper)} · citegist`;

  const openMarker = (references, anchor) =>
    showCited(
      root,
      references.map((at) => paper.references[at]),
      anchor,
    );
  const hasPages = paper.pdf?.sizes.length > 0;
  const showsPages = hasPages && as !== "text";
  const sheets = (showsPages ? pdfPages : plainText)(paper, openMarker, signal);
  const scroller = h("div.sheets", { tabindex: 0, role: "region", "aria-label": "The paper" }, sheets.element);
  const hasBody = paper.sections.some((section) => section.sentences.length);
  const wanted = find && placeOf(paper, find);
  const abstract = abstractOf(paper, wanted ? null : find);
  const side = h(
    "aside.side",
    { "aria-label": "Summary" },
    h(
      "header",
      null,
      h("h1.title", null, titleOf(paper)),
      h("p.muted", null, dotted(fullNames(paper, 6), paper.year, paper.venue)),
      h(
        "div.row",
        null,
        h("a.button", { href: route("graph", { id: paper.id }) }, "Neighbourhood"),
        hasPages &&
          h(
            "a.button",
            { href: route("read", { id: paper.id, as: showsPages ? "text" : null }) },
            showsPages ? "As text" : "As pages",
          ),
        doiLink(paper),
      ),
    ),
    paper.pdf?.error && h("p.notice", null, paper.pdf.error),
    hasBody
      ? summaryPanel(paper, sheets)
      : h("p.notice", null, "The library has no full text of this paper. Drop its PDF here to get a summary."),
    citedFor(paper),
    showsPages && abstract,
    references(paper),
  );
  fill(root, side, scroller);

  if (wanted) sheets.point(wanted);
  else if (showsPages && abstract.open) abstract.scrollIntoView({ block: "center" });
  else if (page) sheets.turnTo?.(Number(page));
  else scroller.scrollTop = scrolled.get(paper.id) ?? 0;
  scroller.addEventListener("scroll", () => scrolled.set(paper.id, scroller.scrollTop));
  if (!hasBody) {
    // Its PDF may be on the way in.
    changes.addEventListener("revision", () => dispatchEvent(new Event("hashchange")), { signal });
  }
}

async function lastRead() {
  const id = recall("reading");
  return id ? get("paper", { id }).catch(() => null) : null;
}

function placeOf(paper, start) {
  for (const [section, { sentences }] of paper.sections.entries()) {
    const sentence = sentences.findIndex((text) => text.startsWith(start));
    if (sentence >= 0) return { section, sentence };
  }
}

const folded = (title, count, open, ...content) =>
  h("details", { open }, h("summary", null, h("h2", null, title), count && h("span.count", null, `${count}`)), content);

function abstractOf(paper, find) {
  const isSought = (text) => Boolean(find) && text.startsWith(find);
  const sentences = paper.abstract.map((text) => [isSought(text) ? h("mark.pointed", null, text) : text, " "]);
  return sentences.length > 0 && folded("Abstract", 0, paper.abstract.some(isSought), h("p.serif", null, sentences));
}

function citedFor({ cited_by: citers, cited_for: quotes }) {
  const papers = new Map(citers.map((paper) => [paper.id, paper]));
  const quoted = new Set(quotes.map((quote) => quote.from));
  const silent = citers.filter((paper) => !quoted.has(paper.id));
  return (
    citers.length > 0 &&
    folded(
      quotes.length ? "Cited for" : "Cited by",
      citers.length,
      true,
      quotes.map((quote) => quotation(quote, papers.get(quote.from))),
      h(
        "ul.works",
        null,
        silent.map((paper) => h("li", null, paperLink(paper), " ", h("span.muted", null, `${paper.year ?? ""}`))),
      ),
    )
  );
}

function references({ references: entries }) {
  const worded = (entry) =>
    entry.text || dotted(fullNames(entry, 4), entry.title, entry.year) || entry.key || entry.paper;
  const item = (entry) => h("li", null, entry.paper ? paperLink({ id: entry.paper }, worded(entry)) : worded(entry));
  return entries.length > 0 && folded("References", entries.length, false, h("ul.works", null, entries.map(item)));
}
