// A game lives in the address: #MODE?seed=42&rules=mars&line=… with a game file's keys, and `round` when watching.

import { byId } from "./dom.js";

const MODES = ["play", "watch", "mirror"];

export function readAddress(address) {
  const [mode] = address.slice(1).split("?");
  const { round, ...game } = Object.fromEntries(new URLSearchParams(address.slice(mode.length + 1)));
  return { mode: MODES.includes(mode) ? mode : "play", game, round: Number.parseInt(round, 10) || null };
}

export const addressOf = (mode, query, round) => `#${mode}?${query}${round ? `&round=${round}` : ""}`;

export const modeFor = (game) => ("seed" in game ? "play" : "mirror");

/** Record a change within one game. It adds nothing to the browser's history, and the mode's tab leads back to it. */
export function remember(address) {
  history.replaceState(null, "", address);
  byId(`to-${readAddress(address).mode}`).href = address;
}

/** Open another game, or the same one afresh. */
export function visit(address) {
  history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
