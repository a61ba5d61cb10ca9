// Making elements. A string child is always a text node, so nothing that a user wrote can become markup.

/** @typedef {Record<string, unknown>} Attributes A function is a handler, and false or null is left out. */
/** @typedef {{ name?: string, key?: string, repeats?: boolean, disabled?: boolean } & Attributes} ButtonAttributes */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));
/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Content} children
 * @returns {HTMLElement}
 */
export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Content} children
 * @returns {SVGElement}
 */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * `name` says which control this is from one drawing to the next, and `key` is its shortcut. One that `repeats` may be
 * pressed twice running. A `disabled` one keeps the focus, so that a second Enter reaches no other.
 * @param {Content} content
 * @param {(() => unknown) | null} onclick
 * @param {ButtonAttributes} settings
 */
export function button(content, onclick, { name = String(content), key, repeats, disabled, ...attributes } = {}) {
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

/**
 * Replace an element's children. The focus stays on its control, and never moves to another.
 * @param {HTMLElement} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-name");
  element.replaceChildren(...present(children));
  if (!focused) {
    return;
  }
  const same = element.querySelector(`[data-name="${CSS.escape(focused)}"]`);
  (same instanceof HTMLElement ? same : byId("felt")).focus({ preventScroll: true });
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {Made}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Object.assign(element, { [name]: value });
    } else if (isPresent(value)) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {unknown} value */
const isPresent = (value) => (value ?? false) !== false;

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function present(content) {
  if (Array.isArray(content)) {
    return content.flatMap(present);
  }
  if (content instanceof Node) {
    return [content];
  }
  return isPresent(content) ? [String(content)] : [];
}
