// Small helpers for building elements. Text only ever enters the page as text nodes.

/**
 * @param {string} tag with classes, as in "div.note.bad"
 * @param {Record<string, unknown>} [properties]
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElement}
 */
export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = Object.assign(document.createElement(name), properties);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.filter(Boolean));
  return node;
}

export const STYLES = ["instrument.css", "blocks.css", "presenter.css"];

const ICONS = {
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  add: "M12 5v14M5 12h14",
  erase: "M8 20h12M8 20l-4.5-4.5L14 5l6 6-9 9M9 10l6 6",
  zoom: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L20 20",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-4",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
};

/** @param {keyof ICONS} name @returns {SVGElement} */
export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.appendChild(make("path")).setAttribute("d", ICONS[name]);
  return svg;
}

/** @param {keyof ICONS} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  return el("button.quiet", { ariaLabel: label, title: label, onclick }, icon(name));
}

const signatures = new WeakMap();

/**
 * Whether `content` differs from the last that was shown in this node.
 * @param {object} node @param {unknown} content
 */
export function changed(node, content) {
  const signature = JSON.stringify(content);
  if (signatures.get(node) === signature) return false;
  signatures.set(node, signature);
  return true;
}

const FOCUSABLE = "button, input, select";

/**
 * Replace a node's children, leaving the keyboard's focus where it was.
 * @param {HTMLElement} node @param {(Node | string | false | undefined)[]} children
 */
export function refill(node, children) {
  const focused = node.contains(document.activeElement)
    ? [...node.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement)
    : -1;
  node.replaceChildren(...children.filter(Boolean));
  if (focused >= 0) node.querySelectorAll(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}

/** A typed number, with either decimal mark; NaN for none, and for 1,000, which could be either. @param {string} text */
export function typedNumber(text) {
  const tidy = text.trim().replace("−", "-");
  return !tidy || /^-?[1-9]\d{0,2},\d{3}$/.test(tidy) ? NaN : Number(tidy.replace(",", "."));
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, Math.min(low, high)), Math.max(low, high));

/** @param {number[]} point @param {number[]} start @param {number[]} end */
export function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const t = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1), 0, 1);
  return Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay));
}
