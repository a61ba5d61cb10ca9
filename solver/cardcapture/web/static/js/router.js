// Which game is on the table. Opening one never ends another: that stays on the shelf, and is offered back.

import { NoAnswerError, ask, reporting } from "./api.js";
import { button } from "./dom.js";
import { Play } from "./screens/play.js";
import { RealPack } from "./screens/real-pack.js";
import { Watch } from "./screens/watch.js";
import { readAddress } from "./state/address.js";
import { Game } from "./state/game.js";
import { logOf, undealtLog } from "./state/log.js";
import { currentIn, hasEntries, isInProgress, shelved, shelvedAs } from "./state/shelf.js";
import { clearPage, setBusy, setNotice, setPrompt } from "./views/felt.js";
import { describeGame } from "./views/sheets.js";
import { BARE_TABLE, drawTable } from "./views/table.js";

const SCREENS = { play: Play, watch: Watch, mirror: RealPack };
const RANDOM_SEEDS = 1_000_000;

/** Null while a link is being opened, or if it cannot be. */
export let screen = null;
let opening = new AbortController();

export const randomSeed = () => Math.floor(Math.random() * RANDOM_SEEDS);

export const currentMode = () => document.body.dataset.mode;

export const rulesInForce = () => (screen?.game ?? shelved()[0])?.log.game.rules ?? "mars";

export const modeFor = (state, wanted) => (wanted === "watch" ? wanted : state.determined ? "play" : "mirror");

/** Put a new game on the table. It takes what `Game.start` does. */
export const start = (...details) => visit(Game.start(...details));

export const resume = (id) => visit(new Game(shelvedAs(id)));

export async function openAddress() {
  const link = readAddress(location.hash);
  const isFrontDoor = !location.hash;
  const signal = leave(link.mode);
  if (link.damage) return refuse("This link is damaged.", link.damage);
  await reporting(
    async () => show(await gameFor(link, signal), isFrontDoor),
    (error) => {
      if (!(error instanceof NoAnswerError)) return refuse("This link is damaged.", error.message);
      refuse("The game is not open yet.", error.message, openAddress);
    },
  );
}

async function gameFor({ mode, keys, watch }, signal) {
  const isHere = (game) => game?.address === location.hash;
  // A reload that crosses the server's answer comes back to an address one move old, so history holds the id as well.
  const known = [currentIn(mode)].find(isHere) ?? shelvedAs(history.state?.id) ?? shelved().find(isHere);
  if (known) return new Game(known);
  const own = Object.keys(keys).length === 0 && ownGame(mode);
  if (own) return own;
  const isUndealt = Object.keys(keys).every((key) => key === "rules" || key === "shuffle");
  const game = isUndealt ? { seed: randomSeed(), rules: rulesInForce(), ...keys } : keys;
  const state = await ask("table", { game }, signal);
  if (isUndealt && mode === "mirror") return Game.start(mode, undealtLog(state.game.rules));
  const { round, before, ...notes } = watch;
  const details = mode === "watch" ? { draft: { round, before }, ...notes } : {};
  return Game.start(modeFor(state, mode), logOf(state.game), details);
}

/** What a mode's tab leads to: its own game, unless Play or Watch has since moved on and the other can follow. */
function ownGame(mode) {
  const own = currentIn(mode);
  const other = mode !== "mirror" && currentIn(mode === "play" ? "watch" : "play");
  const isNewer = other && (!own || (other.started > own.started && !other.notes.isFromOtherMode));
  if (isNewer && mode === "watch") {
    const isBeingPlayed = other.past.length > 0 && !other.isOver;
    return Game.start(mode, other.log, { isFromOtherMode: true, solve: isBeingPlayed ? "no" : undefined });
  }
  if (isNewer && "seed" in other.log.game && !(own && hasEntries(own)))
    return Game.start(mode, { game: other.log.game, line: [] }, { isFromOtherMode: true });
  return own && new Game(own);
}

function visit(game) {
  history.pushState({ id: game.id }, "", game.address);
  show(game);
}

function show(game, offersAnyMode = false) {
  leave(game.mode);
  const isOffered = ({ id, mode }) => id !== game.id && (offersAnyMode ? mode !== "watch" : mode === game.mode);
  screen = new SCREENS[game.mode](game, { start, offer: offerOf(isOffered) });
  screen.open();
}

function leave(mode) {
  opening.abort();
  opening = new AbortController();
  screen?.close();
  screen = null;
  clearPage(mode);
  return opening.signal;
}

function refuse(lead, reason, retry) {
  const offer = offerOf(() => true);
  const action = retry ? button("Try again", retry) : offer && button("Resume", offer.accept);
  drawTable(BARE_TABLE);
  setPrompt(lead, "Nothing was dealt.");
  setNotice({ text: reason, tone: "bad", actions: [action] });
  setBusy(false);
}

/** The way back to the latest unfinished game of some kind, if there is one. */
function offerOf(isOffered) {
  const game = shelved().find((each) => isInProgress(each) && isOffered(each));
  return game && { text: `kept for you: ${describeGame(game)}`, accept: () => resume(game.id) };
}
