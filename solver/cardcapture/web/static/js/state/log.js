// A log is all that was entered for one game: { game, setup?, line }, as the route `replay` takes it.
//
// It need not be complete or possible: the server follows it as far as it goes. So a move, a card that turned up and
// a correction are all one thing, a write at a place. A place is { round, step }, and round 0 is the set-up.
// Nothing here changes a log that it is given.

const STEP_KEYS = { discard: ["discard"], drawn: ["drawn"], action: ["action", "target", "cards"], dealt: ["dealt"] };
const STEPS = Object.keys(STEP_KEYS);

/** From a game file's keys. */
export const logOf = ({ line = [], ...game }) => ({ game, line });

export const undealtLog = (rules) => ({ game: { rules }, setup: { dealt: [], drawn: [] }, line: [] });

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const completedRounds = (line) => line.filter(({ action }) => action).length;

export const isOpeningRow = ({ round, step }) => round === 0 && step === "dealt";

/** The keys of a round, or of the set-up. */
export const entryAt = (log, round) => (round === 0 ? log.setup : log.line[round - 1]);

/** The cards entered at a step that chance decides. */
export const cardsAt = (log, { round, step }) => [entryAt(log, round)?.[step] ?? []].flat();

export function written(log, round, keys) {
  if (round === 0) return { ...log, setup: { ...log.setup, ...keys } };
  const line = [...log.line];
  line[round - 1] = { discard: [], ...line[round - 1], ...keys };
  return { ...log, line };
}

export const writtenCards = (log, { round, step }, cards) =>
  written(log, round, { [step]: round > 0 && step === "dealt" ? cards[0] : cards });

/** The log as it was just before a place. */
export function before(log, { round, step }) {
  if (round === 0) return { ...log, setup: { dealt: step === "drawn" ? log.setup.dealt : [], drawn: [] }, line: [] };
  const earlier = STEPS.slice(0, STEPS.indexOf(step)).flatMap((each) => STEP_KEYS[each]);
  const begun = Object.entries(log.line[round - 1] ?? {}).filter(([key]) => earlier.includes(key));
  return { ...log, line: [...log.line.slice(0, round - 1), ...(begun.length ? [Object.fromEntries(begun)] : [])] };
}

/** The log without the last thing entered, or null if it has none. */
export function withoutLast(log) {
  const round = log.line.length;
  if (round === 0) {
    const step = ["drawn", "dealt"].find((each) => log.setup?.[each].length);
    return step ? written(log, 0, { [step]: log.setup[step].slice(0, -1) }) : null;
  }
  const step = STEPS.findLast((each) => each in log.line.at(-1));
  // A table that starts at its capture phase has no discard of its own to take back.
  const isFirstMove = round === 1 && step === "action" && log.game.phase === "capture";
  return before(log, { round, step: isFirstMove ? "discard" : step });
}

/** The log with the steps that hold as the server read them: the right jokers, and no record of what was certain. */
export function settled(log, state) {
  const read = state?.game.line ?? [];
  const line = log.line.map((round, index) => {
    const { discard, drawn, ...rest } = round;
    return read[index] ? { ...read[index], ...(read[index].action ? {} : rest) } : round;
  });
  return { ...log, line };
}
