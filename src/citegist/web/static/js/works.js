// How papers and quotations are worded, everywhere.

import { route } from "./api.js";
import { copy, h } from "./dom.js";

export const family = (author) => author.split(",")[0].trim();
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const titleOf = (work) => work.title || work.text || work.id || "Untitled";
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function people(work) {
  const names = (work.authors ?? []).map(family);
  return names.length > 2 ? `${names[0]} et al.` : names.join(" and ");
}

export const byline = (work) => (people(work) ? `${people(work)} ${work.year ?? ""}`.trim() : (work.id ?? ""));

export function fullNames(work, most) {
  const names = (work.authors ?? []).map((author) => author.split(",").reverse().join(" ").trim());
  return names.length > most
    ? `${names.slice(0, most - 1).join(", ")} and ${names.length - most + 1} more`
    : names.join(", ");
}

export const paperLink = (paper, text = titleOf(paper)) => h("a", { href: route("read", { id: paper.id }) }, text);

/** A sentence, with a link to its place in the paper that it is from. */
export function quotation(quote, source) {
  const href = route("read", { id: quote.from, find: quote.text.slice(0, 200), page: quote.page });
  const origin = [source ? byline(source) : quote.from, quote.page && `p. ${quote.page}`].filter(Boolean).join(", ");
  return h("blockquote", null, h("span", null, quote.text), " ", h("a.origin", { href }, origin));
}

export function doiLink(work) {
  const href = `https://doi.org/${encodeURIComponent(work.doi).replaceAll("%2F", "/")}`;
  return work.doi && h("a.button", { href, target: "_blank", rel: "noreferrer" }, "DOI ↗");
}

/** A work that library papers cite and the library lacks. */
export function missingWork(work, papers = new Map()) {
  return [
    h("h3.title", null, titleOf(work)),
    h("p.muted", null, dotted(byline(work), `cited by ${work.cited_by.length} of your papers`)),
    work.quotes.map((quote) => quotation(quote, papers.get(quote.from))),
    h(
      "div.row",
      null,
      h("button", { onclick: () => copy(work.bibtex, "its BibTeX entry") }, "Copy BibTeX"),
      doiLink(work),
    ),
  ];
}
