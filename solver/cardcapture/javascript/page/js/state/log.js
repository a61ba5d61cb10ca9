// A log is all that was entered for one game. It need not be complete or possible: it is followed as far as it goes.
// So a move, a card that turned up and a correction are all one thing, a write at a place.
// Nothing here changes a log that it is given.

/** @type {Record<Step, string[]>} */
const STEP_KEYS = { discard: ["discard"], drawn: ["drawn"], action: ["action", "target", "cards"], dealt: ["dealt"] };
const STEPS = /** @type {Step[]} */ (Object.keys(STEP_KEYS));

/**
 * From a game file's keys.
 * @param {GameObject} keys
 * @returns {Log}
 */
export const logOf = ({ line = [], ...game }) => ({ game, line: line.map((round) => ({ discard: [], ...round })) });

/**
 * As the library takes a game.
 * @param {Log} log
 * @returns {GameObject}
 */
export const gameOf = ({ game, line }) => ({ ...game, line });

/**
 * @param {string} rules
 * @returns {Log}
 */
export const undealtLog = (rules) => ({ game: { rules }, setup: { dealt: [], drawn: [] }, line: [] });

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {readonly { action?: unknown }[]} line */
export const completedRounds = (line) => line.filter(({ action }) => action).length;

/**
 * @param {Partial<Entry>} entry
 * @returns {Action | undefined}
 */
export const actionOf = ({ action, target = "", cards = [] }) => action && { action, target, cards };

/** @param {Place} place */
export const isOpeningRow = ({ round, step }) => round === 0 && step === "dealt";

/**
 * The cards entered at a step that chance decides.
 * @param {Log} log
 * @param {Place} place
 * @returns {Cards}
 */
export function cardsAt(log, { round, step }) {
  const entry = round === 0 ? log.setup : log.line[round - 1];
  return [entry?.[/** @type {ChanceStep} */ (step)] ?? []].flat();
}

/**
 * @param {Log} log
 * @param {number} round
 * @param {Partial<Entry>} keys
 * @returns {Log}
 */
export function written(log, round, keys) {
  const line = [...log.line];
  line[round - 1] = { ...(line[round - 1] ?? { discard: [] }), ...keys };
  return { ...log, line };
}

/**
 * Entering the cards of a step settles any doubt about it.
 * @param {Log} log
 * @param {Place} place
 * @param {Cards} cards
 * @returns {Log}
 */
export function writtenCards(log, { round, step }, cards) {
  if (round === 0) {
    return { ...log, setup: { dealt: [], drawn: [], ...log.setup, [step]: cards } };
  }
  const doubted = log.line[round - 1]?.doubted;
  const keys = { [step]: step === "dealt" ? cards[0] : cards };
  return written(log, round, { ...keys, doubted: doubted && { ...doubted, [step]: undefined } });
}

/**
 * The log as it was just before a place.
 * @param {Log} log
 * @param {Place} place
 * @returns {Log}
 */
export function before(log, { round, step }) {
  if (round === 0) {
    const dealt = step === "drawn" ? cardsAt(log, { round, step: "dealt" }) : [];
    return { ...log, setup: { dealt, drawn: [] }, line: [] };
  }
  const earlier = STEPS.slice(0, STEPS.indexOf(step)).flatMap((each) => STEP_KEYS[each]);
  const begun = Object.entries(log.line[round - 1] ?? {}).filter(([key]) => earlier.includes(key));
  const rounds = { ...log, line: log.line.slice(0, round - 1) };
  return begun.length ? written(rounds, round, Object.fromEntries(begun)) : rounds;
}

/**
 * The log without the last thing entered, or null if it has none.
 * @param {Log} log
 */
export function withoutLast(log) {
  const round = log.line.length;
  if (round === 0) {
    const step = STEPS.find((each) => cardsAt(log, { round, step: each }).length);
    return step ? writtenCards(log, { round, step }, cardsAt(log, { round, step }).slice(0, -1)) : null;
  }
  const step = STEPS.findLast((each) => log.line[round - 1][each]) ?? "discard";
  // A table that starts at its capture phase has no discard of its own to take back.
  const isFirstMove = round === 1 && step === "action" && log.game.phase === "capture";
  return before(log, { round, step: isFirstMove ? "discard" : step });
}

/**
 * The log with its steps as they were read, up to any stop: the cards that were meant, and no record of what was certain.
 * @param {Log} log
 * @param {State | null} state
 * @param {Stop | null} stop
 * @returns {Log}
 */
export function settled(log, state, stop) {
  const line = log.line.map((entry, index) => {
    const read = state?.line[index];
    if (read?.action) {
      return read;
    }
    const { discard, drawn, ...afterDraw } = entry;
    const begun = read ? { ...read, ...afterDraw } : entry;
    return index + 1 === stop?.round ? { ...begun, ...stop.read } : begun;
  });
  return { ...log, line };
}
