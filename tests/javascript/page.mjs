// The parts of the table's page that need no browser: see test_page_logic.py.

import { gamesInFile } from "../../solver/cardcapture/javascript/page/js/formats/file.js";
import { linkTo, readLink } from "../../solver/cardcapture/javascript/page/js/formats/link.js";
import { gameToText } from "../../solver/cardcapture/javascript/page/js/formats/text.js";
import { follow, stateOf } from "../../solver/cardcapture/javascript/page/js/rules/follow.js";
import { checkedLog } from "../../solver/cardcapture/javascript/page/js/rules/start.js";
import { corrected } from "../../solver/cardcapture/javascript/page/js/state/corrections.js";
import { gameOf, settled } from "../../solver/cardcapture/javascript/page/js/state/log.js";
import { orRefusal } from "./refusal.mjs";

const opened = (link) => gameOf(checkedLog(readLink(link).keys));

export const open = (_, link) => opened(link);

export function write(_, game) {
  const state = stateOf(checkedLog(game));
  const link = linkTo("watch", state, { round: 12 });
  return { link, linked: opened(link), file: gameToText(state) };
}

/** The beginnings of a link that are not refused. */
export async function silentCuts(_, link) {
  const cuts = Array.from({ length: link.length - 2 }, (_, index) => link.slice(0, index + 2));
  const answers = await Promise.all(cuts.map((cut) => orRefusal(() => opened(cut))));
  return cuts.filter((_, index) => !answers[index].refused);
}

export const load = (_, bytes) => gamesInFile(Uint8Array.from(bytes)).map((keys) => gameOf(checkedLog(keys, true)));

/** The answer to a file or a link with one piece repeated many times. */
export function repeat(_, [start, piece, end, times]) {
  const text = start + piece.repeat(times) + end;
  return start.startsWith("#") ? opened(text) : load(_, new TextEncoder().encode(text)).length;
}

/** The log as the page then keeps it, the rounds that hold, and where it stops. */
export function read(_, log) {
  const { state, stop } = follow(log);
  return { log: settled(log, state, stop), game: state && gameOf(state), stop };
}

export const correct = (_, [log, place, cards]) => read(_, corrected(log, place, cards));
