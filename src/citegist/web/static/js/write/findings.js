// What `check` found in the draft, and the draft's own abstract.

import { copy, h } from "../dom.js";
import { counted, dotted } from "../works.js";
import { suggestionCard } from "./suggestions.js";

const KINDS = {
  "unknown-key": "Unknown keys",
  "needs-citation": "May need a citation",
  "uncited-paper": "Close to your draft, but not cited",
};

/** Where a finding's sentence or key is in the source, whose markup and line breaks the finding's text lacks. */
export function spanOf({ kind, line, text }, source) {
  const lineStart = source.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const find = (words, from) => {
    const found = new RegExp(words.join("[^\\p{L}\\d]+"), "u").exec(source.slice(from, from + 5000));
    return found && [from + found.index, from + found.index + found[0].length];
  };
  // The user may have edited the text since it was checked.
  const moved = source.indexOf(text, lineStart) < 0 ? source.indexOf(text) : source.indexOf(text, lineStart);
  if (moved >= 0) return [moved, moved + text.length];
  const words = kind === "unknown-key" ? [] : (text.match(/[\p{L}\d]+/gu) ?? []);
  const start = (words.length && find(words.slice(0, 3), lineStart)?.[0]) || lineStart;
  return [start, (words.length && find(words.slice(-2), start)?.[1]) || start];
}

export function findingList(findings, citing, visit) {
  if (!findings.length)
    return h("p.hint", null, "Nothing to report: no unknown key, and no sentence that clearly needs a citation.");
  const item = (finding) => {
    const here = { ...citing, insert: (work) => citing.insert(work, visit(finding)) };
    const offered = finding.fits && finding.kind !== "unknown-key" ? finding.suggestions.slice(0, 1) : [];
    return h(
      "li.finding",
      null,
      h("button.sentence", { onclick: () => visit(finding) }, finding.text),
      h("p.place", null, dotted(finding.file, `line ${finding.line}`, finding.heading)),
      finding.advice &&
        h("p.muted", null, finding.advice.replace(/`citegist export.*/, "“Entries” above downloads its entry.")),
      offered.length > 0 &&
        h(
          "ol.cards",
          null,
          offered.map((work) => suggestionCard(work, here, 0)),
        ),
    );
  };
  return Object.entries(KINDS).map(([kind, title]) => {
    const own = findings.filter((finding) => finding.kind === kind);
    return (
      own.length > 0 &&
      h(
        "section",
        null,
        h("h2", null, title, h("span.count", null, `${own.length}`)),
        h("ol.findings", null, own.map(item)),
      )
    );
  });
}

export function draftedAbstract({ sentences }) {
  const text = sentences.map((sentence) => sentence.text).join(" ");
  if (!text) return h("p.hint", null, "The draft is too short to take an abstract from.");
  return h(
    "section.abstract",
    null,
    h(
      "div.row.heading",
      null,
      h("h2", null, `In your own sentences · ${counted(text.split(/\s+/).length, "word")}`),
      h("button", { onclick: () => copy(text, "the abstract") }, "Copy"),
    ),
    h("p.serif", null, text),
  );
}
