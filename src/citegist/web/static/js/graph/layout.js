// Where each paper goes: years across, a band for each community, and rows so that no two labels meet.

const ROW = 26;
const BAND_HEAD = 34;
const BAND_FOOT = 8;
const LABEL_GAP = 16;
const LEFT = 28;
const AXIS = 30;
const LEAST_STEP = 26;
// A long stretch with no papers counts as this many years, so that one classic does not squeeze the rest.
const LONGEST_GAP = 2;

/** Gives each node of each band its `x` and `y`, and each band its `top` and `height`. Nodes have `year` and `width`. */
export function layOut(bands, room) {
  const nodes = bands.flatMap((band) => band.nodes);
  const years = [...new Set(nodes.map((node) => node.year))].sort((a, b) => (a ?? 0) - (b ?? 0));
  const steps = new Map();
  years.forEach((year, at) => steps.set(year, at ? steps.get(years[at - 1]) + Math.min(year - years[at - 1], LONGEST_GAP) : 0));
  const stepOf = (node) => steps.get(node.year);
  const fitting = Math.min(...nodes.map((node) => (room - LEFT - LABEL_GAP - node.width) / Math.max(stepOf(node), 1)));
  const step = Math.max(fitting, LEAST_STEP);

  let top = AXIS;
  for (const band of bands) {
    const ends = [];
    for (const node of band.nodes.sort((a, b) => stepOf(a) - stepOf(b) || b.radius - a.radius)) {
      node.x = LEFT + step * stepOf(node);
      const free = ends.findIndex((end) => end + LABEL_GAP <= node.x);
      const row = free < 0 ? ends.length : free;
      ends[row] = node.x + node.width;
      node.y = top + BAND_HEAD + (row + 0.5) * ROW;
    }
    Object.assign(band, { top, height: BAND_HEAD + ends.length * ROW + BAND_FOOT });
    top += band.height;
  }
  const width = Math.max(room, ...nodes.map((node) => node.x + node.width + LABEL_GAP));
  return { width: Math.floor(width), height: top, ticks: ticks(years, (year) => LEFT + step * steps.get(year)) };
}

function ticks(years, place) {
  const kept = [];
  for (const year of years.toReversed()) {
    if (!kept.length || kept.at(-1).x - place(year) >= 40) kept.push({ text: `${year ?? "n.d."}`, x: place(year) });
  }
  return kept;
}
