// Cards in piles. One moves by dragging, by a tap on it and then on a pile, or by arrow keys.
import { changed, el } from "./dom.js";
import { words } from "./text.js";

const WAYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class CardsView {
  #picked = null;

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
    const focused = this.node.contains(document.activeElement) && document.activeElement.dataset.item;
    const scrolled = [...this.node.querySelectorAll(".stack")].map((stack) => stack.scrollTop);
    this.node.classList.toggle("many", block.piles.reduce((sum, pile) => sum + pile.cards.length, 0) > 24);
    this.node.replaceChildren(...block.piles.map((pile, index) => this.#pile(pile, index)));
    this.node.querySelectorAll(".stack").forEach((stack, i) => (stack.scrollTop = scrolled[i] ?? 0));
    if (focused) this.node.querySelector(`[data-item="${focused}"]`)?.focus();
  }

  #drop(item, from, to) {
    if (to !== from && to >= 0 && to < this.block.piles.length) this.context.channel.post(["drag", this.block.name, item, to]);
  }

  #pile(pile, index) {
    const head = el("header", {}, el("b", {}, words(pile.title)), words(pile.note));
    const node = el("section.pile", {}, head, el("div.stack", {}, ...pile.cards.map((card) => this.#card(card, index))));
    node.style.setProperty("--pile", pile.color);
    node.dataset.pile = index;
    node.onclick = (event) => {
      if (this.#picked && !event.target.closest(".card")) this.#drop(...this.#picked, index);
    };
    return node;
  }

  #card(card, pile) {
    const node = el(`button.card.${card.chosen ? "chosen" : ""}`, {}, el("b", {}, words(card.title)), card.detail && words(card.detail));
    node.title = node.lastChild.textContent;
    node.dataset.item = card.item;
    let from = null;
    const shift = (event) => [event.clientX - from[0], event.clientY - from[1]];
    node.onkeydown = (event) => {
      if (!WAYS[event.key]) return;
      event.preventDefault();
      this.#drop(card.item, pile, pile + WAYS[event.key]);
    };
    node.onpointerdown = (event) => {
      from = [event.clientX, event.clientY];
      this.context.pause();
      node.setPointerCapture(event.pointerId);
    };
    node.onpointermove = (event) => {
      if (!from || (!this.flying && Math.hypot(...shift(event)) < 5)) return;
      if (!this.flying) {
        const { left, top, width } = node.getBoundingClientRect();
        this.flying = this.node.appendChild(node.cloneNode(true));
        this.flying.classList.add("flying");
        Object.assign(this.flying.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
      }
      this.flying.style.translate = shift(event).map((pixels) => `${pixels}px`).join(" ");
    };
    node.onpointerup = node.onpointercancel = (event) => {
      const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
      if (event.type === "pointerup" && !this.flying) this.#tap(node, card.item, pile);
      else if (event.type === "pointerup" && target) this.#drop(card.item, pile, Number(target.dataset.pile));
      this.flying?.remove();
      from = this.flying = null;
    };
    return node;
  }

  #tap(node, item, pile) {
    if (this.#picked && this.#picked[1] !== pile) return this.#drop(...this.#picked, pile);
    this.node.querySelector(".picked")?.classList.remove("picked");
    this.#picked = this.#picked?.[0] === item ? null : [item, pile];
    node.classList.toggle("picked", Boolean(this.#picked));
  }
}
