// A game on its way in or out: files, and its link.

import { IllegalMoveError, InputError, counted, isDetermined, isFace } from "../../lib/core.js";
import { readFlag, readKeys, readRecord } from "../../lib/core.js";
import { button, byId, dialogById, fieldById, html } from "./dom.js";
import { UnreadableError, gamesInFile } from "./formats/file.js";
import { linkTo } from "./formats/link.js";
import { gameToText } from "./formats/text.js";
import { currentMode, modeFor, rulesInForce, screen, start } from "./router.js";
import { stateOf } from "./rules/follow.js";
import { checkedLog } from "./rules/start.js";
import { reporting } from "./solver.js";
import { say } from "./views/felt.js";
import { note, paragraph } from "./views/panel.js";
import { openSheet, showGamesOfFile } from "./views/sheets.js";
import { labels, sentence } from "./words.js";

const UNFINISHED = "it stops before the entry that the page is waiting for";
const MOST_BYTES = 2 ** 22;
/** A leap year's calendar. */
const GAMES_LISTED = 366;

export function save() {
  if (!screen?.state) {
    return tell("there is no game to save yet", "bad");
  }
  const { state } = screen;
  const href = URL.createObjectURL(new Blob([gameToText(state)], { type: "text/plain" }));
  html("a", { href, download: `card-capture-${state.game.seed ?? "table"}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (screen.stop) {
    tell(`the game is saved, but ${UNFINISHED}`, "bad");
  }
}

/** A finished game would give a friend nothing to play, so its deal is offered too. */
export function copyLink() {
  const state = screen?.state;
  if (!state?.outcome || state.line.length === 0 || !isDetermined(state.start)) {
    return copy(location.hash, "this game");
  }
  const unplayed = linkTo("play", stateOf({ game: state.game, line: [] }));
  openSheet(
    "Copy a link",
    button("The same deal, unplayed", () => copy(unplayed, "the deal"), { class: "choice" }),
    button("This game, with every move", () => copy(location.hash, "this game"), { class: "choice" }),
  );
}

/**
 * @param {string} address
 * @param {string} subject
 */
async function copy(address, subject) {
  const { href } = new URL(address, location.href);
  dialogById("sheet").close();
  try {
    await navigator.clipboard.writeText(href);
  } catch {
    // In a frame, or on the home screen, there is no address bar to copy it from.
    const link = html("input", { value: href, readonly: true, "aria-label": "The link" });
    return openSheet(`The link to ${subject}`, note("The browser would not copy it, so copy it from here."), link);
  }
  if (screen?.stop) {
    tell(`the link is copied, but ${UNFINISHED}`, "bad");
  } else {
    tell(`the link to ${subject} is copied`, "good");
  }
}

export async function load() {
  const file = fieldById("file").files?.[0];
  if (!file) {
    return;
  }
  /** @param {() => unknown} task */
  const loading = (task) => reporting(task, (reason, error) => refuse(file.name, reason, error));
  await loading(async () => {
    if (file.size > MOST_BYTES) {
      throw new UnreadableError("it is over 4 MB: give a file with fewer games");
    }
    const games = gamesInFile(new Uint8Array(await file.arrayBuffer())).map((game) => readKeys(game, "a game"));
    if (games.length === 0) {
      throw new InputError("it holds no game");
    }
    if (games.length === 1) {
      return open(games[0]);
    }
    const more = games.length > GAMES_LISTED ? ` These are the first ${GAMES_LISTED}.` : "";
    const text = `${file.name} holds ${counted(games.length, "game")}.${more}`;
    showGamesOfFile(text, games.slice(0, GAMES_LISTED), (game) => loading(() => open(game)));
  });
  fieldById("file").value = "";
}

/**
 * A result opens in Watch with its whole line, and any other game where it left off.
 * @param {Keys} given
 */
function open(given) {
  const keys = { rules: rulesInForce(), ...given };
  const log = checkedLog(keys, true);
  const { start: first, table, outcome } = stateOf(log);
  const faces = /rest$/i.test(String(given.lost)) ? first.lost.filter(isFace) : [];
  const warnings = faces.length ? [`\`lost: rest\` takes ${labels(faces)}, and losing a face loses the game`] : [];
  // A day of a calendar is there to be played.
  if (given.verdict && !given.date && isDetermined(table)) {
    const { played = 0 } = readRecord(keys);
    const claims = { optimal: readFlag(given.optimal ?? false), isFromFile: true };
    const result = outcome === "won" || given.verdict === "unwinnable" ? claims : undefined;
    return start("watch", log, { draft: { round: played + 1 }, played, result, warnings });
  }
  const isWatched = outcome === "won" || (currentMode() === "watch" && isDetermined(table));
  const isUnfinished = !outcome && log.line.length > 0;
  start(modeFor(log, isWatched ? "watch" : "play"), log, { warnings, solve: isUnfinished ? "no" : undefined });
}

/**
 * The commands read many more ways of writing a game than the page does.
 * @param {string} name
 * @param {string} reason
 * @param {Error} error
 */
function refuse(name, reason, error) {
  const word = /^[\w.-]+$/.test(name) ? name : "FILE";
  const isHopeless = error instanceof UnreadableError || error instanceof IllegalMoveError;
  const conversion = [
    note("If it was typed, or saved by another program, this converts it, or says what is wrong with it:"),
    html("pre", {}, `cardcapture deal ${word} --json > game.json`),
    note("That gives the table as it stands. To keep the rounds that led to it, put check in place of deal."),
  ];
  dialogById("sheet").close();
  openSheet("That file was not loaded", paragraph(`${name}: ${sentence(reason)}`, "bad"), !isHopeless && conversion);
}

/**
 * On a phone these buttons lie below the table, where its messages are out of sight.
 * @param {string} text
 * @param {Message["tone"]} tone
 */
function tell(text, tone) {
  say({ text, tone, isBrief: tone === "good" });
  byId("notice").scrollIntoView({ block: "nearest" });
}
