// Where each paper goes: years across, a band for each community, and rows so that no two labels meet.

const LEAST_ROW = 25;
const MOST_ROW = 72;
const BAND_HEAD = 34;
const BAND_FOOT = 9;
const LABEL_GAP = 18;
const LEFT = 10;
const INSET = 14;
const AXIS = 24;
const YEAR_LABEL = 44;

/** Gives each node its `x` and `y`, and each band its `top` and `height`. Nodes have `year`, `radius` and `width`. */
export function layOut(bands, room, tallness) {
  const nodes = bands.flatMap((band) => band.nodes);
  const columns = yearColumns(nodes, room);
  for (const band of bands) {
    const ends = [];
    for (const node of band.nodes.sort((a, b) => (a.year ?? 0) - (b.year ?? 0) || b.radius - a.radius)) {
      const { left, right } = columns.get(node.year);
      const first = left + INSET;
      // A busy year is wide enough for several papers side by side.
      const last = Math.max(first, Math.min(right - INSET, room - node.width - INSET));
      const free = ends.findIndex((end) => end + LABEL_GAP <= last);
      const row = free < 0 ? ends.length : free;
      node.x = Math.max(first, (ends[row] ?? 0) + LABEL_GAP);
      node.row = row;
      ends[row] = node.x + node.width;
    }
    band.rows = ends.length;
  }
  // A small map spreads out to fill the window, and a large one scrolls.
  const spare = tallness - AXIS - bands.length * (BAND_HEAD + BAND_FOOT);
  const pitch = Math.max(
    LEAST_ROW,
    Math.min(MOST_ROW, Math.floor(spare / bands.reduce((sum, band) => sum + band.rows, 0))),
  );
  let top = AXIS;
  for (const band of bands) {
    for (const node of band.nodes) node.y = top + BAND_HEAD + (node.row + 0.5) * pitch;
    Object.assign(band, { top, height: BAND_HEAD + band.rows * pitch + BAND_FOOT });
    top += band.height;
  }
  return { width: room, height: top, ticks: ticks(columns) };
}

/** The more papers a year has, the wider it is, and a year with none takes no room. */
function yearColumns(nodes, room) {
  const years = [...Map.groupBy(nodes, (node) => node.year)].sort(([a], [b]) => (a ?? 0) - (b ?? 0));
  let total = 0;
  const shares = years.map(([year, own]) => ({ year, own, start: total, end: (total += own.length ** 0.8) }));
  const fitting = shares.map(({ own, start }) => {
    const label = Math.max(...own.map((node) => node.width));
    return start ? (room - LEFT - 2 * INSET - label) / start : Infinity;
  });
  const scale = Math.min((room - LEFT) / total, ...fitting);
  return new Map(
    shares.map(({ year, start, end }) => [year, { left: LEFT + scale * start, right: LEFT + scale * end }]),
  );
}

function ticks(columns) {
  const kept = [];
  for (const [year, { left }] of [...columns].reverse()) {
    if (!kept.length || kept.at(-1).x - left >= YEAR_LABEL) kept.push({ text: `${year ?? "n.d."}`, x: left });
  }
  return kept;
}
