// Replaying a certificate by the plain rules.

import { InputError, attempt, refusal } from "./errors.js";
import { currentTable, keysOf, read, readRecord } from "./formats/read-game.js";
import { readCount, readFlag, readKeys, readWord } from "./formats/values.js";
import { countActions, enemiesOf, outcomeOf, replay } from "./game/play.js";

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {{ rounds: number, retreats: number }} length */
const lengthInWords = ({ rounds, retreats }) => `${counted(rounds, "round")} and ${counted(retreats, "retreat")}`;

/**
 * What is wrong with a certificate, or null. Claims that need a search are not checked.
 * @param {unknown} certificate
 */
export function whyInvalid(certificate) {
  const record = readRecord(certificate);
  const claims = readClaims(keysOf(certificate));
  const { start, line, played = 0 } = record;
  const end = attempt(() => replay(start, line));
  if (end instanceof InputError) {
    return end.message;
  }
  const outcome = outcomeOf(end);
  if (outcome !== "won") {
    if (line.length === 0 || claims.verdict === "unwinnable") {
      return refusal("no_win");
    }
    if (outcome === "lost") {
      return refusal("ends_lost", { round: line.length });
    }
    return refusal("ends_short", { round: line.length, cards: counted(enemiesOf(end).length, "card") });
  }
  const fault = whyMiscounted(claims, line);
  if (fault) {
    return fault;
  }
  if (played > line.length) {
    return refusal("false_played", { played, rounds: counted(line.length, "round") });
  }
  const lacksDiscard = record.playedDiscard && currentTable(record).phase !== "capture";
  return lacksDiscard ? refusal("false_played_discard") : null;
}

/** @param {Keys} keys */
function readClaims(keys) {
  const rounds = read(keys, "rounds", readCount);
  const retreats = read(keys, "retreats", readCount);
  const sacrifices = read(keys, "sacrifices", readCount);
  const verdict = read(keys, "verdict", (value) => readWord(value, ["winnable", "unwinnable", "unknown", "chance"]));
  const bound = read(keys, "lower_bound", (value) => {
    const counts = readKeys(value, "a bound: give its rounds and its retreats");
    return { rounds: readCount(counts.rounds), retreats: readCount(counts.retreats) };
  });
  return { verdict, rounds, retreats, sacrifices, bound, optimal: read(keys, "optimal", readFlag) };
}

/**
 * @param {ReturnType<typeof readClaims>} claims
 * @param {Line} line
 */
function whyMiscounted({ bound, optimal, ...stated }, line) {
  const own = { rounds: line.length, retreats: countActions(line, "retreat") };
  /** @type {Keys} */
  const shown = { verdict: "winnable", ...own, sacrifices: countActions(line, "sacrifice") };
  for (const key of /** @type {(keyof typeof stated)[]} */ (Object.keys(shown))) {
    if ((stated[key] ?? shown[key]) !== shown[key]) {
      return refusal("false_count", { key, stated: stated[key], shown: shown[key] });
    }
  }
  if (!bound) {
    return null;
  }
  const excess = bound.rounds - own.rounds || bound.retreats - own.retreats;
  const claimed = lengthInWords(bound);
  const length = lengthInWords(own);
  if (excess > 0) {
    return refusal("false_bound", { bound: claimed, length });
  }
  return optimal && excess ? refusal("false_optimal", { length, bound: claimed }) : null;
}
