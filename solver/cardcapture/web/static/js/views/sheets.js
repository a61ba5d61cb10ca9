// The dialog that lists a pile, or the games kept in this browser.

import { button, byId, fill, html } from "../dom.js";
import { gameName } from "../words.js";
import { bySuit, smallCard } from "./cards.js";

const MODE_NAMES = { play: "Play", watch: "Watch", mirror: "Real pack" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function showPile(title, note, cards, buried) {
  const under = html(
    "div",
    { class: "suit-line" },
    buried.map((card) => smallCard(card)),
  );
  open(
    title,
    note,
    bySuit(cards, smallCard),
    buried.length > 0 && [html("h3", {}, "Buried, first to return first"), under],
  );
}

/** `game` is as the shelf holds it. */
export const describeGame = ({ log, progress }) => [gameName(log.game), progress].filter(Boolean).join(", ");

export function showGames(games, onResume) {
  const row = (game) => {
    const details = [MODE_NAMES[game.mode], `${game.log.game.rules} rules`, WHEN.format(game.changed)].join(" · ");
    const content = html("span", {}, describeGame(game), html("small", {}, details));
    return button(content, () => onResume(game.id), { name: game.id, class: "choice" });
  };
  const note = games.length
    ? "Kept in this browser. Choose one to go on with it."
    : "None yet. Each is kept here as you play.";
  open("Your games", note, games.map(row));
}

function open(title, note, ...content) {
  const sheet = byId("sheet");
  const head = html(
    "div",
    { class: "head" },
    html("h2", { id: "sheet-title" }, title),
    button("Close", () => sheet.close()),
  );
  fill(sheet, head, html("p", { class: "faint" }, note), content);
  sheet.showModal();
}
