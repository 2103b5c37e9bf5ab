// One screen: the title and views, the controls, the stage and the readout.
import { fitFormulas, GroupView } from "./blocks.js";
import { Controls, segments } from "./controls.js";
import { changed, el } from "./dom.js";
import { asking, showExperiment } from "./experiment.js";
import { Player } from "./player.js";
import { Presenter } from "./presenter.js";
import { Takeaways } from "./takeaways.js";
import { palette, words } from "./text.js";
import { Tools } from "./tools.js";

/**
 * What every block may use.
 * @typedef {object} Context
 * @property {import("./channel.js").Channel} channel
 * @property {Tools} tools
 * @property {Set<import("./chart.js").ChartView>} charts
 * @property {() => void} pause
 * @property {object} pool the arrays and pictures of the frame on show
 * @property {{colors: Record<string, string>, scale: number, font: string}} look
 */

const THEME = ["ink", "muted", "faint", "paper", "alert"];

/** @param {object} block @returns {object | undefined} */
const editableChart = (block) => (block.editable ? block : block.blocks?.map(editableChart).find(Boolean));

export class Instrument {
  /** @param {HTMLElement} parent @param {import("./channel.js").Channel} channel */
  constructor(parent, channel) {
    this.channel = channel;
    this.post = (operation) => channel.post(operation);
    this.player = new Player(channel, () => this.draw());
    this.tools = new Tools(() => this.post(["undo"]), () => this.draw());
    this.context = { channel, tools: this.tools, charts: new Set(), pause: () => this.player.pause() };
    this.stage = new GroupView(this.context, "Column");
    this.readout = new GroupView(this.context, "Column");
    this.controls = new Controls(channel);
    this.more = new Controls(channel);
    this.presenter = new Presenter(this);
    this.takeaways = new Takeaways(this);
    this.#build();
    // As Plotly does with its charts, the element gives access to what draws it; the benchmark uses this.
    parent.append(Object.assign(this.node, { instrument: this }));

    channel.onBusy = (busy) => (this.node.ariaBusy = busy);
    this.closing = new AbortController();
    addEventListener("keydown", (event) => this.#key(event), { signal: this.closing.signal });
    // A control or a menu that is used during playback acts on the step on show.
    addEventListener("pointerdown", ({ target }) => target.closest(".stage, .clicker") || this.player.pause(), { capture: true, signal: this.closing.signal });
    addEventListener("resize", () => this.#restyle(), { signal: this.closing.signal });
    // The theory has thousands of elements, so most of it comes only when the page is scrolled towards it.
    const scrolled = ({ target }) => target.contains(this.node) && changed(this.closing, "scrolled") && this.post(["below"]);
    addEventListener("scroll", scrolled, { capture: true, signal: this.closing.signal });
    document.fonts.addEventListener("loadingdone", () => fitFormulas(this.node), { signal: this.closing.signal });
  }

  #build() {
    this.title = el("h1");
    this.views = el("div.segments.views", { role: "group", ariaLabel: "View" });
    this.tries = el("select.try", { ariaLabel: "Try an experiment", onchange: () => this.tries.value && this.post(["try", this.tries.value]) });
    this.banner = el("section.experiment", { hidden: true, ariaLabel: "Experiment", ariaLive: "polite" });
    this.notice = el("p.notice", { role: "status" });
    this.caption = el("p.caption");
    this.notes = el("p.notes");
    this.fold = el("details.more", {}, el("summary", {}, "More"), this.more.node);
    this.head = el("header.head", {}, this.title, this.views, this.tries, this.presenter.node);
    this.bar = el("div.bar", {}, this.tools.node, el("span.working", {}, "Working…"), this.takeaways.node);
    this.aside = el("section.readout", { ariaLabel: "Readout", tabIndex: 0 }, this.readout.node);
    this.node = el("div.mlviz", {}, this.head, el("div.banners", {}, this.notice, this.presenter.notes, this.banner),
      el("section.controls", { ariaLabel: "Controls" }, this.controls.node, this.fold, this.notes),
      el("section.stage", { ariaLabel: "Stage" }, this.bar, this.stage.node, this.caption, this.player.node),
      this.aside);
    // A clicker's arrows must not go on moving a slider that the mouse has just let go.
    this.node.addEventListener("pointerup", () => this.message.present && document.activeElement.matches("[type=range], [role=application]") && document.activeElement.blur());
  }

  /** @param {object} message */
  show(message) {
    this.message = message;
    Object.assign(palette, message.palette);
    this.node.classList.toggle("presenting", Boolean(message.present));
    this.presenter.update(message.present);
    this.node.classList.toggle("asking", asking(message.experiment));
    const heading = message.present?.title ? [message.present.title, message.title] : [message.title, message.question];
    if (changed(this.title, heading)) this.title.replaceChildren(heading[0], el("span", {}, heading[1]));
    if (this.channel.idle) this.#showChoices(message);
    this.notice.textContent = message.notice;
    showExperiment(this.banner, message.experiment, this.post);
    this.controls.update(message.controls);
    this.more.update(message.more);
    this.fold.hidden = !message.more.length;
    this.player.update(message);
    this.#restyle();
    this.takeaways.update();
    this.presenter.catchUp();
    this.node.dataset.answered = message.answered;
  }

  /** The charts stay empty until then. @param {Promise<void>} plotly */
  async waitFor(plotly) {
    this.node.classList.add("starting");
    await plotly;
    this.node.classList.remove("starting");
    if (this.message && this.node.isConnected) this.draw();
  }

  #showChoices({ views, view, experiments, experiment }) {
    segments(this.views, views, view, (id) => this.post(["set", { view: id }]));
    if (changed(this.tries, experiments)) {
      const options = experiments.map(([id, title, challenge]) => new Option(challenge ? `Challenge: ${title}` : title, id));
      this.tries.replaceChildren(el("option", { value: "", hidden: true }, "Try an experiment…"), ...options);
    }
    this.tries.value = experiment?.id ?? "";
  }

