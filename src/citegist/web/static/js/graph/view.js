// The map of the library or of one paper's neighbourhood, beside the chosen paper.

import { get, route } from "../api.js";
import { blank, fill, h } from "../dom.js";
import { changes, status } from "../status.js";
import { byline, counted, dotted, fullNames, missingWork, paperLink, titleOf } from "../works.js";
import { draw, graphOf } from "./drawing.js";

const FOOT = 18;

export async function graphView(root, { id }, signal) {
  const [canvas, heading, detail] = [
    h("div.canvas"),
    h("div.row.heading"),
    h("aside.side", { "aria-label": "Chosen paper" }),
  ];
  let graph, drawing, chosen, drawnWidth;

  function choose(node) {
    chosen = node;
    drawing.light(node, node);
    fill(detail, node ? describe(node, graph) : guide(graph, choose));
  }

  function redraw() {
    const open = (node) =>
      node.isMissing ? detail.querySelector("button").focus() : (location.hash = route("read", { id: node.work.id }));
    drawnWidth = canvas.clientWidth;
    drawing = draw(graph, drawnWidth, canvas.clientHeight - FOOT, {
      choose,
      open,
      hover: (node) => drawing.light(node ?? chosen, chosen),
    });
    fill(canvas, drawing.element);
    choose(chosen);
  }

  async function load() {
    graph = graphOf(await get("map", { id }));
    if (!graph.byId.size) {
      return fill(
        root,
        blank("Nothing to map yet", h("p", null, "Drop PDFs on this page, and their citations appear here.")),
      );
    }
    const centre = graph.byId.get(id);
    const shown =
      !id && status.papers > graph.byId.size
        ? `The ${graph.byId.size} best connected of ${counted(status.papers, "paper")}`
        : counted(graph.byId.size, "paper");
    fill(
      heading,
      h("h1", null, centre ? `Around ${byline(centre.work)}` : "Your library"),
      h("span.muted", null, shown),
      id && h("a.button", { href: route("graph") }, "Whole library"),
    );
    if (!canvas.isConnected) fill(root, h("div.map", null, heading, canvas), detail);
    chosen = graph.byId.get(chosen?.work.id) ?? centre;
    redraw();
  }

  fill(root, h("p.blank.muted.working", null, "Drawing the map"));
  await load();
  if (signal.aborted) return;
  const sizing = new ResizeObserver(
    () => canvas.isConnected && canvas.clientWidth !== drawnWidth && requestAnimationFrame(redraw),
  );
  sizing.observe(canvas);
  signal.addEventListener("abort", () => sizing.disconnect());
  canvas.addEventListener("click", (event) => event.target.closest(".node") || choose(null));
  root.addEventListener("keydown", (event) => event.key === "Escape" && drawing && choose(null));
  // If the map cannot be made again, as when its centre was removed, the old one is better than none.
  changes.addEventListener("revision", () => load().catch(() => {}), { signal });
}

const listed = (selector, title, items) =>
  items.length > 0 && h("section", null, h(selector, null, title), h("ul.works", null, items));

function describe(node, { links, byId }) {
  const { work } = node;
  if (node.isMissing) {
    const papers = new Map([...byId].map(([id, each]) => [id, each.work]));
    return h("header", null, h("span.tag", null, "Not in your library"), missingWork(work, papers));
  }
  const item = (other) =>
    h(
      "li",
      null,
      other.isMissing ? titleOf(other.work) : paperLink(other.work),
      " ",
      h("span.muted", null, other.label),
    );
  return [
    h(
      "header",
      null,
      h("h2.title", null, titleOf(work)),
      h("p.muted", null, dotted(fullNames(work, 5), work.year)),
      h(
        "div.row",
        null,
        h("a.button.primary", { href: route("read", { id: work.id }) }, "Read"),
        h("a.button", { href: route("graph", { id: work.id }) }, "Neighbourhood"),
      ),
    ),
    listed(
      "h2.key.cited-by",
      "Cited by, on this map",
      links.filter(([, to]) => to === node).map(([from]) => item(from)),
    ),
    listed(
      "h2.key.cites",
      "Cites, on this map",
      links.filter(([from]) => from === node).map(([, to]) => item(to)),
    ),
  ];
}

function guide({ bands }, choose) {
  const lacking = bands.flatMap((band) => band.nodes).filter((node) => node.isMissing);
  const item = (node) =>
    h(
      "li",
      null,
      h("button.text", { onclick: () => choose(node) }, titleOf(node.work)),
      h("p.muted", null, dotted(node.label, `cited by ${node.work.cited_by.length}`)),
    );
  return [
    h(
      "header",
      null,
      h("h2", null, "Reading the map"),
      h(
        "p.muted",
        null,
        "Years run from left to right, each band is a subject, and a larger dot is cited more. Click a paper for its links. Double-click to read it.",
      ),
    ),
    listed("h2", "Worth adding", lacking.sort((a, b) => b.work.cited_by.length - a.work.cited_by.length).map(item)),
  ];
}
