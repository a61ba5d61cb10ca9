// The games kept in the browser. Each has a key of its own, so that two browser tabs never write over each other.

const PREFIX = "cardcapture.game.";
const MOST_GAMES = 40;

/** Newest first. */
export function shelved() {
  const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
  const games = keys.filter((key) => key.startsWith(PREFIX)).map((key) => shelvedAs(key.slice(PREFIX.length)));
  return games.filter((game) => game?.log).sort((one, other) => other.changed - one.changed);
}

export const shelvedAs = (id) => unlessRefused(() => JSON.parse(localStorage.getItem(PREFIX + id)));

/** Whether the browser took it. */
export function shelve(game) {
  const stored = unlessRefused(() => {
    if (!shelvedAs(game.id)) makeRoom();
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
    return true;
  });
  return Boolean(stored);
}

/** The game that this browser tab last had in a mode. */
export const currentIn = (mode) => shelvedAs(unlessRefused(() => sessionStorage.getItem(PREFIX + mode)));

export const makeCurrent = ({ mode, id }) => unlessRefused(() => sessionStorage.setItem(PREFIX + mode, id));

/** Whether there is more to the game than a seed would give again. */
export const hasEntries = ({ log, future, draft }) =>
  Boolean(log.line.length || future.length || log.setup?.dealt.length || log.game.row || draft.table);

export const isInProgress = (game) => hasEntries(game) && !game.isOver;

/** The oldest go first, but a game being played outlasts every other kind. */
function makeRoom() {
  const worth = (game) => Number(hasEntries(game)) + Number(isInProgress(game) && game.mode !== "watch");
  const ranked = shelved().sort((one, other) => worth(other) - worth(one));
  for (const { id } of ranked.slice(MOST_GAMES - 1)) localStorage.removeItem(PREFIX + id);
}

/** Storage may be switched off, full or damaged, and the table must work all the same. */
function unlessRefused(use) {
  try {
    return use();
  } catch (error) {
    if (error instanceof DOMException || error instanceof SyntaxError) return null;
    throw error;
  }
}
