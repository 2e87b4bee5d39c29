// A PDF's pages as pictures, fetched as they come near, with marks laid over them.

import { address, get } from "../api.js";
import { fill, h } from "../dom.js";

// Pictures come in a few widths, so that the browser's cache serves after a small resize.
const WIDTH_STEP = 200;
const WIDEST = 3000;

export function pdfPages(paper, openMarker, signal) {
  const { sizes, version } = paper.pdf;
  const pages = sizes.map(([width, height], at) => {
    const layers = { picture: h("img", { alt: "" }), marks: h("div"), pointer: h("div"), markers: h("div") };
    const style = { "aspect-ratio": `${width} / ${height}` };
    const element = h("div.page", { style, role: "group", "aria-label": `Page ${at + 1}` }, Object.values(layers));
    return { element, number: at + 1, isNear: false, width: 0, ...layers };
  });

  function lay(layer, selector, [number, left, bottom, right, top], attributes) {
    if (!pages[number - 1]) return null;
    const [width, height] = sizes[number - 1];
    const share = (part, whole) => `${(100 * part) / whole}%`;
    const style = {
      left: share(left, width),
      bottom: share(bottom, height),
      width: share(right - left, width),
      height: share(top - bottom, height),
    };
    return pages[number - 1][layer].appendChild(h(selector, { style, ...attributes }));
  }

  async function draw(page) {
    const wanted = Math.min(
      WIDEST,
      Math.ceil((page.element.clientWidth * Math.max(devicePixelRatio, 1.5)) / WIDTH_STEP) * WIDTH_STEP,
    );
    if (!page.isNear || wanted <= page.width) return;
    const isFirst = !page.width;
    page.width = wanted;
    page.picture.src = address("page", { id: paper.id, number: page.number, width: wanted, version });
    try {
      await page.picture.decode();
    } catch {
      // Decoding is also cut short by a wider picture, which is no failure.
      if (page.width === wanted) page.picture.alt = `Page ${page.number} could not be drawn.`;
    }
    if (!isFirst || signal.aborted) return;
    const { markers } = await get("markers", { id: paper.id, page: page.number }).catch(() => ({ markers: [] }));
    for (const { text, references, boxes } of markers) {
      const selector = references.some((at) => paper.references[at]?.paper) ? "button.marker.held" : "button.marker";
      const onclick = (event) => openMarker(references, event.target);
      boxes.forEach((box, at) =>
        lay("markers", selector, box, { onclick, "aria-label": `Citation ${text}`, tabindex: at ? -1 : 0 }),
      );
    }
  }

  const element = h(
    "div.pages",
    null,
    pages.map((page) => page.element),
  );
  const byElement = new Map(pages.map((page) => [page.element, page]));
  let timer;
  // Pages that fly past in a fast scroll are not worth drawing.
  const drawSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => pages.forEach(draw), 60);
  };
  const sizing = new ResizeObserver(drawSoon);
  let nearing;
  requestAnimationFrame(() => {
    if (signal.aborted) return;
    const note = (entries) =>
      drawSoon(entries.forEach((entry) => (byElement.get(entry.target).isNear = entry.isIntersecting)));
    nearing = new IntersectionObserver(note, { root: element.parentElement, rootMargin: "80% 0px" });
    pages.forEach((page) => nearing.observe(page.element));
    sizing.observe(element);
  });
  signal.addEventListener("abort", () => [sizing, nearing].forEach((observer) => observer?.disconnect()));

  const boxesOf = ({ section, sentence }) => paper.sections[section].boxes?.[sentence] ?? [];
  return {
    element,
    mark(sentences, choose) {
      pages.forEach((page) => fill(page.marks));
      for (const sentence of sentences) {
        for (const box of boxesOf(sentence)) lay("marks", "mark", box, { onclick: () => choose(sentence) });
      }
    },
    point(place) {
      pages.forEach((page) => fill(page.pointer));
      const [first] = boxesOf(place).map((box) => lay("pointer", "mark.pointed", box));
      first?.scrollIntoView({ block: "center" });
    },
    turnTo: (number) => pages[number - 1]?.element.scrollIntoView(),
  };
}
