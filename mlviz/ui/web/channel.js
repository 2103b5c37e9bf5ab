// The one conversation with Python. `ui/instrument.py` is the other end.
//
// One message is in flight at a time, and its answer carries its number. Operations are numbered
// too, and resent until Python has applied them. Of a drag, only the newest waiting value is sent.

const RESEND_AFTER = 5000; // ms; a run may fail or a connection drop

export class Channel {
  /** @type {{number: number, operation: unknown[], replaces?: string}[]} */
  #waiting = [];
  #operations = 0;
  #sentUpTo = 0;
  #messages = 0;
  #inFlight = false;
  #due = false;
  #dragging = false;
  #steps = false;
  #timer = 0;
  #epoch = "";
  #lesson = "";
  #send = () => {};
  /** Told when a request leaves and when none is left. @type {(busy: boolean) => void} */
  onBusy = () => {};

  /** Python has seen everything, so its values can be adopted. */
  get idle() {
    return !this.#inFlight && !this.#due;
  }

  /**
   * @param {unknown[]} operation
   * @param {{dragging?: boolean, replaces?: string}} [how] `replaces` names what a newer value supersedes
   */
  post(operation, { dragging = false, replaces } = {}) {
    if (replaces) {
      this.#waiting = this.#waiting.filter((each) => each.replaces !== replaces || each.number <= this.#sentUpTo);
    }
    this.#waiting.push({ number: ++this.#operations, operation, replaces });
    this.#request(dragging);
  }

  /** The gesture is over: Python draws in full and writes the address. */
  release() {
    if (this.#dragging) this.#request(false);
  }

  /** Ask for every step of the current history. */
  askForSteps() {
    this.#steps = true;
    this.#request(this.#dragging);
  }

  /** @param {object} message @param {(message: object) => void} send */
  answered(message, send) {
    this.#send = send;
    const elsewhere = message.lesson !== this.#lesson;
    const restarted = message.epoch !== this.#epoch;
    this.#lesson = message.lesson;
    this.#epoch = message.epoch;
    this.#waiting = elsewhere ? [] : this.#waiting.filter((each) => each.number > message.applied);
    if (!elsewhere && !restarted && message.answered < this.#messages) return;
    clearTimeout(this.#timer);
    this.#inFlight = false;
    this.#due = !elsewhere && (this.#due || this.#waiting.length > 0);
    this.onBusy(false);
    this.#flush();
  }

  /** @param {boolean} dragging */
  #request(dragging) {
    this.#dragging = dragging;
    this.#due = true;
    queueMicrotask(() => this.#flush());
  }

  #flush() {
    if (this.#inFlight || !this.#due) return;
    this.#inFlight = true;
    this.#due = false;
    this.#sentUpTo = this.#operations;
    const message = {
      epoch: this.#epoch,
      number: ++this.#messages,
      operations: this.#waiting.map((each) => [each.number, ...each.operation]),
      dragging: this.#dragging,
      steps: this.#steps,
    };
    this.#steps = false;
    this.onBusy(true);
    const attempt = (count) => {
      this.#send({ ...message, attempt: count });
      this.#timer = setTimeout(() => attempt(count + 1), RESEND_AFTER * 2 ** Math.min(count, 3));
    };
    attempt(0);
  }
}
