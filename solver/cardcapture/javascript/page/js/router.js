// Which game is on the table. Opening one never ends another: that stays on the shelf, and is offered back.

import { isDetermined, parseRules, readRecord, rulesText } from "../../lib/core.js";
import { button } from "./dom.js";
import { modeOfLink, readLink } from "./formats/link.js";
import { stateOf, tableName } from "./rules/follow.js";
import { checkedLog } from "./rules/start.js";
import { Play } from "./screens/play.js";
import { isPuzzleLink, openPuzzles } from "./screens/puzzles.js";
import { notesOnDeal } from "./screens/questions.js";
import { RealPack } from "./screens/real-pack.js";
import { Watch } from "./screens/watch.js";
import { reporting } from "./solver.js";
import { Game } from "./state/game.js";
import { isSame, undealtLog } from "./state/log.js";
import { currentIn, hasEntries, isInProgress, shelved, shelvedAs } from "./state/shelf.js";
import { clearPage, setNotice, setPrompt } from "./views/felt.js";
import { describeGame } from "./views/sheets.js";
import { BARE_TABLE, drawTable } from "./views/table.js";

/** @import { Screen } from "./screens/screen.js" */

/** @type {Record<Mode, typeof Screen>} */
const SCREENS = { play: Play, watch: Watch, mirror: RealPack };
const RANDOM_SEEDS = 1_000_000; // short enough to tell a friend
const MAY_BE_CUT = "this link names no round, so its line may have been cut short";

/**
 * Null if the link could not be opened.
 * @type {Screen | null}
 */
export let screen = null;

export const randomSeed = () => Math.floor(Math.random() * RANDOM_SEEDS);

export const currentMode = () => /** @type {Mode} */ (document.body.dataset.mode);

export const rulesInForce = () => (screen?.game ?? shelved().at(0))?.log.game.rules ?? "mars";

/**
 * Play needs to know the cards to come, and Real pack asks for them.
 * @param {Log} log
 * @param {Mode} wanted
 * @returns {Mode}
 */
export function modeFor(log, wanted) {
  if (wanted === "watch") {
    return wanted;
  }
  return isDetermined(readRecord(log.game).start) ? "play" : "mirror";
}

/** @type {Start} */
export const start = (mode, log, details) => visit(Game.start(mode, log, details));

/** @param {Stored} game */
export const resume = (game) => visit(new Game(shelvedAs(game.id) ?? game));

export function openAddress() {
  const mode = modeOfLink(location.hash);
  const isFrontDoor = !location.hash;
  leave(mode);
  if (isPuzzleLink(location.hash)) {
    openPuzzles();
  } else {
    reporting(() => show(gameAt(location.hash, mode), isFrontDoor), refuse);
  }
}

/**
 * @param {string} address
 * @param {Mode} mode
 */
function gameAt(address, mode) {
  const own = currentIn(mode);
  const id = history.state?.id;
  /** @param {Stored} game */
  const isHere = (game) => game.address === address;
  const known = own && (isHere(own) || own.id === id) ? own : (shelvedAs(id) ?? shelved().find(isHere));
  if (known) {
    return new Game(known);
  }
  const { keys, viewing, mayBeCut } = readLink(address);
  const followed = Object.keys(keys).length === 0 && ownGame(mode);
  if (followed) {
    return followed;
  }
  const isUndealt = Object.keys(keys).every((key) => key === "rules" || key === "shuffle");
  if (isUndealt && mode === "mirror") {
    return Game.start(mode, undealtLog(rulesText(parseRules(keys.rules ?? rulesInForce()))));
  }
  const log = checkedLog(isUndealt ? { seed: randomSeed(), rules: rulesInForce(), ...keys } : keys);
  const { round, before, ...notes } = viewing;
  const details =
    mode === "watch" ? { draft: { round, before }, ...notes, warnings: mayBeCut ? [MAY_BE_CUT] : [] } : {};
  return Game.start(modeFor(log, mode), log, details);
}

/**
 * What a mode's tab leads to: its own game, unless Play or Watch has since moved on and the other can follow.
 * @param {Mode} mode
 */
function ownGame(mode) {
  const own = currentIn(mode);
  const other = mode !== "mirror" && currentIn(mode === "play" ? "watch" : "play");
  if (other) {
    const notes = { ...notesOnDeal(other.notes), isFromOtherMode: true };
    const isNewer = !own || (other.started > own.started && !other.notes.isFromOtherMode);
    if (mode === "watch" && (isNewer || isLeftBehind(own, other))) {
      return Game.start(mode, other.log, { ...notes, solve: other.log.line.length > 0 ? "no" : undefined });
    }
    if (mode === "play" && isNewer && "seed" in other.log.game && !(own && hasEntries(own))) {
      return Game.start(mode, { game: other.log.game, line: [] }, notes);
    }
  }
  return own && new Game(own);
}

/**
 * Whether the deal that was watched has since been played to another table. A win that is being followed stays.
 * @param {Stored} watched
 * @param {Stored} played
 */
function isLeftBehind(watched, played) {
  if (played.changed <= watched.changed || !isSame(played.log.game, watched.log.game)) {
    return false;
  }
  const { rounds, table, outcome } = stateOf(watched.log);
  const onTheWay = outcome === "won" ? rounds.flatMap((round) => [round.before, round.table]) : [];
  return ![...onTheWay, table].map(tableName).includes(tableName(stateOf(played.log).table));
}

/** @param {Game} game */
function visit(game) {
  history.pushState({ id: game.id }, "", game.address);
  show(game);
}

/** @param {Game} game */
function show(game, offersAnyMode = false) {
  leave(game.mode);
  const offer = offerOf(({ id, mode }) => id !== game.id && (offersAnyMode ? mode !== "watch" : mode === game.mode));
  screen = new SCREENS[game.mode](game, start, offer);
  screen.refresh();
}

/** @param {Mode} mode */
function leave(mode) {
  screen?.close();
  screen = null;
  clearPage(mode);
}

/** @param {string} reason */
function refuse(reason) {
  const offer = offerOf(() => true);
  leave(currentMode());
  drawTable(BARE_TABLE);
  setPrompt("This link is damaged.", "Nothing was dealt.");
  setNotice({ text: reason, tone: "bad", actions: [offer && button("Resume", offer.accept)] });
}

/**
 * The way back to the latest unfinished game of some kind.
 * @param {(game: Stored) => boolean} isOffered
 * @returns {Offer | undefined}
 */
function offerOf(isOffered) {
  const game = shelved().find((each) => isInProgress(each) && isOffered(each));
  return game && { text: `kept for you: ${describeGame(game)}`, accept: () => resume(game) };
}
