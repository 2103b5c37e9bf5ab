// The blocks of `figures/blocks.py`. A block of the same kind in the same place keeps its element.
import { CanvasView } from "./canvas.js";
import { CardsView } from "./cards.js";
import { ChartView } from "./chart.js";
import { changed, el, refill, typedNumber } from "./dom.js";
import { unpack } from "./figure.js";
import { formula, words } from "./text.js";

/** @typedef {import("./instrument.js").Context} Context */

/** @param {Context} context @param {object} changes */
const setter = (context, changes) => () => context.channel.post(["set", changes]);

/** @param {string | object} cell @param {string} tag @param {Context} context */
function tableCell(cell, tag, context) {
  if (typeof cell === "string") return el(tag, {}, words(cell));
  let content = words(cell.text);
  if (cell.edits) {
    content = el("input", { value: cell.text, inputMode: "decimal", ariaLabel: cell.label || cell.edits, size: 4 });
    content.onchange = () => {
      const typed = typedNumber(content.value);
      if (Number.isFinite(typed)) context.channel.post(["drag", cell.edits, typed, 0]);
      content.value = cell.text;
    };
  } else if (cell.sets) {
    content = el("button", { onclick: setter(context, cell.sets), ariaLabel: cell.label || null, ariaPressed: cell.chosen }, content);
  }
  const node = el(`${tag}.${cell.tone}.${cell.chosen ? "chosen" : ""}`, {}, content);
  node.style.background = cell.fill;
  return node;
}

/** @param {object} tile @param {Context} context */
function galleryTile(tile, context) {
  const picture = el("img", { src: unpack(context.pool, tile.picture), alt: "" });
  const press = tile.sets && { onclick: setter(context, tile.sets), ariaPressed: tile.chosen, ariaLabel: tile.caption ? null : "Choose this picture" };
  return el(`${press ? "button" : "div"}.tile.${tile.chosen ? "chosen" : ""}`, press || {}, picture, tile.caption && words(tile.caption));
}

/** Blocks that are simply rebuilt when they change: kind → [element, children]. */
const SIMPLE = {
  Text: ["p.text", (block, node) => {
    node.className = `text ${block.tone}`;
    return [words(block.text)];
  }],
  Formula: ["div.formula", (block) => [formula(block.tex, true)]],
  Stats: ["dl.stats", (block) =>
    Object.entries(block.values).map(([label, value]) => el("div", {}, el("dt", {}, words(label)), el("dd", {}, words(value))))],
  Bars: ["div.bars", (block) =>
    block.bars.flatMap((bar) => {
      const fill = el("i");
      Object.assign(fill.style, { width: `${100 * bar.share}%`, background: bar.color });
      return [words(bar.label), el("span.track", {}, fill), words(bar.value)];
    })],
  Buttons: ["div.buttons", (block, node, context) =>
    Object.entries(block.buttons).map(([label, changes]) => el("button", { onclick: setter(context, changes) }, words(label)))],
  Table: ["div.table", (block, node, context) => {
    Object.assign(node, { tabIndex: 0, role: "group", ariaLabel: block.title || "Table" });
    const header = el("tr", {}, ...block.header.map((cell) => tableCell(cell, cell ? "th" : "td", context)));
    const rows = block.rows.map((row) => el("tr", {}, ...row.map((cell, i) => tableCell(cell, i ? "td" : "th", context))));
    return [el("table", {}, block.title && el("caption", {}, words(block.title)), el("thead", {}, header), el("tbody", {}, ...rows))];
  }],
  Gallery: ["div.gallery.grows", (block, node, context) => {
    const tiles = el("div.tiles", {}, ...block.tiles.map((tile) => galleryTile(tile, context)));
    node.style.setProperty("--columns", block.columns);
    node.style.setProperty("--across", block.columns > 1 ? block.columns : block.tiles.length); // on a phone
    node.style.setProperty("--rows", Math.ceil(block.tiles.length / block.columns));
    node.style.setProperty("--caption", block.tiles.some((tile) => tile.caption) ? "1.15em" : "0em");
    node.style.setProperty("--title", block.title ? "1.5em" : "0em");
    return [block.title && el("b", {}, words(block.title)), tiles];
  }],
};

class SimpleView {
  /** @param {Context} context @param {string} kind */
  constructor(context, kind) {
    const [tag, build] = SIMPLE[kind];
    Object.assign(this, { context, build, node: el(tag) });
  }

  /** @param {object} block */
  update(block) {
    if (changed(this.node, block)) refill(this.node, this.build(block, this.node, this.context));
  }
}

export class GroupView {
  #children = [];

  /** @param {Context} context @param {string} kind "Row" or "Column" */
  constructor(context, kind) {
    this.context = context;
    this.node = el(`div.${kind.toLowerCase()}`);
  }

  /** @param {{blocks: object[], weights?: number[]}} group */
  update({ blocks, weights = [] }) {
    for (const gone of this.#children.splice(blocks.length)) {
      gone.close?.();
      gone.node.remove();
    }
    blocks.forEach((block, i) => {
      const old = this.#children[i];
      if (old?.kind !== block.kind) {
        const view = Object.assign(new (VIEWS[block.kind] ?? SimpleView)(this.context, block.kind), { kind: block.kind });
        old?.close?.();
        if (old) old.node.replaceWith(view.node);
        else this.node.append(view.node);
        this.#children[i] = view;
      }
      this.#children[i].node.style.setProperty("--weight", weights[i] ?? 1);
      this.#children[i].update(block);
    });
    this.node.classList.toggle("grows", this.#children.some((child) => child.node.classList.contains("grows")));
  }

  close() {
    this.update({ blocks: [] });
  }
}

const VIEWS = { Chart: ChartView, Cards: CardsView, Canvas: CanvasView, Row: GroupView, Column: GroupView };

/** Shrink each formula that is wider than its place. @param {HTMLElement} root */
export function fitFormulas(root) {
  const sizes = [...root.querySelectorAll(".formula")].map((box) => [box.firstChild, box.clientWidth / box.firstChild.offsetWidth]);
  for (const [node, ratio] of sizes) node.style.scale = ratio < 1 ? ratio : "";
}
