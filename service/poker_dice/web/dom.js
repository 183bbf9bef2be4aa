// Strings only ever become text nodes, so a player's name cannot be markup.

export const byId = (id) => document.getElementById(id);

export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function mountScreen(templateId) {
  const screen = byId("screen");
  screen.replaceChildren(byId(templateId).content.cloneNode(true));
  screen.focus({ preventScroll: true });
  scrollTo(0, 0);
  document.title = "Poker Dice";
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}
