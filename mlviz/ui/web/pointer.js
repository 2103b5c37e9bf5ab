// Mouse, touch and keys on a chart, turned into operations in data coordinates.
import { changed, clamp, distanceToSegment, el } from "./dom.js";

const REACH = { mouse: 14, touch: 24 }; // px
const SPRAY = { gap: 16, spread: 9 }; // px
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The value at a pixel, with no more digits than the eye can place. @param {object} axis @param {number} pixel */
function valueAt(axis, pixel) {
  const value = axis.p2c(clamp(pixel - axis._offset, 0.5, axis._length - 0.5));
  if (axis.type === "log") return Number(value.toPrecision(3));
  const power = Math.floor(Math.log10(Math.abs(axis.range[1] - axis.range[0]) / 500));
  return Number((Math.round(value / 10 ** power) * 10 ** power).toPrecision(15));
}

export class Pointer {
  /** What is being dragged: a handle or a point. */
  #held = null;
  /** The point that the keyboard is on. */
  #cursor = null;
  #knobs = new Map();
  /** In pixels, from the data's own place to the copy of it that is in use, on a chart with several. */
  #shift = [0, 0];

  /** @param {import("./chart.js").ChartView} view */
  constructor(view) {
    this.view = view;
    this.channel = view.context.channel;
    this.tools = view.context.tools;
    this.ghost = el("div.ghost", { hidden: true });
    const { surface } = view;
    surface.append(this.ghost);
    surface.onpointerdown = (event) => this.#press(event);
    surface.onpointermove = (event) => this.#move(event);
    surface.onpointerup = surface.onpointercancel = (event) => this.#lift(event);
    // A finger that holds nothing scrolls the page.
    surface.addEventListener("touchstart", (event) => this.#held && !this.#held.tap && event.preventDefault(), { passive: false, capture: true });
    surface.onkeydown = (event) => event.target === surface && this.#keyOnPoints(event);
    surface.onkeyup = () => this.#held || this.channel.release();
    surface.onblur = () => this.#point(null);
  }

  get #axes() {
    const layout = this.view.plot._fullLayout;
    return layout?.xaxis?._length && !this.view.chart.layout.scene ? [layout.xaxis, layout.yaxis] : null;
  }

