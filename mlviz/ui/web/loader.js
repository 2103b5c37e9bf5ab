// Streamlit resends this file with every answer, so it only starts the downloads and hands over.

/** @param {string} address of a compressed script */
async function run(address) {
  const { body } = await fetch(address, { cache: "force-cache" });
  const stream = body.pipeThrough(new DecompressionStream("gzip"));
  const src = URL.createObjectURL(await new Response(stream, { headers: { "Content-Type": "text/javascript" } }).blob());
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { id: "mlviz-plotly", src, onload, onerror })));
}

let loading;

/** @param {{data: Uint8Array, parentElement: HTMLElement, setStateValue: Function}} component */
export default async function ({ data, parentElement, setStateValue }) {
  const message = JSON.parse(new TextDecoder().decode(data));
  const { web, plotly, katex } = message.assets;
  const module = (address) => import(new URL(address, document.baseURI).href);
  loading ??= { plotly: run(plotly), katex: module(katex), main: module(`${web}/main.js`) };
  return (await loading.main).receive(parentElement, message, (value) => setStateValue("message", value), loading);
}
