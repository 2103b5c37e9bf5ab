// Joins Streamlit's component to the instrument, once the libraries have loaded.
import { Channel } from "./channel.js";
import { el, STYLES } from "./dom.js";
import { Instrument } from "./instrument.js";
import { useKatex } from "./text.js";

/** @typedef {{plotly: Promise<void>, katex: Promise<object>}} Loading what `loader.js` has begun */

/** @type {Promise<unknown> | undefined} */
let libraries;
/** @type {WeakMap<HTMLElement, Instrument>} */
const mounted = new WeakMap();
// One per tab: its numbering runs on from lesson to lesson, as the server's does.
const channel = new Channel();

/** @param {{web: string}} assets @param {Loading} loading */
function load(assets, loading) {
  const attach = (node) =>
    new Promise((resolve, reject) => document.head.append(Object.assign(node, { onload: resolve, onerror: reject })));
  return Promise.all([
    ...STYLES.map((name) => attach(el("link", { rel: "stylesheet", href: `${assets.web}/${name}` }))),
    loading.katex.then((module) => useKatex(module.default)),
  ]);
}

/**
 * @param {HTMLElement} parent
 * @param {object} message what `wire.describe` made
 * @param {(message: object) => void} send
 * @param {Loading} loading
 * @returns {Promise<() => void>} called by Streamlit on unmount
 */
export async function receive(parent, message, send, loading) {
  await (libraries ??= load(message.assets, loading));
  if (!parent.isConnected) return () => {};
  if (!mounted.has(parent)) {
    mounted.set(parent, new Instrument(parent, channel));
    // Plotly is large, so the rest of the screen does not wait for it.
    if (!window.Plotly) mounted.get(parent).waitFor(loading.plotly);
  }
  const instrument = mounted.get(parent);
  // The next request leaves first, so that Python computes while the browser draws.
  // Streamlit sends it from a timer, which ours must follow.
  channel.answered(message, send);
  if (!channel.idle) await new Promise((sent) => setTimeout(sent));
  instrument.show(message);
  // Streamlit also calls this when a newer message overtakes one that is still waiting for the libraries.
  return () => setTimeout(() => parent.isConnected || instrument.close());
}
