// Making elements. A string child is always a text node, so nothing that a user wrote can become markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * `name` says which control this is from one drawing to the next, and `key` is its shortcut. One that `repeats` may be
 * pressed twice running. A `disabled` one keeps the focus, so that a second Enter reaches no other.
 */
export function button(content, onclick, { name = content, key, repeats, disabled, ...attributes } = {}) {
  const own = {
    type: "button",
    onclick: !disabled && onclick,
    "aria-disabled": Boolean(disabled) && "true",
    "aria-keyshortcuts": key,
    "data-name": name,
    "data-repeats": repeats,
  };
  return html("button", { ...own, ...attributes }, content);
}

/** Replace an element's children. The focus stays on its control, and never moves to another. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.name;
  element.replaceChildren(...present(children));
  if (!focused) return;
  const same = [...element.querySelectorAll("[data-name]")].find((each) => each.dataset.name === focused);
  (same ?? byId("felt")).focus({ preventScroll: true });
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