  #toPixels(x, y) {
    const [across, up] = this.#axes;
    return [across._offset + across.c2p(x), up._offset + up.c2p(y)];
  }

  #toData([left, top]) {
    const [across, up] = this.#axes;
    const { tiling } = this.view.chart;
    return [valueAt(across, left), valueAt(up, top)].map((value, i) => (tiling ? clamp(value, ...tiling.bounds[i]) : value));
  }

  #inside(at, slack = 0) {
    return this.#axes.every((axis, i) => {
      const ends = this.view.chart.tiling?.bounds[i].map((end) => axis.c2p(end)) ?? [0, axis._length];
      return Math.min(...ends) - slack <= at[i] - axis._offset && at[i] - axis._offset <= Math.max(...ends) + slack;
    });
  }

  #at(event) {
    const box = this.view.surface.getBoundingClientRect();
    const at = [event.clientX - box.left, event.clientY - box.top];
    if (!this.#held) this.#shift = this.#nearestCopy(at);
    return at.map((pixel, i) => pixel - this.#shift[i]);
  }

  #nearestCopy([left, top]) {
    const { tiling } = this.view.chart;
    if (!tiling) return [0, 0];
    const [x, y] = tiling.bounds.map(([low, high]) => (low + high) / 2);
    const distance = (middle) => Math.hypot(middle[0] - left, middle[1] - top);
    const [nearest] = tiling.shifts.map(([dx, dy]) => this.#toPixels(x + dx, y + dy)).sort((a, b) => distance(a) - distance(b));
    return this.#toPixels(x, y).map((own, i) => nearest[i] - own);
  }

  #points() {
    if (!this.view.chart.editable) return [];
    return this.view.plot.data.flatMap((trace) =>
      Array.from(trace.meta?.rows ?? [], (row, i) => ({ row, at: this.#toPixels(trace.x[i], trace.y[i]) })),
    );
  }

  /** The points within reach of a place, or of the stroke that led to it, nearest first. */
  #near(at, event, from = at) {
    const reach = (REACH[event.pointerType] ?? REACH.mouse) * this.view.context.look.scale;
    return this.#points()
      .map((point) => ({ ...point, distance: distanceToSegment(point.at, from, at) }))
      .filter((point) => point.distance <= reach)
      .sort((a, b) => a.distance - b.distance);
  }

  static #put(node, [left, top]) {
    node.style.translate = `${left}px ${top}px`;
  }

  /** Put the handles where Python says, but for one that the user is moving. */
  place() {
    const { chart, surface } = this.view;
    if (changed(surface, [chart.editable, this.tools.tool])) {
      surface.dataset.tool = chart.editable ? this.tools.tool : "";
      surface.role = chart.editable ? "application" : null;
      surface.ariaLabel = chart.editable ? "Points. Press n or p to choose one, arrows to move it, Delete to erase it, a to add one." : null;
      if (chart.editable) surface.tabIndex = 0;
      else surface.removeAttribute("tabindex");
    }
    const handles = this.#axes ? chart.handles : [];
    for (const [name, knob] of this.#knobs) {
      if (!handles.some((handle) => handle.name === name)) {
        knob.remove();
        this.#knobs.delete(name);
      }
    }
    for (const handle of handles) {
      const knob = this.#knobs.get(handle.name) ?? this.#newKnob(handle.name);
      Object.assign(knob, { handle, className: `handle ${handle.look} along-${handle.along}`, title: handle.label });
      knob.ariaLabel = `${handle.label}. Arrow keys move it.`;
      knob.style.color = handle.color;
      if (knob === this.#held?.knob || (knob.moved && !this.channel.idle)) continue;
      knob.moved = false;
      knob.value = [handle.x, handle.y];
      knob.hidden = !this.#inside(this.#toPixels(handle.x, handle.y), 2);
      Pointer.#put(knob, this.#toPixels(handle.x, handle.y));
    }
    if (!this.#held && !this.#cursor && this.channel.idle) this.ghost.hidden = true;
  }

  #newKnob(name) {
    const knob = el("div", { tabIndex: 0, role: "application" });
    knob.onkeydown = (event) => this.#keyOnHandle(event, knob);
    this.#knobs.set(name, knob);
    return this.view.surface.appendChild(knob);
  }

  #press(event) {
    if (event.button || this.#held || !this.#axes) return;
    const at = this.#at(event);
    const tool = this.view.chart.editable ? this.tools.tool : "move";
    const knob = event.target.handle && event.target;
    if (knob) {
      const [left, top] = this.#toPixels(...knob.value);
      this.#held = { knob, offset: [left - at[0], top - at[1]] };
    } else if (tool === "zoom" || !this.#inside(at, 6)) {
      return;
    } else if (tool === "move") {
      const [point] = this.#near(at, event);
      const free = [...this.#knobs.values()].find((each) => each.handle.anywhere);
      if (point) this.#held = { row: point.row, offset: [point.at[0] - at[0], point.at[1] - at[1]] };
      else if (free) this.#held = { knob: free, offset: [0, 0], tap: event.pointerType === "touch", now: true };
      else return;
    } else {
      this.#held = { tool, erased: new Set(), now: true };
    }
    this.view.context.pause();
    this.view.surface.setPointerCapture(event.pointerId);
    if (this.#held.now && !this.#held.tap) this.#move(event);
  }

  #move(event) {
    if (!this.#axes) return;
    const held = this.#held;
    const at = this.#at(event);
    if (!held) {
      const over = this.tools.tool === "move" && this.#near(at, event).length > 0;
      this.view.surface.classList.toggle("over-point", over);
    } else if (held.tool === "add") {
      this.#spray(held, at);
    } else if (held.tool === "erase") {
      const swept = this.#near(at, event, held.last);
      held.last = at;
      for (const { row } of swept.filter((point) => !held.erased.has(point.row))) {
        held.erased.add(row);
        this.channel.post(["erase", row], { dragging: true });
      }
    } else {
      const to = this.#toData([at[0] + held.offset[0], at[1] + held.offset[1]]);
      if (held.knob) this.#moveHandle(held.knob, to);
      else this.#movePoint(held.row, to);
    }
  }

  #lift(event) {
    if (this.#held?.tap && event.type === "pointerup") this.#move(event);
    this.#held = null;
    this.channel.release();
    this.place();
  }

  /** The first point lands under the pointer; the rest of a stroke is scattered around it. */
  #spray(held, at) {
    if (held.last && Math.hypot(at[0] - held.last[0], at[1] - held.last[1]) < SPRAY.gap) return;
    const scatter = () => (held.last ? SPRAY.spread * 2 * (Math.random() - Math.random()) : 0);
    const [x, y] = this.#toData([at[0] + scatter(), at[1] + scatter()]);
    held.last = at;
    this.#show(this.#toPixels(x, y));
    this.channel.post(["add", x, y, this.tools.brush], { dragging: true });
  }

  #show(at) {
    this.ghost.hidden = false;
    Pointer.#put(this.ghost, at.map((pixel, i) => pixel + this.#shift[i]));
  }

  #movePoint(row, [x, y]) {
    this.#show(this.#toPixels(x, y));
    this.channel.post(["move", row, x, y], { dragging: true, replaces: `row ${row}` });
  }

  #moveHandle(knob, to) {
    const { name, along } = knob.handle;
    knob.value = [along === "y" ? knob.value[0] : to[0], along === "x" ? knob.value[1] : to[1]];
    Object.assign(knob, { moved: true, hidden: false });
    Pointer.#put(knob, this.#toPixels(...knob.value));
    this.channel.post(["drag", name, ...knob.value], { dragging: true, replaces: `handle ${name}` });
  }

  /** Where an arrow key takes something: a fiftieth of the axis, or less with Shift. */
  #nudged([left, top], event) {
    const [across, up] = this.#axes;
    const [dx, dy] = ARROWS[event.key].map((way) => way / (event.shiftKey ? 250 : 50));
    return this.#toData([left + dx * across._length, top - dy * up._length]);
  }

  #keyOnHandle(event, knob) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const { nudge } = knob.handle;
    const stepped = () => this.#axes.map((axis, i) => {
      const way = ARROWS[event.key][i] * Math.sign(axis.range[1] - axis.range[0]);
      return clamp(knob.value[i] + nudge * way, ...axis.range);
    });
    this.#moveHandle(knob, nudge ? stepped() : this.#nudged(this.#toPixels(...knob.value), event));
  }

  #point(point) {
    this.#cursor = point ?? null;
    if (point) this.#show(point.at);
    else this.ghost.hidden = true;
  }

  #keyOnPoints(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#axes) return;
    const points = this.#points().sort((a, b) => a.at[0] - b.at[0]);
    const index = points.findIndex((point) => point.row === this.#cursor?.row);
    if (event.key === "n" || event.key === "p") {
      this.#point(points.at(event.key === "n" ? (index + 1) % points.length : Math.max(index, 0) - 1));
    } else if (event.key === "a") {
      const at = this.#cursor?.at.map((pixel) => pixel + 12) ?? this.#axes.map((axis) => axis._offset + axis._length / 2);
      this.channel.post(["add", ...this.#toData(at), this.tools.brush]);
    } else if (this.#cursor && ARROWS[event.key]) {
      const to = this.#nudged(this.#cursor.at, event);
      this.#cursor.at = this.#toPixels(...to);
      this.#movePoint(this.#cursor.row, to);
    } else if (this.#cursor && (event.key === "Delete" || event.key === "Backspace")) {
      this.channel.post(["erase", this.#cursor.row]);
      this.#point(null);
    } else {
      return;
    }
    event.preventDefault();
  }
}
