// The stage as one SVG: charts from Plotly, and the words, boxes and pictures around them.

const SVG = "http://www.w3.org/2000/svg";
const FONT = "'Source Sans', 'Source Sans 3', 'Segoe UI', Helvetica, Arial, sans-serif";

/** @param {Element} parent @param {string} tag @param {Record<string, unknown>} attributes */
function add(parent, tag, attributes) {
  const node = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** Any CSS colour as rgba(), which slide programs read. @param {string} color */
function rgba(color) {
  const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { fillStyle: color });
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return alpha ? `rgba(${red},${green},${blue},${(alpha / 255).toFixed(2)})` : "none";
}

/** @param {Element} svg @param {CSSStyleDeclaration} style @param {DOMRect} box */
function drawBox(svg, style, { x, y, width, height }) {
  const fill = rgba(style.backgroundColor);
  const corners = [...style.clipPath.matchAll(/([\d.]+)(?:%|px) ([\d.]+)(?:%|px)/g)];
  if (corners.length) {
    add(svg, "polygon", { fill, points: corners.map(([, u, v]) => `${x + (u * width) / 100},${y + (v * height) / 100}`).join(" ") });
    return;
  }
  const [top, bottom, left] = ["Top", "Bottom", "Left"].map((side) => parseFloat(style[`border${side}Width`]));
  const stroke = left && top ? rgba(style.borderTopColor) : "none";
  const rx = style.borderTopLeftRadius.endsWith("%") ? width / 2 : parseFloat(style.borderTopLeftRadius);
  if (fill !== "none" || stroke !== "none") add(svg, "rect", { x, y, width, height, rx, fill, stroke, "stroke-width": top });
  for (const [size, side, at] of left ? [] : [[top, "Top", y], [bottom, "Bottom", y + height]]) {
    const dashes = { dashed: "5 3", dotted: "2 2" }[style[`border${side}Style`]] ?? "none";
    if (size) add(svg, "line", { x1: x, x2: x + width, y1: at, y2: at, stroke: rgba(style[`border${side}Color`]), "stroke-width": size, "stroke-dasharray": dashes });
  }
}

/** One text element per line on screen. @param {Element} svg @param {Text} node */
function drawText(svg, node) {
  const style = getComputedStyle(node.parentElement);
  const lines = [];
  for (const word of node.data.matchAll(/\S+/g)) {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    const box = range.getBoundingClientRect();
    if (lines.at(-1)?.box.y === box.y) Object.assign(lines.at(-1), { text: `${lines.at(-1).text} ${word[0]}`, right: box.right });
    else lines.push({ box, text: word[0], right: box.right });
  }
  const font = { "font-family": style.fontFamily.includes("KaTeX") ? "'Times New Roman', serif" : FONT, "font-size": style.fontSize, "font-weight": style.fontWeight, "font-style": style.fontStyle };
  for (const { box, text, right } of lines) {
    // Another machine's font is fitted to the same width, so nothing runs into its neighbour.
    const fit = { textLength: right - box.x, lengthAdjust: "spacingAndGlyphs" };
    add(svg, "text", { x: box.x, y: box.y + 0.73 * box.height, fill: rgba(style.color), ...font, ...fit }).textContent = text;
  }
}

/** @param {Element} svg @param {Node} node */
async function draw(svg, node) {
  if (node instanceof Text) return drawText(svg, node);
  if (!node.checkVisibility() || node.matches("svg, .canvas button")) return;
  const box = node.getBoundingClientRect();
  const place = { x: box.x, y: box.y, width: box.width, height: box.height };
  if (node.matches(".plot")) {
    const address = await Plotly.toImage(node, { format: "svg", width: node.layout.width, height: node.layout.height });
    const source = decodeURIComponent(address.slice(address.indexOf(",") + 1));
    const chart = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    add(svg, "g", { transform: `translate(${box.x},${box.y})` }).append(chart);
    for (const text of chart.querySelectorAll("text")) text.style.fontFamily = FONT;
  } else if (node.matches("img, canvas")) {
    add(svg, "image", { ...place, href: node.src ?? node.toDataURL(), style: "image-rendering:pixelated" });
  } else {
    const style = getComputedStyle(node);
    drawBox(svg, style, box);
    if (style.overflowY !== "visible" && (node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)) {
      // A nested svg clips what has been scrolled out of sight.
      svg = add(svg, "svg", { ...place, viewBox: Object.values(place).join(" ") });
    }
    if (node.matches("input")) add(svg, "text", { x: box.x + box.width / 2, y: box.y + 0.7 * box.height, "text-anchor": "middle", "font-family": FONT, fill: rgba(style.color) }).textContent = node.value;
    for (const child of node.childNodes) await draw(svg, child);
  }
}

/** @param {HTMLElement} stage @param {string} paper the background @returns {Promise<Blob>} */
export async function toSvg(stage, paper) {
  const { x, y, width, height } = stage.getBoundingClientRect();
  const svg = add(document.createDocumentFragment(), "svg", { viewBox: `${x} ${y} ${width} ${height}`, width, height });
  add(svg, "rect", { x, y, width, height, fill: paper });
  await draw(svg, stage);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** Three times the size on screen, which is sharp on a slide. @param {Blob} svg @returns {Promise<Blob>} */
export async function toPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
