// The review of a played game: what decided it, a chart of its chances, and its worst mistakes.

import { button, html, svg } from "../dom.js";
import { counted, percent, withCards } from "../words.js";
import { heading, note } from "./advice.js";

const MISTAKES_SHOWN = 5;
const PLOT = { left: 40, right: 312, top: 10, bottom: 122 };
const FLOORS = [0.98, 0.9, 0.8, 0.5, 0]; // a well-played game would be a flat line on the whole scale

/** `linkTo(choice)` is the address of the table before that choice. */
export function reviewView(review, linkTo, watchRescue) {
  const mistakes = review.choices.filter(({ mistake }) => mistake).sort((one, other) => other.cost - one.cost);
  const items = mistakes
    .slice(0, MISTAKES_SHOWN)
    .map((choice) =>
      html(
        "li",
        {},
        html(
          "a",
          { href: linkTo(choice) },
          `Round ${choice.round}, ${choice.phase === "discard" ? "discard" : "action"}`,
        ),
        ` cost ${(100 * choice.cost).toFixed(1)} percentage points`,
        note("Played: ", withCards(choice.played_text), ` (${percent(choice.chance)})`),
        note("Better: ", withCards(choice.best_text), ` (${percent(choice.best_chance)})`),
      ),
    );
  return [
    heading("Review"),
    turningPointView(review, linkTo),
    review.opening_cause && html("p", {}, "No choice lost this game. ", withCards(review.opening_cause.text)),
    review.cause && html("p", { class: "bad" }, withCards(review.cause.text)),
    review.lost_from && note(`From round ${review.lost_from} on, no play could win, whatever turned up.`),
    review.outcome !== "won" && review.last_winnable_round && note(lastWinnable(review)),
    review.rescue &&
      button(`Watch a win from round ${review.last_winnable_round}, with the coming cards`, () => watchRescue(review)),
    review.choices.length > 0 && chart(review.choices),
    note(
      "Your chance of winning after each choice, by round. ",
      mistakes.length
        ? `${counted(mistakes.length, "choice")} cost a percentage point or more.`
        : "No choice cost as much as a percentage point.",
    ),
    items.length > 0 && html("ul", { class: "mistakes" }, items),
  ];
}

/** One that only knowledge of the shuffles shows would give away an unfinished deal, so it stays folded. */
function turningPointView({ turning_point: point, outcome }, linkTo) {
  if (!point) return null;
  const text = html("p", {}, withCards(point.text), " ", html("a", { href: linkTo(point) }, "See that table"));
  if (outcome || !point.foresight) return text;
  return html("details", {}, html("summary", {}, "What decided it (this gives away cards to come)"), text);
}

function lastWinnable({ last_winnable_round: round, last_winnable_proved: proved, outcome, rounds }) {
  if (!outcome && round > rounds)
    return `With every shuffle known, the game can be won from the start of round ${round}.`;
  const later = proved ? ", and from no later round." : ". The next round is undecided.";
  return `With every shuffle known, the game could be won from the start of round ${round}${later}`;
}

function chart(choices) {
  const last = choices.at(-1).round;
  const floor = FLOORS.find((each) => choices.every(({ chance }) => chance >= each));
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / last;
  const y = (chance) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (chance - floor)) / (1 - floor);
  const points = choices.map(({ round, phase, chance }) => [x(phase === "discard" ? round - 0.5 : round), y(chance)]);
  const step = last > 20 ? 10 : last > 8 ? 5 : 1;
  const ticks = Array.from({ length: Math.floor(last / step) }, (_, index) => step * (index + 1));
  const label = `Chance of winning by round, from ${percent(choices[0].chance)} to ${percent(choices.at(-1).chance)}`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 322 142", role: "img", "aria-label": label },
    [floor, (floor + 1) / 2, 1].map((level) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
      svg("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, `${Math.round(100 * level)}%`),
    ]),
    ticks.map((round) => svg("text", { x: x(round), y: PLOT.bottom + 16, "text-anchor": "middle" }, round)),
    svg("polygon", { points: [[points[0][0], PLOT.bottom], ...points, [points.at(-1)[0], PLOT.bottom]].join(" ") }),
    svg("polyline", { points: points.join(" ") }),
    choices.map((choice, index) =>
      svg(
        "circle",
        { cx: points[index][0], cy: points[index][1], r: 4, class: choice.mistake && "mistake" },
        svg("title", {}, `Round ${choice.round}, ${choice.played_text}: ${percent(choice.chance)}`),
      ),
    ),
  );
}
