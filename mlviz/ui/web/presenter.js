// Presenter mode: a clicker moves through the question, the steps, the answer and on to the next scene.
import { el, iconButton } from "./dom.js";
import { asking, NO_ANSWER } from "./experiment.js";

const CLICKS = 24; // a longer history is played, not clicked through

/** Clicks that came while Python was answering. They outlast a change of lesson. @type {number[]} */
const waiting = [];

export class Presenter {
  /** @param {import("./instrument.js").Instrument} instrument */
  constructor(instrument) {
    this.instrument = instrument;
    this.place = el("span.count");
    this.notes = el("p.notice.scene-notes", { hidden: true });
    this.showNotes = el("button.quiet", { title: "Show the notes (S)", onclick: () => this.#toggleNotes() }, "Notes");
    this.node = el("nav.clicker", { ariaLabel: "Presentation", hidden: true },
      this.showNotes,
      iconButton("back", "Back (Page Up)", () => this.#back()),
      this.place,
      iconButton("next", "Forward (Page Down)", () => this.#forward()),
      el("button.quiet", { title: "Full screen (F)", onclick: () => this.#fullScreen() }, "Full screen"),
      iconButton("close", "Stop presenting (Esc)", () => this.#leave()));
  }

  /** @param {{number: number, count: number, notes: string} | null} slide */
  update(slide) {
    if (slide && this.node.hidden) document.activeElement?.blur();
    this.node.hidden = !slide;
    document.documentElement.classList.toggle("mlviz-presenting", Boolean(slide));
    this.showNotes.hidden = !slide?.notes;
    if (this.notes.textContent !== (slide?.notes ?? "")) Object.assign(this.notes, { textContent: slide?.notes ?? "", hidden: true });
    if (slide) this.place.textContent = slide.number ? `${slide.number} of ${slide.count}` : `${slide.count} experiments`;
  }

  /**
   * Page keys always work; arrows and letters only when no control is using them.
   * @param {KeyboardEvent} event @param {boolean} steering @returns {(() => void) | undefined}
   */
  actionFor({ key }, steering) {
    const always = { PageDown: this.#forward, PageUp: this.#back, Escape: this.#leave, F5: this.#fullScreen };
    const free = { ArrowRight: this.#forward, ArrowDown: this.#forward, ArrowLeft: this.#back, ArrowUp: this.#back, f: this.#fullScreen, s: this.#toggleNotes };
    return (always[key] ?? (steering ? undefined : free[key]))?.bind(this);
  }

  #forward() {
    waiting.push(1);
    this.catchUp();
  }

  #back() {
    waiting.push(-1);
    this.catchUp();
  }

  /** What a click means depends on the answer to the last, so they are taken one at a time. */
  catchUp() {
    if (!this.instrument.message.present) waiting.length = 0;
    while (waiting.length && this.instrument.channel.idle) {
      if (waiting.shift() > 0) this.#advance();
      else this.#retreat();
    }
  }

  #advance() {
    const { player, message, post } = this.instrument;
    if (player.reel && player.step < player.reel.count - 1) {
      if (player.playing) player.seek(Infinity);
      else if (player.reel.count > CLICKS) player.toggle();
      else player.seek(player.step + 1);
      return;
    }
    player.pause();
    post(asking(message.experiment) ? ["reveal", NO_ANSWER] : ["scene", 1]);
  }

  #retreat() {
    const { player, message, post } = this.instrument;
    if (message.experiment?.guess) post(["try", message.experiment.id]);
    else if (player.reel && player.step > 0) player.seek(player.reel.count > CLICKS ? 0 : player.step - 1);
    else post(["scene", -1]);
  }

  #toggleNotes() {
    this.notes.hidden = !this.notes.hidden;
  }

  #fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  }

  #leave() {
    if (document.fullscreenElement) document.exitFullscreen();
    this.instrument.post(["leave"]);
  }
}
