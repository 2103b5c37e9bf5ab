// One Plotly chart that stays mounted, with its legend and the layer that can be dragged.
import { changed, clamp, el } from "./dom.js";
import { toFigure } from "./figure.js";
import { keepStacking, moveMarks, showFields, skeleton } from "./moves.js";
import { Pointer } from "./pointer.js";
import { marker } from "./text.js";

const CONFIG = {
  displayModeBar: false, showSendToCloud: false, showTips: false, typesetMath: false, doubleClick: "reset",
  plotGlPixelRatio: clamp(devicePixelRatio, 1, 2), // Plotly's 2 draws four times the pixels of a projector
};

/** A legend in HTML wraps on a phone, and costs far less than Plotly's. @param {object} trace */
function legendEntry(trace) {
  const first = (color) => (typeof color === "string" ? color : "var(--muted)");
  let swatch;
  if (trace.mode === "none") {
    swatch = marker("square", first(trace.fillcolor));
  } else if (trace.mode?.includes("lines")) {
    swatch = el(`span.stroke.${trace.line?.dash ?? "solid"}`);
    swatch.style.color = first(trace.line?.color);
  } else {
    swatch = marker(typeof trace.marker?.symbol === "string" ? trace.marker.symbol : "circle", first(trace.marker?.color));
  }
  return el("span.entry", {}, swatch, el("span", { title: trace.name }, trace.name));
}

export class ChartView {
  /** @param {import("./instrument.js").Context} context */
  constructor(context) {
    this.context = context;
    this.head = el("figcaption");
    this.plot = el("div.plot");
    this.picture = el("div.picture", { role: "img" }, this.plot);
    this.surface = el("div.surface", {}, this.picture);
    this.node = el("figure.chart.grows", {}, this.head, this.surface);
    this.pointer = new Pointer(this);
    this.resizes = new ResizeObserver(() => this.#draw());
    this.resizes.observe(this.surface);
    context.charts.add(this);
  }

  /** @param {object} chart */
  update(chart) {
    this.chart = chart;
    this.pool = this.context.pool;
    this.node.classList.toggle("grows", !chart.height);
    this.surface.style.flex = chart.height ? `0 0 ${chart.height}em` : "";
    this.surface.style.setProperty("--phone", chart.phone_height ? `${chart.phone_height}em` : "");
    this.picture.ariaLabel = chart.description;
    const entries = [...new Map(chart.data.filter((t) => t.name).map((t) => [t.name, t])).values()];
    if (changed(this.head, [chart.title, entries.map((t) => [t.name, t.line?.color, t.marker?.symbol, t.marker?.color, t.fillcolor])])) {
      this.head.replaceChildren(chart.title ? el("b", {}, chart.title) : "", ...entries.map(legendEntry));
    }
    // After its neighbours, which may change its size.
    queueMicrotask(() => this.#draw());
  }

  #draw() {
    const { width, height } = this.surface.getBoundingClientRect();
    const size = { width: Math.floor(width), height: Math.floor(height) };
    if (!size.width || !size.height || !window.Plotly) return;
    const { chart, context } = this;
    const zooming = context.tools.tool === "zoom" && chart.editable;
    const { look } = context;
    const still = !changed(this.plot, [look, size, zooming, skeleton(chart)]);
    if (!(still && moveMarks(this.plot, this.drawn, chart, (part) => toFigure(part, { pool: this.pool, look })))) {
      const { data, layout } = toFigure(chart, { pool: this.pool, look });
      const spatial = Boolean(layout.scene);
      if (spatial) {
        Plotly.registerRest?.(); // see `ui/assets.py`
        delete Plotly.registerRest;
      }
      Object.assign(layout, size, {
        dragmode: spatial ? "turntable" : zooming ? "zoom" : false,
        hovermode: data.some((trace) => trace.hovertext) ? "closest" : false,
        // Zoom and the camera last until the axes themselves change.
        uirevision: spatial ? "camera" : JSON.stringify([layout.xaxis.range, layout.yaxis.range]),
      });
      const fresh = !this.plot.on;
      Plotly.react(this.plot, data, layout, fresh ? CONFIG : undefined).then(() => this.pointer.place());
      showFields(this.plot);
      if (fresh) {
        this.plot.on("plotly_relayout", () => this.pointer.place());
        keepStacking(this.plot);
      }
    }
    this.drawn = chart;
    this.pointer.place();
  }

  close() {
    this.resizes.disconnect();
    this.context.charts.delete(this);
    window.Plotly?.purge(this.plot);
  }
}
