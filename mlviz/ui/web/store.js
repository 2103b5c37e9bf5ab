// The browser's copy of the lecture. A change made in Python is written once; otherwise the
// stored copy wins, which brings it back after a reload and keeps two tabs in step.

const NAME = "mlviz-lecture";
let written = "";
let offered = "";

/** @param {{data: {text: string, version: string, epoch: string}, setStateValue: Function}} component */
export default function ({ data, setStateValue }) {
  const offer = () => {
    const text = localStorage.getItem(NAME);
    if (!text || text === data.text || offered === data.epoch + data.version + text) return;
    offered = data.epoch + data.version + text;
    setStateValue("stored", { text, at: Date.now() });
  };
  const href = location.origin + location.pathname;
  if (window !== top && data.url !== href) setStateValue("url", { href, at: Date.now() });
  try {
    if (data.version && data.version !== written) localStorage.setItem(NAME, data.text);
    written = data.version;
    offer();
    window.onstorage = offer;
  } catch (error) {
    // A frame on another site may be denied storage. The lesson itself must still work.
    console.warn("mlviz cannot keep lectures in this browser:", error);
  }
}
