// Cards slide from where they were to where they are.

const TIMING = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };

/** Call `redraw`, and animate the difference. `pileOf(card)` names the pile to which a card left. */
export function sliding(root, redraw, pileOf) {
  const before = places(root);
  redraw();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = places(root);
  const pile = (name) => root.querySelector(`.pile.${name} .stack`).getBoundingClientRect();
  for (const [card, { element, box }] of after) {
    const from = before.get(card)?.box ?? pile(element.closest(".row") ? "enemy" : "draw");
    if (from.x !== box.x || from.y !== box.y) element.animate({ transform: [shift(box, from), "none"] }, TIMING);
  }
  for (const [card, { element, box }] of before) {
    if (!after.has(card)) fly(element.firstChild, box, pile(pileOf(card)));
  }
}

function places(root) {
  const cards = [...root.querySelectorAll("[data-card]")];
  return new Map(cards.map((element) => [element.dataset.card, { element, box: element.getBoundingClientRect() }]));
}

function fly(face, box, goal) {
  face.classList.add("flying");
  Object.assign(face.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
  document.body.append(face);
  face.animate({ transform: ["none", shift(box, goal)], opacity: [1, 1, 0] }, TIMING).onfinish = () => face.remove();
}

const shift = (box, to) => `translate(${to.x - box.x}px, ${to.y - box.y}px) scale(${to.width / box.width})`;
