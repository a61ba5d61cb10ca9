// Cards slide from where they were to where they are.

const TIMING = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };

/**
 * Call `redraw`, and animate the difference. `pileOf(card)` names the pile to which a card left.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 * @param {(card: Card) => string} pileOf
 */
export function sliding(root, redraw, pileOf) {
  if (!root.hasChildNodes() || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    return redraw();
  }
  const before = places(root);
  redraw();
  const after = places(root);
  /** @param {string} name */
  const pile = (name) => (root.querySelector(`.pile.${name} .stack`) ?? root).getBoundingClientRect();
  for (const [card, { element, box }] of after) {
    const from = before.get(card)?.box ?? pile(element.closest(".row") ? "enemy" : "draw");
    if (from.x !== box.x || from.y !== box.y) {
      element.animate({ transform: [shift(box, from), "none"] }, TIMING);
    }
  }
  for (const [card, { element, box }] of before) {
    if (!after.has(card)) {
      fly(/** @type {SVGElement} */ (element.firstChild), box, pile(pileOf(card)));
    }
  }
}

/** @param {HTMLElement} root */
function places(root) {
  const cards = [...root.querySelectorAll("[data-card]")];
  return new Map(
    cards.map((element) => [
      element.getAttribute("data-card") ?? "",
      { element, box: element.getBoundingClientRect() },
    ]),
  );
}

/**
 * @param {SVGElement} face
 * @param {DOMRect} box
 * @param {DOMRect} goal
 */
function fly(face, box, goal) {
  face.classList.add("flying");
  face.style.left = `${box.x}px`;
  face.style.top = `${box.y}px`;
  face.style.width = `${box.width}px`;
  document.body.append(face);
  face.animate({ transform: ["none", shift(box, goal)], opacity: [1, 1, 0] }, TIMING).onfinish = () => face.remove();
}

/**
 * @param {DOMRect} box
 * @param {DOMRect} to
 */
const shift = (box, to) => `translate(${to.x - box.x}px, ${to.y - box.y}px) scale(${to.width / box.width})`;
