// The chart of a game's chances, round by round.

import { svg } from "../dom.js";
import { percent } from "../words.js";

/** @import { Judged } from "./review.js" */

const PLOT = { left: 40, right: 312, top: 10, bottom: 122 };
const TICK_STEPS = [1, 5, 10];
const MOST_TICKS = 8;
const FLOORS = [0.98, 0.9, 0.8, 0.5]; // a well-played game would be a flat line on the whole scale

/** @param {Judged[]} choices at least one */
export function chart(choices) {
  const first = choices[0];
  const last = choices[choices.length - 1];
  const floor = FLOORS.find((each) => choices.every(({ chance }) => chance >= each)) ?? 0;
  /** @param {number} round */
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / last.round;
  /** @param {number} chance */
  const y = (chance) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (chance - floor)) / (1 - floor);
  const points = choices.map(({ round, phase, chance }) => [x(phase === "discard" ? round - 0.5 : round), y(chance)]);
  const area = [[points[0][0], PLOT.bottom], ...points, [points[points.length - 1][0], PLOT.bottom]];
  const step = TICK_STEPS.find((each) => last.round <= MOST_TICKS * each) ?? last.round;
  const ticks = Array.from({ length: Math.floor(last.round / step) }, (_, index) => step * (index + 1));
  const label = `Chance of winning by round, from ${percent(first.chance, first.exact)} to ${percent(last.chance, last.exact)}`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 322 142", role: "img", "aria-label": label },
    [floor, (floor + 1) / 2, 1].map((level) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
      svg("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, `${Math.round(100 * level)}%`),
    ]),
    ticks.map((round) => svg("text", { x: x(round), y: PLOT.bottom + 16, "text-anchor": "middle" }, round)),
    svg("polygon", { points: area.join(" ") }),
    svg("polyline", { points: points.join(" ") }),
    choices.map((choice, index) => dot(choice, points[index])),
  );
}

/**
 * @param {Judged} choice
 * @param {number[]} point
 */
function dot({ round, playedText, chance, exact, isMistake }, [cx, cy]) {
  const title = svg("title", {}, `Round ${round}, ${playedText}: ${percent(chance, exact)}`);
  return svg("circle", { cx, cy, r: 4, class: isMistake && "mistake" }, title);
}
