// The banner of an experiment or a challenge: the question, then the answer with live numbers.
import { changed, el, iconButton, refill } from "./dom.js";
import { words } from "./text.js";

export const NO_ANSWER = 9; // as in `lessons/core/state.py`

/** Whether a prediction is still due. @param {object | null} experiment */
export const asking = (experiment) => Boolean(experiment?.options && !experiment.guess);

/** @param {object} experiment @param {(operation: unknown[]) => void} post */
function body({ id, options, answer, guess, explanation }, post) {
  const button = (label, operation) => el("button", { onclick: () => post(operation) }, words(label));
  const again = button("Start again", ["try", id]);
  if (!options) {
    if (explanation) return [el("p", {}, el("b.good", {}, guess ? "One solution. " : "✓ Solved. "), words(explanation))];
    return [el("div.buttons", {}, el("span.muted", {}, "Not solved yet."), button("Show me", ["reveal", NO_ANSWER]), again)];
  }
  if (!guess) {
    return [el("div.buttons", {}, el("span.muted", {}, "Predict first:"), ...options.map((text, i) => button(text, ["reveal", i + 1])))];
  }
  if (!explanation) {
    return [el("div.buttons", {}, el("span.muted", {}, "The scene has changed, so the answer no longer describes it."), again)];
  }
  const [tone, verdict] = guess === NO_ANSWER ? ["plain", "Answer: "] : guess === answer + 1 ? ["good", "✓ Right: "] : ["bad", "✗ Not quite. The answer: "];
  return [el("p", {}, el(`b.${tone}`, {}, verdict, words(options[answer].replace(/\.$/, "")), ". "), words(explanation))];
}

/** @param {HTMLElement} node @param {object | null} experiment @param {(operation: unknown[]) => void} post */
export function showExperiment(node, experiment, post) {
  if (!changed(node, experiment)) return;
  node.hidden = !experiment;
  if (!experiment) return;
  const close = iconButton("close", "Close the experiment", () => post(["set", { experiment: "" }]));
  refill(node, [el("div", {}, el("p.question", {}, words(experiment.question)), ...body(experiment, post)), close]);
}
