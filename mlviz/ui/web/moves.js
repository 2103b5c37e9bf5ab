// The short way to redraw. In most drags only some marks move and the field changes; `Plotly.react`
// would lay out the axes and restyle every point again, which takes three times as long.

const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const MOVABLE = ["x", "y", "text", "hovertext", "meta"];

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const only = (object, keep) => Object.fromEntries(Object.entries(object).filter(([name]) => keep(name)));

/** All of a chart but its marks' places and its fields' pixels. @param {object} chart */
export function skeleton({ data, layout }) {
  return [
    data.map((trace) => only(trace, (name) => !MOVABLE.includes(name))),
    { ...layout, images: layout.images.map((image) => only(image, (name) => name !== "source")) },
  ];
}

/** @param {HTMLElement} plot */
const fieldsOf = (plot) => plot.querySelectorAll(".imagelayer image");

/** Also needed after a full redraw, since Plotly skips a picture that it believes is on show. @param {HTMLElement} plot */
export function showFields(plot) {
  const fields = fieldsOf(plot);
  if (fields.length !== plot.layout.images?.length) return;
  fields.forEach((field, i) => {
    const { source } = plot.layout.images[i];
    if (field.href.baseVal !== source) field.href.baseVal = source;
  });
}

/** Plotly gathers the traces that it moves next to each other, which would put some above the points. @param {HTMLElement} plot */
export function keepStacking(plot) {
  plot.on("plotly_transitioning", () => {
    const before = [...plot.querySelectorAll(".scatterlayer > .trace")];
    queueMicrotask(() => before.reduceRight((next, node) => {
      if (node.parentNode === next.parentNode && node.nextSibling !== next) next.before(node);
      return node;
    }));
  });
}

/**
 * Bring a plot from one chart to another with the same skeleton.
 * @param {HTMLElement} plot @param {object} from @param {object} to
 * @param {(chart: object) => {data: object[], layout: object}} convert
 * @returns {boolean} false if it takes a full redraw
 */
export function moveMarks(plot, from, to, convert) {
  const traces = to.data.flatMap((trace, i) => (same(trace, from.data[i]) ? [] : [i]));
  if (!traces.length && same(from.layout, to.layout)) return true;
  const fields = fieldsOf(plot);
  const steady = to.layout.xaxis?.range && to.layout.yaxis?.range && fields.length === to.layout.images.length;
  // Only a full redraw hides or shows a trace that has no points, or fills up to another.
  const movable = ({ type, fill, x }, i) => type === "scatter" && !fill?.startsWith("tonext") && x.length && plot.data[traces[i]].x.length;
  const { data, layout } = convert({ data: traces.map((i) => to.data[i]), layout: { images: to.layout.images } });
  if (!steady || !data.every(movable)) return false;

  layout.images.forEach(({ source }, i) => (plot.layout.images[i].source = source));
  showFields(plot);
  data.forEach((trace, i) => Object.assign(plot.data[traces[i]], only(trace, (name) => MOVABLE.includes(name))));
  // Asked to move only hidden traces, Plotly removes all the others.
  const shown = traces.filter((i) => to.data[i].visible !== false);
  // A newer move interrupts this one, which Plotly reports as a rejection.
  if (shown.length) Plotly.animate(plot, { data: shown.map(() => ({})), traces: shown }, AT_ONCE).catch(() => {});
  return true;
}
