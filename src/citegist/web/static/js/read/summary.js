// The summary's controls and its sentences, each with why it was chosen.

import { get, latest, request } from "../api.js";
import { download, copy, fill, h, menu, problem, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { counted, dotted } from "../works.js";

const METHODS = { gist: "Gist", gss: "GSS (slower)", mus: "MUS (slower)", "mus-paper": "MUS as printed" };

/** `sheets` is what shows the paper: it can `mark` sentences and `point` at one. */
export function summaryPanel(paper, sheets) {
  const asked = { words: 150, method: "gist", ...recall("summary") };
  const list = h("ol.summary", { "aria-busy": "true" });
  const length = h("output.muted", null, counted(asked.words, "word"));
  const slider = h("input", {
    type: "range",
    min: 50,
    max: 600,
    step: 25,
    value: asked.words,
    "aria-label": "Length in words",
  });
  let shown = [];

  const load = latest(
    () => get("summary", { id: paper.id, ...asked }),
    ({ sentences }) => show(sentences),
    (error) => show([], error),
  );

  function show(sentences, error) {
    shown = sentences;
    list.ariaBusy = "false";
    const items = sentences.map((sentence) => item(sentence, () => choose(sentence)));
    const choose = (sentence, isOnPage) => {
      items.forEach((each, at) => (each.ariaCurrent = sentences[at] === sentence ? "true" : null));
      if (isOnPage) items[sentences.indexOf(sentence)].scrollIntoView({ block: "nearest" });
      else sheets.point(sentence);
    };
    fill(list, items.length ? items : h("li", null, problem(error ?? "No sentence is that short. Allow more words.")));
    sheets.mark(sentences, (sentence) => choose(sentence, true));
  }

  function ask(change, delay) {
    remember("summary", Object.assign(asked, change));
    list.ariaBusy = "true";
    fill(length, counted(asked.words, "word"));
    load(delay);
  }

  async function savePdf() {
    try {
      const response = await request("highlighted", { id: paper.id, ...asked });
      download(`${paper.id}-highlighted.pdf`, await response.blob());
    } catch (error) {
      toast(error.message);
    }
  }

  slider.addEventListener("input", () => ask({ words: slider.valueAsNumber }, 120));
  load();
  return h(
    "section",
    null,
    h(
      "div.row.heading",
      null,
      h("h2", null, "Summary"),
      h("button.quiet", { onclick: () => copy(shown.map(({ text }) => text).join(" "), "the summary") }, "Copy"),
      paper.pdf?.sizes.length > 0 && h("button.quiet", { onclick: savePdf }, "Save highlighted PDF"),
    ),
    h(
      "div.row.controls",
      null,
      slider,
      length,
      menu("Method", METHODS, asked.method, (method) => ask({ method })),
    ),
    list,
  );
}

function item(sentence, choose) {
  const { text, chapter, heading, page, reasons, weighed_in: works } = sentence;
  const why = [reasons.join("; "), works.length > 0 && `cited works that weighed in: ${works.join(", ")}`]
    .filter(Boolean)
    .join("; ");
  const place = h("span", null, dotted(chapter, heading, page && `p. ${page}`));
  return h(
    "li",
    null,
    h("button.sentence", { onclick: choose }, text),
    why
      ? h(
          "details",
          null,
          h("summary.place", null, place, h("span.ask", null, "Why?")),
          h("p.why", null, `${why[0].toUpperCase()}${why.slice(1)}.`),
        )
      : h("p.place", null, place),
  );
}