  /** Read the theme and the size of type, which Plotly needs as plain values. */
  #restyle() {
    const style = getComputedStyle(this.node);
    const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
    const theme = red + green + blue > 384 ? "dark" : "light";
    if (this.node.dataset.theme !== theme) this.node.dataset.theme = theme;
    const colors = Object.fromEntries(THEME.map((name) => [`var(--${name})`, style.getPropertyValue(`--${name}`).trim()]));
    this.context.look = { colors, font: style.fontFamily, scale: (parseFloat(style.fontSize) / 15) * (innerWidth < 500 ? 0.85 : 1) };
    this.draw();
  }

  draw() {
    const { frame, pool } = this.player.current ?? this.message;
    this.context.pool = pool;
    this.tools.update(editableChart(frame.stage), this.message.undo);
    if (changed(this.caption, frame.caption)) this.caption.replaceChildren(frame.caption && words(frame.caption));
    this.notes.textContent = frame.notes.join(" ");
    this.stage.update({ blocks: [frame.stage] });
    this.readout.update({ blocks: frame.readout });
    this.readout.node.inert = asking(this.message.experiment);
    if (this.message.present) this.#fitReadout();
    fitFormulas(this.node);
  }

  /** In large type not all of a readout fits. Sentences go first, from the last; formulas and figures stay. */
  #fitReadout() {
    const controls = this.controls.node.parentElement;
    controls.classList.remove("bare");
    controls.classList.toggle("bare", !controls.innerText.trim());
    const blocks = [...this.readout.node.children].reverse();
    for (const block of blocks) block.classList.remove("spare");
    const spares = [".text.plain", ".grows, .table", ".bars, .text.heading"].flatMap((kind) => blocks.filter((block) => block.matches(kind)));
    for (const block of spares) {
      if (this.aside.scrollHeight <= this.aside.clientHeight + 1) break;
      block.classList.add("spare");
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target, key } = event;
    if (event.defaultPrevented || event.altKey || target.closest?.("dialog, [role=dialog], [role=tab], [role=grid], textarea")) return;
    const typing = target.matches?.("input:not([type=range], [type=checkbox])");
    const steering = target.matches?.("input, select");
    const { player } = this;
    let action;
    if (event.ctrlKey || event.metaKey) {
      action = key === "z" && !typing && (() => this.post(["undo"]));
    } else if (this.message.present && this.presenter.actionFor(event, steering)) {
      action = this.presenter.actionFor(event, steering);
    } else if (player.reel && !steering) {
      action = {
        ArrowRight: () => player.seek(player.step + 1),
        ArrowLeft: () => player.seek(player.step - 1),
        " ": !target.matches?.("button, summary, a") && (() => player.toggle()),
      }[key];
    }
    if (!action) return;
    event.preventDefault();
    action();
  }

  close() {
    this.closing.abort();
    for (const part of [this.player, this.stage, this.readout]) part.close();
    this.node.remove();
    document.documentElement.classList.toggle("mlviz-presenting", Boolean(document.querySelector(".presenting")));
  }
}
