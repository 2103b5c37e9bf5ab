// The Save menu: the picture as SVG or PNG, and one HTML file that plays offline.
import { el, icon, STYLES } from "./dom.js";

/** @param {Blob} content @param {string} name */
function download(content, name) {
  const link = el("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} address */
const fetchText = async (address) => (await fetch(address)).text();

/** JSON that cannot close the script element around it. @param {unknown} value */
const embedded = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");

/**
 * The same modules that draw the page, packed with the scene. A file has no folder to import from,
 * so each module goes by its bare name in an import map.
 * @param {object} message @returns {Promise<Blob>}
 */
async function offlinePage(message) {
  const { web, katex } = message.assets;
  const plotly = document.getElementById("mlviz-plotly").src;
  const imports = {};
  const pack = (name, source) => (imports[name] = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`);
  const include = async (name) => {
    if (name in imports) return;
    imports[name] = "";
    const source = await fetchText(`${web}/${name}`);
    const local = /from "\.\/([a-z]+\.js)"/g;
    pack(name, source.replaceAll(local, 'from "$1"'));
    await Promise.all([...source.matchAll(local)].map(([, needed]) => include(needed)));
  };
  await include("offline.js");
  pack("katex", await fetchText(katex));
  const styles = await Promise.all(STYLES.map((name) => fetchText(`${web}/${name}`)));
  return new Blob([
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>mlviz</title>',
    `<meta http-equiv="Content-Security-Policy" content="default-src data: blob: 'unsafe-inline' 'unsafe-eval'">`,
    `<style>body{margin:1rem}${styles.join("\n")}</style><body><main></main>`,
    `<script type="application/json" id="plotly">${embedded(await fetchText(plotly))}</script>`,
    `<script type="application/json" id="message">${embedded({ ...message, assets: null, present: null, notice: "", experiment: null, controls: [], more: [] })}</script>`,
    `<script type="importmap">${embedded({ imports })}</script><script type="module">import "offline.js"</script>`,
  ], { type: "text/html" });
}

export class Takeaways {
  #wantsPage = false;

  /** @param {import("./instrument.js").Instrument} instrument */
  constructor(instrument) {
    this.instrument = instrument;
    const choice = (label, save) => el("button", { onclick: () => ((this.node.open = false), save()) }, label);
    this.node = el("details.save", {}, el("summary", { ariaLabel: "Save" }, icon("save"), "Save"), el("div", {},
      choice("Picture as SVG", () => this.#picture("svg")),
      choice("Picture as PNG", () => this.#picture("png")),
      choice("Offline page (HTML)", () => ((this.#wantsPage = true), this.update()))));
  }

  get #name() {
    return `mlviz-${this.instrument.message.lesson}-${this.instrument.message.view}`;
  }

  /** @param {"svg" | "png"} format */
  async #picture(format) {
    const { toPng, toSvg } = await import("./snapshot.js");
    const { stage, context } = this.instrument;
    const svg = await toSvg(stage.node, context.look.colors["var(--paper)"]);
    download(format === "svg" ? svg : await toPng(svg), `${this.#name}.${format}`);
  }

  /** The page needs every step, so it may have to wait for Python's next answer. */
  async update() {
    if (!this.#wantsPage) return;
    const { message, player } = this.instrument;
    const steps = message.reel && player.allSteps();
    if (message.reel && !steps) return;
    this.#wantsPage = false;
    const whole = steps ? { pool: steps.pool, reel: { ...message.reel, step: player.step, frames: steps.list } } : {};
    download(await offlinePage({ ...message, ...whole }), `${this.#name}.html`);
  }
}
