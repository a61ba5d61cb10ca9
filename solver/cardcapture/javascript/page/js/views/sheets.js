// The dialog that lists a pile or some games, or shows a long message whole.

import { button, dialogById, fill, html } from "../dom.js";
import { follow } from "../rules/follow.js";
import { gameName, labels, withCards } from "../words.js";
import { bySuit, smallCard } from "./cards.js";
import { note } from "./panel.js";

/** @type {Record<Mode, string>} */
const MODE_NAMES = { play: "Play", watch: "Watch", mirror: "Real pack" };

/**
 * @param {string} title
 * @param {string} about
 * @param {Cards} cards
 * @param {Cards} buried
 */
export function showPile(title, about, cards, buried) {
  const under = html(
    "div",
    { class: "suit-line" },
    buried.map((card) => smallCard(card)),
  );
  openSheet(
    title,
    note(about),
    bySuit(cards, smallCard),
    buried.length > 0 && [html("h3", {}, "Buried, first to return first"), under],
  );
}

/** @param {Stored} game */
export const describeGame = ({ log, progress }) => [gameName(log.game), progress].filter(Boolean).join(", ");

/**
 * @param {Stored[]} games
 * @param {string | undefined} currentId
 * @param {(game: Stored) => void} onResume
 */
export function showGames(games, currentId, onResume) {
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const rows = games.map((game) => {
    const when = game.id === currentId ? "on the table now" : clock.format(game.changed);
    const details = [MODE_NAMES[game.mode], `${game.log.game.rules} rules`, when].join(" · ");
    return choice(game.id, describeGame(game), [cardsOnShow(game), details], () => onResume(game));
  });
  const about = games.length
    ? "Kept in this browser. Choose one to go on with it."
    : "None yet. Each is kept here as you play.";
  openSheet("Your games", note(about), rows);
}

/**
 * @param {string} about
 * @param {Keys[]} games
 * @param {(game: Keys) => void} onOpen
 */
export function showGamesOfFile(about, games, onOpen) {
  const rows = games.map((game, index) => {
    const details = [game.date, game.rules && `${game.rules} rules`, game.verdict].filter(Boolean).join(" · ");
    return choice(`game ${index}`, `${index + 1}. ${gameName(game)}`, [details], () => onOpen(game));
  });
  openSheet("Choose a game", note(about), rows);
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function openSheet(title, ...content) {
  const sheet = dialogById("sheet");
  const close = button("Close", () => sheet.close());
  fill(sheet, html("div", { class: "head" }, html("h2", { id: "sheet-title" }, title), close), content);
  sheet.showModal();
}

/**
 * What tells one game from another, for a player who has its cards on the table.
 * @param {Stored} game
 */
function cardsOnShow({ mode, log, draft }) {
  if (mode === "watch") {
    return "";
  }
  const { row = log.setup?.dealt.toReversed() ?? [], hand = [] } = follow(log).state?.table ?? {};
  const piles = { Row: row.length ? row : (draft.table?.placed.row.filter((card) => card !== null) ?? []), Hand: hand };
  return Object.entries(piles)
    .flatMap(([name, cards]) => (cards.length ? `${name} ${labels(cards)}` : []))
    .join(" · ");
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string[]} details
 * @param {() => void} onChoose
 */
function choice(name, title, details, onChoose) {
  const content = html(
    "span",
    {},
    title,
    details.map((text) => text && html("small", {}, withCards(text))),
  );
  return button(content, onChoose, { name, class: "choice" });
}
