// The side panel: advice, and the list of rounds.

import { byId, classes, fill, html } from "./dom.js";
import { percent, withCards } from "./words.js";

const HINTS_SHOWN = 5;

export const note = (...text) => html("p", { class: "faint" }, text);
export const heading = (text, tone) => html("h2", { class: tone }, text);
export const working = (text) => html("p", { class: "working" }, text);

export const setAdvice = (...content) => fill(byId("advice"), content);

/** On a phone the panel lies under the table, where an answer could go unseen. */
export const revealAdvice = () => byId("advice").scrollIntoView({ block: "nearest" });

/** With `onPick(number)` the rounds are buttons. */
export function setLog(rounds, { current, onPick } = {}) {
  const items = rounds
    .filter(({ action }) => action)
    .map(({ round, action, summary, story }) => {
      const control = onPick && {
        onclick: () => onPick(round),
        "data-focus": `round ${round}`,
        tabindex: round === (current ?? 1) ? 0 : -1,
      };
      return html(
        "li",
        {},
        html(
          onPick ? "button" : "div",
          {
            class: `entry ${action.action}`,
            title: story.join(" "),
            "aria-current": round === current && "step",
            ...control,
          },
          html("span", { class: "number" }, round),
          html("span", {}, withCards(summary)),
        ),
      );
    });
  const list = html("ol", {}, items);
  fill(byId("log"), items.length > 0 && [heading("Rounds"), list]);
  const shown = list.querySelector("[aria-current]");
  if (shown) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
}

export function hintView({ choices }, onPick) {
  // Choices that differ only in which joker they use read alike, and are one to a person.
  const distinct = choices.filter((choice, index) => choices.findIndex(({ text }) => text === choice.text) === index);
  const rows = distinct.map((choice, index) => {
    const bar = html("span", { class: "bar" });
    bar.style.width = `${100 * choice.chance}%`;
    return html(
      "button",
      { class: classes("choice", index === 0 && "best"), onclick: () => onPick(choice) },
      html("span", {}, withCards(choice.text)),
      html(
        "span",
        { class: "chance" },
        percent(choice.chance),
        html("small", {}, choice.exact ? "exact" : "estimated"),
      ),
      bar,
    );
  });
  const rest = rows.slice(HINTS_SHOWN);
  return [
    heading("Hint"),
    rows.slice(0, HINTS_SHOWN),
    rest.length > 0 && html("details", {}, html("summary", {}, `${rest.length} more`), rest),
    note("The chance of winning, without peeking. Click a choice to pick its cards."),
  ];
}

export function verdictView(result) {
  if (result.foresight) return oddsView(result);
  return {
    winnable: [heading("Winnable", "good"), note("A win exists for a player who knows the shuffles.")],
    unwinnable: [heading("Unwinnable", "bad"), note("Proved: no play wins, even with every shuffle known.")],
    unknown: [heading("Unknown"), note("The search ran out of time, with no win found and none ruled out.")],
  }[result.verdict];
}

function oddsView({ verdict, foresight, no_peek: blind, exact }) {
  const figure = (label, text) => [html("dt", {}, label), html("dd", {}, text)];
  const share = ({ won, low, high }, games) => [
    `${won} of ${games} won`,
    html("div", { class: "faint" }, `${percent(low)} to ${percent(high)}`),
  ];
  return [
    { winnable: heading("Winnable, however the cards fall", "good"), unwinnable: heading("Unwinnable", "bad") }[
      verdict
    ] ?? heading("It depends on the cards"),
    html(
      "dl",
      {},
      exact !== undefined && figure("Perfect play", `exactly ${percent(exact)}`),
      figure("Our player", share(blind, blind.played)),
      figure("With foresight", share(foresight, foresight.won + foresight.lost + foresight.unknown)),
    ),
    note("Sampled shuffles, with 95% intervals. Our player sees only what you see; foresight knows every card."),
  ];
}
