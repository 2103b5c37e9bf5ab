// Starts a saved page: the same instrument, with nobody to talk to.
import katex from "katex";
import { el } from "./dom.js";
import { Instrument } from "./instrument.js";
import { useKatex } from "./text.js";

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const message = read("message");
document.head.append(el("script", { textContent: read("plotly") }));
document.title = `${message.title} · mlviz`;
useKatex(katex, "mathml");

const silent = { idle: true, post() {}, release() {}, askForSteps() {} };
const instrument = new Instrument(document.querySelector("main"), silent);
instrument.node.classList.add("offline");
instrument.show(message);
