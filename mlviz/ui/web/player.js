// Plays a history in the browser. Python is asked once for the steps, and told the step on a pause.
import { clamp, el, icon, iconButton } from "./dom.js";

const SETTLE = 350; // ms of rest after which a step counts as chosen

export class Player {
  reel = null;
  step = 0;
  #frames = null;
  #asked = false;
  #playing = 0;
  #settling = 0;
  #told = true;

  /** @param {import("./channel.js").Channel} channel @param {() => void} redraw */
  constructor(channel, redraw) {
    Object.assign(this, { channel, redraw });
    this.button = iconButton("play", "Play", () => this.toggle());
    this.button.className = "primary";
    this.scrub = el("input", { type: "range", min: 0, ariaLabel: "Step", oninput: () => this.seek(this.scrub.valueAsNumber) });
    this.count = el("span.count");
    this.node = el("div.player", { role: "group", ariaLabel: "Player" },
      iconButton("first", "First step", () => this.seek(0)),
      iconButton("back", "Step back", () => this.seek(this.step - 1)),
      this.button,
      iconButton("next", "Step forward", () => this.seek(this.step + 1)),
      iconButton("last", "Last step", () => this.seek(Infinity)),
      this.scrub, this.count);
  }

  /** @param {{reel: object | null, pool: object}} message */
  update({ reel, pool }) {
    if (reel?.id !== this.reel?.id) {
      // Another history: what was playing no longer exists.
      this.#stop();
      clearTimeout(this.#settling);
      this.#frames = null;
      this.#asked = false;
      this.#told = true;
    }
    this.reel = reel;
    this.node.hidden = !reel;
    if (!reel) return;
    if (reel.frames) this.#frames = { list: reel.frames, pool };
    if (this.#told && (this.channel.idle || !this.#frames)) this.step = reel.step;
    if (this.channel.idle) this.#asked = false;
    if (this.step !== reel.step) this.#fetch();
    this.#label();
  }

  /** The step to show, if it is not the one that Python drew. @returns {{frame: object, pool: object} | null} */
  get current() {
    return this.reel && this.#frames && { frame: this.#frames.list[this.step], pool: this.#frames.pool };
  }

  /** Every step, or null until Python has sent them. @returns {{list: object[], pool: object} | null} */
  allSteps() {
    this.#fetch();
    return this.#frames;
  }

  /** @param {number} step */
  seek(step) {
    this.#stop();
    this.#go(step);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.pause(), SETTLE);
  }

  get playing() {
    return Boolean(this.#playing);
  }

  toggle() {
    if (this.#playing) return this.pause();
    clearTimeout(this.#settling);
    this.#go(this.step < this.reel.count - 1 ? this.step + 1 : 0);
    this.#playing = setInterval(() => {
      if (this.#frames) this.#go(this.step + 1);
      if (this.step === this.reel.count - 1) this.pause();
    }, 1000 * this.reel.seconds);
    this.#label();
  }

  /** Stop, and tell Python the step, so that the address and the tabs follow. */
  pause() {
    this.#stop();
    clearTimeout(this.#settling);
    if (this.#told) return;
    this.#told = true;
    // At the end, stay at the end: a changed history may be longer.
    this.channel.post(["set", { step: this.step === this.reel.count - 1 && this.step ? -1 : this.step }], { replaces: "step" });
  }

  close() {
    this.#stop();
    clearTimeout(this.#settling);
  }

  #stop() {
    clearInterval(this.#playing);
    this.#playing = 0;
    if (this.reel) this.#label();
  }

  #fetch() {
    if (this.#frames || this.#asked) return;
    this.#asked = true;
    this.channel.askForSteps();
  }

  #go(step) {
    this.step = clamp(step, 0, this.reel.count - 1);
    this.#told = false;
    this.#fetch();
    this.#label();
    this.redraw();
  }

  #label() {
    const last = this.reel.count - 1;
    Object.assign(this.scrub, { max: last, value: this.step });
    this.scrub.style.setProperty("--filled", this.step / (last || 1));
    this.count.textContent = `${this.step} / ${last}`;
    const [name, label] = this.#playing ? ["pause", "Pause"] : ["play", "Play"];
    if (this.button.ariaLabel !== label) Object.assign(this.button, { ariaLabel: label, title: label }).replaceChildren(icon(name));
  }
}
