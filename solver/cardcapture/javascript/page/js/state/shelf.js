// The games kept in the browser. Each has a key of its own, so that two browser tabs never write over each other.

const PREFIX = "cardcapture.game.";
const MOST_GAMES = 40;

/** Newest first. */
export function shelved() {
  const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
  const games = keys.filter((key) => key.startsWith(PREFIX)).map((key) => shelvedAs(key.slice(PREFIX.length)));
  return games.flatMap((game) => (game?.log ? [game] : [])).sort((one, other) => other.changed - one.changed);
}

/**
 * @param {string | null} id
 * @returns {Stored | null}
 */
export const shelvedAs = (id) => unlessRefused(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? "null"));

/**
 * Whether the browser took it.
 * @param {Stored} game
 */
export function shelve(game) {
  const stored = unlessRefused(() => {
    if (localStorage.getItem(PREFIX + game.id) === null) {
      makeRoom();
    }
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
    return true;
  });
  return Boolean(stored);
}

/**
 * The game that this browser tab last had in a mode, as it had it: another tab may since have carried it on.
 * @param {Mode} mode
 * @returns {Stored | null}
 */
export function currentIn(mode) {
  const kept = unlessRefused(() => sessionStorage.getItem(PREFIX + mode));
  // A tab that was opened under an earlier release has only the game's id.
  return kept?.startsWith("{") ? unlessRefused(() => JSON.parse(kept)) : shelvedAs(kept);
}

/** @param {Stored} game */
export const makeCurrent = (game) =>
  unlessRefused(() => sessionStorage.setItem(PREFIX + game.mode, JSON.stringify(game)));

/**
 * Whether there is more to the game than a seed would give again.
 * @param {Stored} game
 */
export const hasEntries = ({ log, future, draft }) =>
  Boolean(log.line.length || future.length || log.setup?.dealt.length || log.game.row || draft.table);

/** @param {Stored} game */
export const isInProgress = (game) => hasEntries(game) && !game.isOver;

/**
 * Watch makes a copy of a game at every look, so what was played outlasts that, and a game in play outlasts all.
 * @param {Stored} game
 */
function worth(game) {
  const isPlayed = game.mode !== "watch";
  return hasEntries(game) ? 1 + Number(isPlayed) + Number(isPlayed && !game.isOver) : 0;
}

/** Of those worth least, the oldest go first. */
function makeRoom() {
  const ranked = shelved().sort((one, other) => worth(other) - worth(one));
  for (const { id } of ranked.slice(MOST_GAMES - 1)) {
    localStorage.removeItem(PREFIX + id);
  }
}

/**
 * Storage may be null, forbidden, full or damaged, and the table must work all the same.
 * @template T
 * @param {() => T} use
 * @returns {T | null}
 */
export function unlessRefused(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
