// Cards in piles. One moves by dragging, by a tap on it and then on a pile, or by arrow keys.
// The cards of a block without a name are only for show.
import { changed, el } from "./dom.js";
import { words } from "./text.js";

const WAYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const MANY = 24; // cards; beyond this they show only their titles
const ONE_ROW = 6; // piles

/** A pile's share of the width: a further column for each six cards, and little for none. */
const share = ({ cards }) => 2 * Math.ceil(cards.length / 6) || 1;

/** @param {PointerEvent} event */
const pileAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");

export class CardsView {
  #picked = null;
  #flying = null;
  #over = null;

  /** @param {import("./instrument.js").Context} context */
  constructor(context) {
    this.context = context;
    this.node = el("div.cards.grows");
  }

  /** @param {object} block */
  update(block) {
    if (!changed(this.node, block)) return;
    this.block = block;
    this.#picked = null;
    this.#land();
    const focused = this.node.contains(document.activeElement) && document.activeElement.dataset.item;
    const scrolled = [...this.node.querySelectorAll(".stack")].map((stack) => stack.scrollTop);
    this.total = block.piles.reduce((sum, pile) => sum + pile.cards.length, 0);
    this.many = this.total > MANY;
    this.#arrange(block.piles);
    this.node.replaceChildren(...block.piles.map((pile, index) => this.#pile(pile, index)));
    this.node.querySelectorAll(".stack").forEach((stack, i) => (stack.scrollTop = scrolled[i] ?? 0));
    if (focused) this.node.querySelector(`[data-item="${focused}"]`)?.focus();
  }

  /** Few piles stand in one row. Piles of many cards flow, each as wide as its share of the cards. */
  #arrange(piles) {
    const inRow = !this.many && piles.length <= ONE_ROW && innerWidth >= 900;
    this.node.classList.toggle("many", this.many);
    this.node.classList.toggle("roomy", inRow && piles.length <= 4);
    this.node.style.gridTemplateColumns = inRow ? piles.map((pile) => `minmax(5em, ${share(pile)}fr)`).join(" ") : "";
  }

  #drop(item, from, to) {
    this.#pick(null);
    if (to !== from && to >= 0 && to < this.block.piles.length) this.context.channel.post(["drag", this.block.name, item, to]);
  }

  #pile(pile, index) {
    const head = el("header", {}, el("b", {}, words(pile.title)), words(pile.note));
    const node = el("section.pile", {}, head, el("div.stack", {}, ...pile.cards.map((card) => this.#card(card, index))));
    node.style.setProperty("--pile", pile.color);
    node.dataset.pile = index;
    if (this.many) node.style.flex = `${pile.cards.length + 1} 1 max(6.2em, ${(70 * pile.cards.length) / this.total}%)`;
    node.onclick = (event) => {
      if (this.#picked && !event.target.closest(".card")) this.#drop(...this.#picked, index);
    };
    return node;
  }

  #card(card, pile) {
    const tag = this.block.name ? "button" : "div";
    const node = el(`${tag}.card.${card.chosen ? "chosen" : ""}`, {}, el("b", {}, words(card.title)), card.detail && words(card.detail));
    node.title = node.lastChild.textContent;
    node.dataset.item = card.item;
    if (!this.block.name) return node;
    node.ariaDescription = `In pile ${pile + 1} of ${this.block.piles.length}. Arrow keys move it.`;
    let from = null;
    const shift = (event) => [event.clientX - from[0], event.clientY - from[1]];
    node.onkeydown = (event) => {
      if (!WAYS[event.key]) return;
      event.preventDefault();
      this.context.pause();
      this.#drop(card.item, pile, pile + WAYS[event.key]);
    };
    node.onpointerdown = (event) => {
      if (event.button) return;
      from = [event.clientX, event.clientY];
      this.context.pause();
      node.setPointerCapture(event.pointerId);
    };
    node.onpointermove = (event) => {
      if (!from || (!this.#flying && Math.hypot(...shift(event)) < 5)) return;
      if (!this.#flying) {
        const { left, top, width } = node.getBoundingClientRect();
        this.#flying = this.node.appendChild(node.cloneNode(true));
        this.#flying.classList.add("flying");
        Object.assign(this.#flying.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
      }
      this.#flying.style.translate = shift(event).map((pixels) => `${pixels}px`).join(" ");
      this.#hover(pileAt(event));
    };
    node.onpointerup = node.onpointercancel = (event) => {
      const target = pileAt(event);
      if (from && event.type === "pointerup") {
        if (!this.#flying) this.#tap(card.item, pile);
        else if (target) this.#drop(card.item, pile, Number(target.dataset.pile));
      }
      from = null;
      this.#land();
    };
    return node;
  }

  /** Outline the pile that a drop would reach. */
  #hover(pile) {
    this.#over?.classList.remove("over");
    pile?.classList.add("over");
    this.#over = pile;
  }

  #land() {
    this.#flying?.remove();
    this.#flying = null;
    this.#hover(null);
  }

  #tap(item, pile) {
    if (this.#picked && this.#picked[1] !== pile) this.#drop(...this.#picked, pile);
    else this.#pick(this.#picked?.[0] === item ? null : [item, pile]);
  }

  /** @param {[number, number] | null} picked an item and its pile */
  #pick(picked) {
    this.#picked = picked;
    for (const card of this.node.querySelectorAll(".card")) card.classList.toggle("picked", Number(card.dataset.item) === picked?.[0]);
  }
}
