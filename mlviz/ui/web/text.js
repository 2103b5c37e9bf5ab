// Readout text: $TeX$, **bold** and [[k]] class markers, as `figures/words.py` writes them.
import { el } from "./dom.js";

let katex;
let output = "html";
/** The classes' colours and markers, as Python sends them. */
export const palette = { colors: [], symbols: [] };

/** @param {object} library @param {"html" | "mathml"} [kind] MathML needs no fonts, for offline files */
export function useKatex(library, kind = "html") {
  katex = library;
  output = kind;
}

/** @param {string} source @param {boolean} [display] @returns {HTMLElement} */
export function formula(source, display = false) {
  const node = el("span", output === "html" ? { role: "math", ariaLabel: source } : {});
  katex.render(display ? `\\displaystyle ${source}` : source, node, { output, throwOnError: false, strict: false });
  // Streamlit's KaTeX script prefixes class names that its KaTeX styles know without the prefix.
  for (const part of node.querySelectorAll(".katex-html [class*=katex-]")) {
    part.classList.add(...[...part.classList].map((name) => name.replace("katex-", "")));
  }
  // A class's colour, drawn towards the ink until it can be read as text.
  for (const part of node.querySelectorAll("[style*=color]")) {
    if (part.style.color) part.style.color = `color-mix(in srgb, ${part.style.color} 52%, var(--ink))`;
  }
  return node;
}

/** @param {string} symbol a Plotly marker @param {string} color @returns {HTMLElement} */
export function marker(symbol, color) {
  const node = el(`span.marker.${symbol.replace("-open", ".open")}`, { ariaHidden: "true" });
  node.style.color = color;
  return node;
}

/** @param {number} k */
export function classMarker(k) {
  const index = k % palette.colors.length;
  return marker(palette.symbols[index], palette.colors[index]);
}

const JOINER = "\u2060"; // no line break between a marker and its name, or a formula and its full stop
const TOKEN = /\\([\\$*[])|\$((?:\\.|[^$\\])+)\$|(\*\*)|\[\[(\d+)\]\]|([^\\$*[]+|.)/gs;

/** @param {string} text @returns {HTMLElement} */
export function words(text) {
  const root = el("span");
  let into = root;
  for (const [, escaped, tex, bold, k, rest] of text.matchAll(TOKEN)) {
    if (bold) into = into === root ? root.appendChild(el("strong")) : root;
    else if (tex || k) into.append(tex ? formula(tex) : classMarker(Number(k)), JOINER);
    else into.append(escaped ?? rest);
  }
  return root;
}
