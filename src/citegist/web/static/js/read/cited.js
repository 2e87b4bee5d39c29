// The card that a citation marker opens: the cited paper and its summary.

import { get, route } from "../api.js";
import { fill, h, problem } from "../dom.js";
import { byline, doiLink, dotted, titleOf } from "../works.js";

const SENTENCES = 2;
const MARGIN = 10;

export function showCited(root, references, marker) {
  const card = h(
    "div.cited",
    { popover: "auto", role: "dialog", "aria-label": "Cited works", tabindex: -1 },
    references.map(entry),
  );
  root.append(card);
  card.addEventListener("toggle", (event) => event.newState === "closed" && card.remove());
  card.showPopover();
  const { left, top, bottom } = marker.getBoundingClientRect();
  const isBelow = innerHeight - bottom > top;
  Object.assign(card.style, {
    left: `${Math.max(MARGIN, Math.min(left - 40, innerWidth - card.offsetWidth - MARGIN))}px`,
    [isBelow ? "top" : "bottom"]: `${(isBelow ? bottom : innerHeight - top) + 6}px`,
    maxHeight: `${(isBelow ? innerHeight - bottom : top) - 2 * MARGIN}px`,
  });
  card.focus();
}

function entry(reference) {
  const title = h("h3.title", null, titleOf(reference));
  if (!reference.paper) {
    return h(
      "section",
      null,
      title,
      h("p.muted", null, dotted(byline(reference), "Not in your library")),
      doiLink(reference),
    );
  }
  const gist = h("div.serif", null, h("p.muted", null, "Summarizing…"));
  get("summary", { id: reference.paper, sentences: SENTENCES }).then(
    (summary) => {
      const texts = [
        summary.sentences.map(({ text }) => text),
        summary.abstract,
        summary.cited_for.map(({ text }) => text),
      ];
      fill(title, summary.title ?? titleOf(reference));
      fill(
        gist,
        texts
          .find((some) => some.length)
          ?.slice(0, SENTENCES)
          .map((text) => h("p", null, text)),
      );
    },
    (error) => fill(gist, problem(error)),
  );
  const read = h("a.button.primary", { href: route("read", { id: reference.paper }) }, "Read");
  return h("section", null, title, h("p.muted", null, byline(reference)), gist, read);
}
