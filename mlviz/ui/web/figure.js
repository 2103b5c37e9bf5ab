// From what Python sends to what Plotly takes: arrays, theme colours, sizes and inert text.

const ARRAYS = { f4: Float32Array, f8: Float64Array, i4: Int32Array };
const SIZES = new Set(["size", "width", "l", "r", "t", "b", "standoff", "ticklen"]);
const SIZED = new Set(["marker", "line", "font", "textfont", "tickfont", "margin", "title"]);

/**
 * An entry of the pool: a picture's address, a typed array, or rows of them.
 * @param {Record<string, [string, string, number[]]>} pool @param {{$: string}} reference
 */
export function unpack(pool, reference) {
  const [kind, base64, shape] = pool[reference.$];
  if (kind === "png") return `data:image/png;base64,${base64}`;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const flat = new ARRAYS[kind](bytes.buffer);
  if (shape.length < 2) return flat;
  return Array.from({ length: shape[0] }, (_, row) => flat.subarray(row * shape[1], (row + 1) * shape[1]));
}

/** Plotly renders some HTML, and names may come from a user's file. @param {string} text */
const inert = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("\n", "<br>");

/**
 * @param {object} chart
 * @param {{pool: object, look: {colors: Record<string, string>, scale: number, font: string}}} context
 * @returns {{data: object[], layout: object}}
 */
export function toFigure(chart, { pool, look }) {
  const convert = (value, key, parent) => {
    const scaled = look.scale !== 1 && SIZES.has(key) && SIZED.has(parent);
    if (typeof value === "number") return scaled ? value * look.scale : value;
    if (typeof value === "string") return look.colors[value] ?? inert(value);
    if (value === null || typeof value !== "object") return value;
    // Plotly removes an empty label's element, and does not bring it back when the label fills again.
    if (Array.isArray(value) && key === "text") return value.map((label) => convert(label === "" ? " " : label, key, parent));
    if (Array.isArray(value)) return value.map((item) => convert(item, key, parent));
    if (value.$) return scaled ? unpack(pool, value).map((size) => size * look.scale) : unpack(pool, value);
    const result = {};
    for (const name in value) result[name] = convert(value[name], name, key);
    return result;
  };
  const color = (name) => look.colors[`var(--${name})`];
  const layout = {
    font: { family: look.font, size: 12.5 * look.scale, color: color("ink") },
    hoverlabel: { bgcolor: color("paper"), bordercolor: color("faint"), font: { color: color("ink") } },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    ...convert(chart.layout),
  };
  return { data: convert(chart.data), layout };
}
