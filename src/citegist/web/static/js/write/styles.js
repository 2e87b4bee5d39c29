// The ways to write a citation, and where one goes in the text.

import { family, people, titleOf } from "../works.js";

const year = (work) => work.year ?? "n.d.";
const pandocKey = (key) => (/^\w+([:./-]\w+)*$/.test(key) ? `@${key}` : `@{${key}}`);

// `within` matches the text before the cursor when that is in or just after a citation, which then grows by `joined`.
export const STYLES = {
  latex: {
    name: "LaTeX",
    write: ({ key }, text) => `\\${text.match(/\\(citep|parencite|autocite)\b/)?.[1] ?? "cite"}{${key}}`,
    within: /\\\w*cite\w*\*?(?:\[[^\]]*\])*\{[^{}\n]*\}?$/,
    closer: "}",
    joined: ({ key }, before) => (/[{,]\s*$/.test(before) ? key : `,${key}`),
  },
  pandoc: {
    name: "Pandoc",
    write: ({ key }) => `[${pandocKey(key)}]`,
    within: /\[[^[\]\n]*@[^[\]\n]*\]?$/,
    closer: "]",
    joined: ({ key }, before) => (before.endsWith("@") ? pandocKey(key).slice(1) : `; ${pandocKey(key)}`),
  },
  typst: { name: "Typst", write: ({ key }) => `@${key}` },
  text: { name: "Author and year", write: (work) => `(${people(work) || titleOf(work)}, ${year(work)})` },
  doi: { name: "DOI", write: ({ doi }) => doi && `https://doi.org/${doi}` },
  endnote: { name: "EndNote", write: (work) => `{${family(work.authors[0] ?? "")}, ${year(work)}}` },
};

export function styleFor(name) {
  return [
    [/\.docx$/i, "text"],
    [/\.(tex|ltx|latex)$/i, "latex"],
    [/\.typ$/i, "typst"],
    [/\.\w*(md|markdown)$/i, "pandoc"],
  ].find(([ending]) => ending.test(name))?.[1];
}

/** `{at, text}`: into the citation at the cursor, or else after the word and before a full stop. */
export function insertion(style, work, text, cursor) {
  const before = text.slice(Math.max(0, cursor - 1000), cursor);
  if (style.within?.test(before)) {
    const rest = text.slice(cursor, cursor + 1000).match(/^[^\n{}[\]]*[}\]]/)?.[0];
    const end = before.endsWith(style.closer)
      ? cursor - 1
      : rest?.endsWith(style.closer)
        ? cursor + rest.length - 1
        : null;
    const at = end ?? cursor;
    return { at, text: style.joined(work, text.slice(0, at)) + (end === null ? style.closer : "") };
  }
  const stop = before.match(/\S([.!?]\s*)$/)?.[1];
  const restOfWord = /\p{L}$/u.test(before) ? text.slice(cursor, cursor + 50).match(/^\p{L}*/u)[0] : "";
  const at = stop ? cursor - stop.length : cursor + restOfWord.length;
  if (stop && style.within?.test(text.slice(Math.max(0, at - 1000), at))) return insertion(style, work, text, at);
  const [lead, trail] = [/[^\s~(]/.test(text[at - 1] ?? "") ? " " : "", /[\p{L}\d]/u.test(text[at] ?? "") ? " " : ""];
  return { at, text: lead + style.write(work, text) + trail };
}
