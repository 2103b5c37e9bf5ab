// A square of pixels to paint on, by pointer or keys. Python gets one hex digit of ink per pixel.
import { clamp, distanceToSegment, el, icon } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class CanvasView {
  #ink = [];
  #last = null;
  #erasing = false;
  #cursor = [0.5, 0.5];
  #byKeys = false;

  /** @param {import("./instrument.js").Context} context */
  constructor(context) {
    this.channel = context.channel;
    const canvas = (this.canvas = el("canvas", { tabIndex: 0, role: "application" }));
    const eraser = (this.eraser = el("button.quiet", { ariaPressed: false }, icon("erase"), "Eraser"));
    eraser.onclick = () => this.#erase(!this.#erasing);
    const clear = el("button.quiet", {}, icon("close"), "Clear");
    clear.onclick = () => {
      this.#erase(false); // there is nothing left to erase
      this.#send(this.#ink.fill(0), false);
    };
    this.title = el("b");
    this.node = el("div.canvas.grows", {}, el("header", {}, this.title, eraser, clear), el("div.room", {}, canvas));
    const at = (event) => [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
    canvas.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.#byKeys = false;
      this.#stroke((this.#last = at(event)));
    };
    canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && this.#last && this.#stroke(at(event));
    const lift = () => {
      this.#last = null;
      this.channel.release();
    };
    canvas.onlostpointercapture = lift;
    canvas.onkeyup = () => this.#byKeys && lift();
    canvas.onblur = () => {
      if (!this.#byKeys) return;
      this.#byKeys = false;
      lift();
      this.#paint();
    };
    canvas.onkeydown = (event) => this.#key(event);
  }

  /** @param {object} block */
  update(block) {
    const first = this.block?.pixels.length !== block.pixels.length;
    this.block = block;
    this.title.textContent = block.label;
    this.canvas.ariaLabel = `${block.label}. Arrow keys move the pen, and draw while Shift is held.`;
    if (first) this.#erase(false);
    if (!first && (this.#last || !this.channel.idle)) return;
    this.#ink = Array.from(block.pixels, (digit) => parseInt(digit, 16));
    this.#paint();
  }

  get #side() {
    return Math.sqrt(this.#ink.length);
  }

  #erase(on) {
    this.eraser.ariaPressed = this.#erasing = on;
  }

  #paint() {
    this.canvas.width = this.canvas.height = this.#side;
    const pixels = new Uint8ClampedArray(this.#ink.flatMap((ink) => [17 * ink, 17 * ink, 17 * ink, 255]));
    const pen = this.canvas.getContext("2d");
    pen.putImageData(new ImageData(pixels, this.#side), 0, 0);
    if (!this.#byKeys) return;
    pen.fillStyle = "#E69F00";
    pen.fillRect(...this.#cursor.map((share) => Math.min(Math.floor(share * this.#side), this.#side - 1)), 1, 1);
  }

  /** Ink each pixel by its distance from the segment since the last event. Ends are shares of the side. */
  #stroke(to) {
    const side = this.#side;
    const ends = [this.#last, to].map((end) => end.map((share) => share * side - 0.5));
    const radius = this.block.brush * (this.#erasing ? 1.5 : 1); // wider, so that one pass removes a stroke
    this.#last = to;
    const ink = this.#ink.map((old, i) => {
      const distance = distanceToSegment([i % side, Math.floor(i / side)], ...ends);
      const cover = Math.round(15 * clamp(radius + 0.5 - distance, 0, 1));
      return this.#erasing ? Math.min(old, 15 - cover) : Math.max(old, cover);
    });
    this.#send(ink, true);
  }

  #send(ink, dragging) {
    this.#ink = ink;
    this.#paint();
    const pixels = ink.map((level) => level.toString(16)).join("");
    this.channel.post(["set", { [this.block.name]: pixels }], { dragging, replaces: this.block.name });
  }

  #key(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    this.#byKeys = true;
    const from = this.#cursor;
    this.#cursor = from.map((share, i) => clamp(share + ARROWS[event.key][i] / 16, 0, 1));
    if (event.shiftKey) {
      this.#last = from;
      this.#stroke(this.#cursor);
    }
    this.#paint();
  }
}
