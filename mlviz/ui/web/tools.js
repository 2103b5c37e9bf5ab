// The bar above the stage: move, add, erase, zoom and undo.
import { changed, el, icon, refill } from "./dom.js";
import { classMarker } from "./text.js";

const TOOLS = {
  move: ["Move", "Drag a point"],
  add: ["Add", "Click to add a point, or drag to spray"],
  erase: ["Erase", "Click or drag over points"],
  zoom: ["Zoom", "Drag a box; double-click to zoom out"],
};

export class Tools {
  tool = "move";
  brush = 0;
  #empty = false;

  /** @param {() => void} undo @param {() => void} redraw */
  constructor(undo, redraw) {
    Object.assign(this, { undo, redraw, node: el("div.tools", { role: "group", ariaLabel: "Tools" }) });
  }

  /** @param {object | undefined} chart the editable one, if any @param {boolean} canUndo */
  update(chart, canUndo) {
    const empty = Boolean(chart) && !chart.data.some((trace) => trace.meta?.rows);
    if (empty && !this.#empty) this.tool = "add";
    this.#empty = empty;
    // The points of a sheet are a picture, which would only grow.
    const offered = Object.keys(chart ? TOOLS : {}).filter((tool) => tool !== "zoom" || !chart.tiling);
    if (chart && !offered.includes(this.tool)) this.tool = "move";
    const brushes = chart?.brushes ?? [];
    if (this.brush >= brushes.length) this.brush = 0;
    if (!changed(this.node, [offered, brushes, canUndo, this.tool, this.brush])) return;
    const choose = (state) => () => {
      Object.assign(this, state);
      this.redraw();
    };
    const tools = offered.map((tool) => [tool, ...TOOLS[tool]]).map(([tool, label, title]) =>
      el("button.quiet", { title, ariaLabel: label, ariaPressed: tool === this.tool, onclick: choose({ tool }) }, icon(tool), el("span", {}, label)));
    const classes = (this.tool === "add" && brushes.length > 1 ? brushes : []).map((name, brush) => {
      const about = { title: name, ariaLabel: `Add ${name}`, ariaPressed: brush === this.brush, onclick: choose({ brush }) };
      return el("button.quiet.brush", about, classMarker(brush), brushes.length <= 3 && el("span", {}, name));
    });
    const undo = el("button.quiet", { ariaLabel: "Undo", title: "Undo (Ctrl+Z)", disabled: !canUndo, onclick: this.undo }, icon("undo"), el("span", {}, "Undo"));
    refill(this.node, [...tools, undo, ...classes]);
  }
}
