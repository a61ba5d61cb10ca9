// Making elements. A string child is always a text node, so nothing that a user wrote can become markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", "data-focus": label, onclick, ...attributes }, label);
}

/** Replace an element's children. The keyboard's focus stays on its control, or failing that, nearby. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement.dataset.focus : null;
  element.replaceChildren(...present(children));
  if (!focused) return;
  const controls = [...element.querySelectorAll("[data-focus]:enabled")];
  (controls.find((each) => each.dataset.focus === focused) ?? controls[0])?.focus({ preventScroll: true });
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);
