// The controls that a lesson's settings declare. Each reports edits, and adopts Python's value when idle.
import { changed, clamp, el, refill, typedNumber } from "./dom.js";

const LOG_STOPS = 120;
let ids = 0;

/** @typedef {import("./channel.js").Channel} Channel */
/** @typedef {{node: HTMLElement, adopt: (control: object) => void}} Control */

/** @param {object} control @param {Channel} channel @returns {Control} */
function slider(control, channel) {
  const { name, label, low, high, log } = control;
  const step = control.step ?? 10 ** Math.floor(Math.log10((high - low) / 100));
  const range = el("input", { type: "range", id: `mlviz-${++ids}` });
  Object.assign(range, log ? { min: Math.log10(low), max: Math.log10(high), step: "any" } : { min: low, max: high, step });
  const typed = el("input.value", { inputMode: "decimal", ariaLabel: `${label}, typed` });
  const tidy = (value) => clamp(control.step === 1 ? Math.round(value) : Number(value.toPrecision(log ? 3 : 12)), low, high);
  let value;
  let held = false;
  const show = (next) => {
    value = next;
    typed.value = range.ariaValueText = String(Number(value.toPrecision(6)));
    if (!held) range.value = log ? Math.log10(value) : value;
    range.style.setProperty("--filled", (range.value - range.min) / (range.max - range.min));
  };
  const report = (dragging) => channel.post(["set", { [name]: value }], { dragging, replaces: name });
  const slide = (next, dragging) => {
    if (next === value) return;
    show(next);
    if (control.live || !dragging) report(dragging);
    else range.unsent = true;
  };
  const finish = () => {
    held = false;
    if (range.unsent) report(false);
    range.unsent = false;
    channel.release();
  };
  range.onpointerdown = () => (held = true);
  range.oninput = () => slide(tidy(log ? 10 ** range.valueAsNumber : range.valueAsNumber), held || range.repeating);
  range.onpointerup = range.onpointercancel = range.onblur = finish;
  range.onkeyup = () => {
    range.repeating = false;
    finish();
  };
  range.onkeydown = (event) => {
    range.repeating = event.repeat;
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!log || !way) return;
    event.preventDefault();
    const next = tidy(value * (high / low) ** (way / LOG_STOPS));
    slide(next === value && control.step === 1 ? tidy(value + way) : next, event.repeat);
  };
  typed.onchange = () => {
    const number = typedNumber(typed.value);
    // Python checks the range, and says what is wrong.
    channel.post(["set", { [name]: Number.isFinite(number) ? number : typed.value }]);
    typed.editing = false;
  };
  typed.oninput = () => (typed.editing = true);
  typed.onblur = () => (typed.editing = false);
  const node = el("div.control.slider", {}, el("label", { htmlFor: range.id }, label), typed, range);
  return { node, adopt: (now) => held || range.unsent || typed.editing || show(now.value) };
}

/** @param {object} control @param {Channel} channel @returns {Control} */
function select({ name, label }, channel) {
  const menu = el("select", { id: `mlviz-${++ids}`, onchange: () => channel.post(["set", { [name]: menu.value }]) });
  const adopt = ({ options, value }) => {
    if (changed(menu, options)) menu.replaceChildren(...options.map(([id, text]) => new Option(text, id)));
    menu.value = value;
  };
  return { node: el("div.control.select", {}, el("label", { htmlFor: menu.id }, label), menu), adopt };
}

/**
 * A row of buttons of which one is pressed.
 * @param {HTMLElement} row @param {[string, string][]} options @param {string} value @param {(id: string) => void} choose
 */
export function segments(row, options, value, choose) {
  if (changed(row, options)) {
    refill(row, options.map(([id, text]) => el("button", { value: id, onclick: () => (press(id), choose(id)) }, text)));
  }
  const press = (id) => [...row.children].forEach((button) => (button.ariaPressed = button.value === id));
  press(value);
}

/** @type {Record<string, (control: object, channel: Channel) => Control>} */
const KINDS = {
  Slider: slider,
  Select: select,
  Segments({ name, label }, channel) {
    const row = el("div.segments", { role: "group", ariaLabel: label });
    const adopt = ({ options, value }) => segments(row, options, value, (id) => channel.post(["set", { [name]: id }]));
    return { node: el("div.control", {}, el("span.label", {}, label), row), adopt };
  },
  Toggle({ name, label }, channel) {
    const box = el("input", { type: "checkbox", onchange: () => channel.post(["set", { [name]: box.checked }]) });
    return { node: el("label.control.toggle", {}, box, label), adopt: ({ value }) => (box.checked = value) };
  },
  Action({ label }, channel) {
    return { node: el("button.control.action", { onclick: () => channel.post(["press", label]) }, label), adopt() {} };
  },
};

export class Controls {
  /** @type {Map<string, Control>} */
  #shown = new Map();

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.node = el("div.group");
  }

  /** Controls that stay keep their elements, so a drag or a focus is never cut off. @param {object[]} controls */
  update(controls) {
    const keyed = new Map(controls.map((control) => [JSON.stringify([control.kind, control.name, control.label, control.low, control.high]), control]));
    for (const [key, shown] of this.#shown) {
      if (!keyed.has(key)) {
        shown.node.remove();
        this.#shown.delete(key);
      }
    }
    [...keyed].forEach(([key, control], index) => {
      const fresh = !this.#shown.has(key);
      if (fresh) this.#shown.set(key, KINDS[control.kind](control, this.channel));
      const { node, adopt } = this.#shown.get(key);
      if (fresh) node.dataset.name = control.name;
      if (fresh && control.help) node.title = control.help;
      if (this.node.children[index] !== node) this.node.insertBefore(node, this.node.children[index] ?? null);
      if (fresh || this.channel.idle) adopt(control);
    });
  }
}
