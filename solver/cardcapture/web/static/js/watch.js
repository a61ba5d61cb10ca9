// Watching a line: the verdict at once, the best win when it comes, and then a round at a time.

import { addressOf, modeFor, remember, visit } from "./address.js";
import { button, html } from "./dom.js";
import { heading, note, setAdvice, setLog, verdictView, working } from "./panel.js";
import { Screen } from "./screen.js";
import { drawTable, markPicked, setControls, setPrompt } from "./table.js";
import { counted } from "./words.js";

const LONGER_SECONDS = 60;

export class Watch extends Screen {
  /** The game as it was given. `state` becomes that game played out to its win. */
  #given;
  /** The round asked for. One past the last is the final table. */
  #round;

  open(game, round) {
    return this.change(async () => {
      this.state = this.#given = await this.ask("table", { game });
      const { table, rounds } = this.state;
      const isRecord = table.outcome || !("seed" in game);
      this.#go(round ?? (isRecord ? 1 : rounds.filter(({ action }) => action).length + 1));
      if (isRecord) setAdvice(heading("A recorded game"), note(`It is ${table.outcome ?? "unfinished"}.`));
      else this.#solve();
    });
  }

  #solve(seconds) {
    const { game } = this.#given;
    return this.advise(async (ask) => {
      setAdvice(working("Looking for a win"));
      const first = await ask("check", { game, time_limit: seconds });
      if (first.verdict !== "winnable") return setAdvice(verdictView(first), this.#longer(first.verdict === "unknown"));
      setAdvice(verdictView(first), working("Looking for the optimal line"));
      const best = await ask("solve", { game, time_limit: seconds });
      this.state = await ask("table", { game: { ...game, line: best.line ?? first.line } });
      setAdvice(lineView(best.line ? best : first), this.#longer(!best.optimal));
      this.#go(this.#round);
    });
  }

  #longer(isOpen) {
    return isOpen && button("Search for a minute", () => this.#solve(LONGER_SECONDS));
  }

  #go(wanted) {
    const { rounds, table } = this.state;
    const end = rounds.filter(({ action }) => action).length + 1;
    const number = Math.min(Math.max(wanted, 1), end);
    const round = number < end ? rounds[number - 1] : null;
    this.#round = wanted;
    remember(addressOf("watch", this.#given.query, wanted));
    drawTable(round?.table ?? table, { rounds: rounds.slice(0, number - 1) });
    if (round) markPicked([...round.action.cards, round.action.target]);
    if (round) setPrompt(`Round ${number} of ${end - 1}.`, round.story.join(" "));
    else if (table.outcome) setPrompt(`The game is ${table.outcome}`, `after ${counted(end - 1, "round")}.`);
    else setPrompt(`Round ${number}.`, "The table as it stands.");
    setLog(rounds, { current: round?.round ?? end - 1, onPick: (picked) => this.#go(picked) });
    this.#offerSteps(number, end);
  }

  #offerSteps(number, end) {
    this.keys = {};
    const step = (label, key, to, attributes) => {
      const disabled = to === number || to < 1 || to > end;
      if (!disabled) this.keys[key] = () => this.#go(to);
      return button(label, () => this.#go(to), { disabled, ...attributes });
    };
    setControls(
      [
        step("First", "home", 1),
        step("Back", "arrowleft", number - 1),
        step("Next", "arrowright", number + 1, { class: "primary" }),
        step("Last", "end", end),
      ],
      [button("Play from here", () => this.#takeOver(number), { class: "quiet" })],
    );
  }

  #takeOver(number) {
    const { game } = this.state;
    const line = game.line
      .slice(0, number)
      .map((round, index) => (index < number - 1 ? round : { discard: round.discard, drawn: round.drawn }));
    return this.change(async () => {
      const { query } = await this.ask("table", { game: { ...game, line } });
      visit(addressOf(modeFor(game), query));
    });
  }
}

function lineView({ rounds, retreats, sacrifices, optimal, played, lower_bound: bound }) {
  const figure = (number, noun) => html("div", {}, html("b", {}, number), ` ${noun}${number === 1 ? "" : "s"}`);
  const floor = bound ? ` No win is shorter than ${counted(bound.rounds, "round")}.` : "";
  return [
    heading(optimal ? "Winnable: the optimal line" : "Winnable: the best line found", "good"),
    html(
      "div",
      { class: "figures" },
      figure(rounds, "round"),
      figure(retreats, "retreat"),
      figure(sacrifices, "sacrifice"),
    ),
    note(
      optimal
        ? `Proved: ${played ? "after the play so far, " : ""}no win is shorter, and none as short has fewer retreats.`
        : `Not proved optimal: the search ran out of time.${floor}`,
      " The line depends on knowing the shuffles.",
    ),
  ];
}
