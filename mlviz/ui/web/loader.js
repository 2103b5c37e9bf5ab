// Streamlit resends this file with every answer, so it only hands over to the real modules.

/** @param {{data: Uint8Array, parentElement: HTMLElement, setStateValue: Function}} component */
export default async function ({ data, parentElement, setStateValue }) {
  const message = JSON.parse(new TextDecoder().decode(data));
  const { receive } = await import(new URL(`${message.assets.web}/main.js`, document.baseURI).href);
  return receive(parentElement, message, (value) => setStateValue("message", value));
}
