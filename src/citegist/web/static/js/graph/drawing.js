// The map as SVG.

import { svg } from "../dom.js";
import { family, titleOf } from "../works.js";
import { layOut } from "./layout.js";

const ruler = document.createElement("canvas").getContext("2d");
const LONGEST_LABEL = 18;
const FAINT_FROM_LINKS = 60;

function labelOf(work) {
  const name = work.authors.length ? family(work.authors[0]) : titleOf(work);
  return `${name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name} ${work.year ?? ""}`.trim();
}

/** Bands of nodes, and links between nodes with the citing one first. */
export function graphOf({ communities, links, missing }) {
  ruler.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  const papers = communities.flatMap((community) => community.papers);
  const most = Math.max(4, ...papers.map((paper) => paper.cited_by), ...missing.map((work) => work.cited_by.length));
  const node = (work, citers) => {
    const [label, radius] = [labelOf(work), 3.5 + 6 * Math.sqrt(citers / most)];
    return { work, label, radius, year: work.year, width: radius + 5 + ruler.measureText(label).width };
  };
  const bands = communities.map(({ words, papers: own }, at) => ({
    name: words.join(" · ") || (communities.length > 1 ? "Other papers" : "Your papers"),
    tone: words.length ? `tone-${at}` : "tone-rest",
    nodes: own.map((paper) => node(paper, paper.cited_by)),
  }));
  const byId = new Map(bands.flatMap((band) => band.nodes).map((each) => [each.work.id, each]));
  const lacking = missing.map((work) => ({ ...node(work, work.cited_by.length), isMissing: true }));
  if (lacking.length) bands.push({ name: "Cited, but not in your library", tone: "lacking", nodes: lacking });
  const toLacking = lacking.flatMap((each) =>
    each.work.cited_by.filter((id) => byId.has(id)).map((id) => [byId.get(id), each]),
  );
  return { bands, byId, links: [...links.map((ids) => ids.map((id) => byId.get(id))), ...toLacking] };
}

/** Returns the picture, and a function that lights up one node with its links. */
export function draw({ bands, links }, room, tallness, { choose, open, hover }) {
  const { width, height, ticks } = layOut(bands, room, tallness);
  const curves = links.map(([from, to]) => {
    // Links leave a dot upwards or downwards, so that they do not strike through the labels of its row.
    const [out, into] = from.y === to.y ? [-20, -20] : [(to.y - from.y) / 2, (from.y - to.y) / 2];
    const d = `M${from.x} ${from.y}C${from.x} ${from.y + out} ${to.x} ${to.y + into} ${to.x} ${to.y}`;
    return svg("path", { d, class: to.isMissing ? "link to-lacking" : "link" });
  });
  const nodes = bands.flatMap((band) => band.nodes);

  function drawNode(node) {
    const onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step) nodes[nodes.indexOf(node) + step]?.element.focus();
      else if (event.key === "Enter") open(node);
      else return;
      event.preventDefault();
    };
    const events = {
      onkeydown,
      onfocus: () => choose(node),
      onclick: () => choose(node),
      ondblclick: () => open(node),
      onpointerenter: () => hover(node),
      onpointerleave: () => hover(null),
    };
    const attributes = {
      class: "node",
      transform: `translate(${node.x} ${node.y})`,
      tabindex: node === nodes[0] ? 0 : -1,
      role: "button",
    };
    node.element = svg(
      "g",
      { ...attributes, ...events },
      svg("title", null, titleOf(node.work)),
      svg("rect", { x: -node.radius - 4, y: -12, width: node.width + node.radius + 10, height: 24, rx: 12 }),
      svg("circle", { r: node.radius }),
      svg("text", { x: node.radius + 5, y: 4 }, node.label),
    );
    return node.element;
  }

  const element = svg(
    "svg",
    {
      width,
      height,
      class: links.length > FAINT_FROM_LINKS ? "dense" : "",
      role: "group",
      "aria-label": "Citation map",
    },
    bands.map((band) =>
      svg("rect", { class: `band ${band.tone}`, y: band.top + 3, width, height: band.height - 6, rx: 8 }),
    ),
    ticks.map(({ text, x }) => [
      svg("line", { class: "rule", x1: x, x2: x, y1: 6, y2: height - 3 }),
      svg("text", { class: "year", x: x + 6, y: 18 }, text),
    ]),
    curves,
    bands.map((band) =>
      svg(
        "g",
        { class: band.tone },
        svg("text", { class: "name", x: 18, y: band.top + 24 }, band.name),
        band.nodes.map(drawNode),
      ),
    ),
  );

  function light(lit, chosen) {
    const near = new Set([lit, ...links.filter((link) => link.includes(lit)).flat()]);
    element.classList.toggle("lit", Boolean(lit));
    curves.forEach((curve, at) => {
      curve.classList.toggle("cites", links[at][0] === lit);
      curve.classList.toggle("cited-by", links[at][1] === lit);
    });
    for (const node of nodes) {
      node.element.classList.toggle("near", near.has(node));
      node.element.classList.toggle("chosen", node === chosen);
    }
  }
  return { element, light };
}
