// Joins Streamlit's component to the instrument, once the libraries have loaded.
import { Channel } from "./channel.js";
import { el, STYLES } from "./dom.js";
import { Instrument } from "./instrument.js";
import { useKatex } from "./text.js";

/** @type {Promise<unknown> | undefined} */
let libraries;
/** @type {WeakMap<HTMLElement, Instrument>} */
const mounted = new WeakMap();
// One per tab: its numbering runs on from lesson to lesson, as the server's does.
const channel = new Channel();

/** @param {{web: string, plotly: string, katex: string}} assets */
function load(assets) {
  const attach = (node) =>
    new Promise((resolve, reject) => document.head.append(Object.assign(node, { onload: resolve, onerror: reject })));
  return Promise.all([
    attach(el("script", { src: assets.plotly })),
    ...STYLES.map((name) => attach(el("link", { rel: "stylesheet", href: `${assets.web}/${name}` }))),
    import(new URL(assets.katex, document.baseURI).href).then((module) => useKatex(module.default)),
  ]);
}

/**
 * @param {HTMLElement} parent
 * @param {object} message what `wire.describe` made
 * @param {(message: object) => void} send
 * @returns {Promise<() => void>} called by Streamlit on unmount
 */
export async function receive(parent, message, send) {
  await (libraries ??= load(message.assets));
  if (!parent.isConnected) return () => {};
  if (!mounted.has(parent)) mounted.set(parent, new Instrument(parent, channel));
  const instrument = mounted.get(parent);
  // The next request leaves first, so that Python computes while the browser draws.
  channel.answered(message, send);
  instrument.show(message);
  // Streamlit also calls this when a newer message overtakes one that is still waiting for the libraries.
  return () => setTimeout(() => parent.isConnected || instrument.close());
}
