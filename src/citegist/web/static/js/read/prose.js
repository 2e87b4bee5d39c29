// A paper with no PDF, as text.

import { h } from "../dom.js";
import { fullNames, titleOf } from "../works.js";

export function plainText(paper, openMarker) {
  const citations = Map.groupBy(
    paper.citations.filter(({ reference, start, end }) => reference != null && end > start),
    ({ section, sentence }) => `${section} ${sentence}`,
  );

  function withMarkers(text, cited = []) {
    // Offsets count code points, which a string's own indexes do not.
    const letters = [...text];
    const pieces = [];
    let done = 0;
    for (const [start, same] of [...Map.groupBy(cited, (each) => each.start)].sort(([a], [b]) => a - b)) {
      if (start < done) continue;
      const references = same.map(({ reference }) => reference);
      const onclick = (event) => {
        event.preventDefault();
        event.stopPropagation();
        openMarker(references, event.target);
      };
      const selector = same.some((each) => each.paper) ? "a.marker.held" : "a.marker";
      const marker = h(selector, { href: "#", role: "button", onclick }, letters.slice(start, same[0].end).join(""));
      pieces.push(letters.slice(done, start).join(""), marker);
      done = same[0].end;
    }
    return [pieces, letters.slice(done).join("")];
  }

  const spans = paper.sections.map(({ sentences }, section) =>
    sentences.map((text, at) => h("span", null, withMarkers(text, citations.get(`${section} ${at}`)))),
  );
  const sections = paper.sections.map(({ heading, level, paragraph_starts: given = [] }, section) => {
    const starts = [...new Set([0, ...given])];
    const paragraphs = starts.map((start, at) =>
      spans[section].slice(start, starts[at + 1]).map((span) => [span, " "]),
    );
    return [
      heading && h(level > 1 ? "h3" : "h2", null, heading),
      paragraphs.map((each) => each.length > 0 && h("p", null, each)),
    ];
  });
  const abstract = paper.abstract.length > 0 && [h("h2", null, "Abstract"), h("p", null, paper.abstract.join(" "))];
  const element = h(
    "article.prose",
    null,
    h("h1", null, titleOf(paper)),
    h("p.muted", null, fullNames(paper, 30)),
    abstract,
    sections,
    !abstract && !sections.length && h("p.muted", null, "The library has only this paper’s entry."),
  );

  const clear = (name) => element.querySelectorAll(`.${name}`).forEach((span) => span.classList.remove(name));
  return {
    element,
    mark(sentences, choose) {
      element.querySelectorAll(".chosen").forEach((span) => (span.onclick = null));
      clear("chosen");
      for (const sentence of sentences) {
        const span = spans[sentence.section][sentence.sentence];
        span.classList.add("chosen");
        span.onclick = () => choose(sentence);
      }
    },
    point({ section, sentence }) {
      clear("pointed");
      spans[section][sentence].classList.add("pointed");
      spans[section][sentence].scrollIntoView({ block: "center" });
    },
  };
}
