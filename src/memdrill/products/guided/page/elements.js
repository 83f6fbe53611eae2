// Text only ever becomes a text node, so nothing that is pasted or in a driver can be markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

// Gives a control a key, and shows the key on it. keys.js presses the control.
export function keyed(control, key) {
  if (!key) return control;
  control.dataset.key = key.toLowerCase();
  (control.querySelector("input") ?? control).ariaKeyShortcuts = key;
  control.append(make("kbd", { ariaHidden: "true" }, key));
  return control;
}

// Changes a button's key, or takes it away.
export function setKey(control, key) {
  control.querySelector("kbd")?.remove();
  control.removeAttribute("data-key");
  control.ariaKeyShortcuts = null;
  keyed(control, key);
}

export const button = (text, onclick, key, className = "") =>
  keyed(make("button", { type: "button", onclick, className }, text), key);

export const bullets = (items) => items.length > 0 && make("ul", {}, items.map((item) => make("li", {}, item)));

// The one place for markup. memdrill made it from Markdown, with no HTML, links or images.
export const rendered = (html) => make("div", { className: "reply", innerHTML: html });
