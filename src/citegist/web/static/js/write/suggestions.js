// The papers suggested for the cursor's place.

import { h } from "../dom.js";
import { byline, dotted, missingWork, paperLink, quotation } from "../works.js";

function chance(probability) {
  const percent = Math.round(100 * probability);
  const title = "The chance that this is a paper to cite here";
  return h("span.chance", { title, style: { "--share": `${percent}%` } }, percent ? `${percent}%` : "<1%");
}

/** `citing` has `insert(work)` and `copy(work)`. */
export function suggestionCard(work, citing, quotes = Infinity) {
  return h(
    "li.suggestion",
    null,
    h("div.lead", null, h("h3.title", null, paperLink(work)), work.probability != null && chance(work.probability)),
    h("p.muted", null, dotted(byline(work), work.is_cited && "already cited")),
    work.evidence.slice(0, quotes).map((quote) => quotation(quote, quote.paper)),
    h(
      "div.row",
      null,
      h("button.insert", { onclick: () => citing.insert(work) }, "Insert"),
      h("button.quiet", { onclick: () => citing.copy(work) }, "Copy"),
      h("code.muted", null, work.key),
    ),
  );
}

export function suggestionList({ fits, context, suggestions, outside, unread }, citing) {
  if (!suggestions.length)
    return h("p.hint", null, "Your library is empty. Drop PDFs here, and suggestions come from them.");
  // Every other citation reaches the server's query as "[1]".
  const used = context.join(" ").replaceAll("[1]", "[…]");
  const cards = suggestions.map((work, rank) => suggestionCard(work, citing, fits && rank === 0 ? 2 : 1));
  const lacking =
    outside.length > 0 &&
    h(
      "section",
      null,
      h("h2", null, "Not in your library"),
      h(
        "ol.cards",
        null,
        outside.map((work) => h("li.lacking", null, missingWork(work))),
      ),
    );
  const nearest = [
    h("p.notice", null, "Nothing in your library fits this place well. These come nearest."),
    h("ol.cards", null, cards),
  ];
  return [
    unread.length > 0 &&
      h("p.notice", null, `${unread.join(", and ")}. Open it too, and the draft’s own keys are used.`),
    used && h("section.context", null, h("h2", null, "Context used"), h("p.serif", null, used)),
    fits ? [h("ol.cards", null, cards), lacking] : [lacking, nearest],
  ];
}
