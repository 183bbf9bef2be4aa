// Strings only ever become text nodes, so a player's name cannot be markup.

import { setTitle } from "./attention.js";

const DOUBLE_TAP = 400;

export const byId = (id) => document.getElementById(id);

export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, style = "") {
  const element = html("button", { class: `button ${style}`.trim(), type: "button" }, label);
  return Object.assign(element, { onclick });
}

export function mountScreen(templateId) {
  const screen = byId("screen");
  screen.replaceChildren(byId(templateId).content.cloneNode(true));
  // The second half of a double tap must not press what has just appeared under the finger.
  const { classList } = screen.firstElementChild;
  classList.add("arriving");
  setTimeout(() => classList.remove("arriving"), DOUBLE_TAP);
  screen.focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle();
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}
