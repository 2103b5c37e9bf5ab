// Runs in the page: the time from an input to the first paint of its answer, for either kind of page.
window.clock = {
  /** Changes when a new answer has been drawn. */
  token() {
    const ours = document.querySelector(".mlviz");
    if (ours) return ours.querySelector(".plot:not(.js-plotly-plot)") ? undefined : ours.dataset.answered;
    return document.querySelector(".js-plotly-plot .contourlayer path")?.closest(".js-plotly-plot")._fullLayout.meta;
  },

  /** Resolves just after the frame in which the token is new. @param {string | undefined} before */
  painted(before) {
    return new Promise((resolve) => {
      const look = () => {
        const now = this.token();
        if (now === undefined || now === before) return requestAnimationFrame(look);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      };
      requestAnimationFrame(look);
    });
  },

  /** Time the next release of the mouse. */
  arm() {
    const before = this.token();
    this.result = new Promise((resolve) => {
      const timed = async ({ timeStamp }) => resolve((await this.painted(before)) - timeStamp);
      addEventListener("pointerup", timed, { once: true, capture: true });
    });
  },

  /** Time an operation, sent on the page's own channel. @param {unknown[]} operation */
  async operate(operation) {
    const [before, began] = [this.token(), performance.now()];
    document.querySelector(".mlviz").instrument.post(operation);
    return (await this.painted(before)) - began;
  },

  /** Time a step of a real slider. @param {HTMLInputElement} slider @param {number} value */
  async slide(slider, value) {
    const [before, began] = [this.token(), performance.now()];
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    return (await this.painted(before)) - began;
  },

  /** Frames a second that show a new answer. @param {number} seconds @param {(frame: number) => void} [each] */
  async redraws(seconds, each) {
    const seen = new Set([this.token()]);
    const began = performance.now();
    for (let frame = 0; performance.now() - began < 1000 * seconds; frame++) {
      each?.(frame);
      await new Promise(requestAnimationFrame);
      seen.add(this.token());
    }
    return (1000 * (seen.size - 1)) / (performance.now() - began);
  },

  /** The same, while an operation comes at every frame. @param {unknown[][]} operations @param {number} seconds */
  async drag(operations, seconds) {
    const { channel } = document.querySelector(".mlviz").instrument;
    const post = (frame) => channel.post(operations[frame % operations.length], { dragging: true, replaces: "drag" });
    const rate = await this.redraws(seconds, post);
    channel.release();
    return rate;
  },
};
window.clock.first = window.clock.painted(undefined);
