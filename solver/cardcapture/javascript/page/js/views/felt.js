// What surrounds the cards: the caption, the prompt, the buttons and the latest message. Each has a fixed place.

import { button, byId, dialogById, fill, html } from "../dom.js";
import { gameName, sentence, withCards } from "../words.js";
import { openSheet } from "./sheets.js";

const BRIEF_MS = 4000;

/** @type {Message | null} */
let standing = null;
/** @type {Message | null} */
let idle = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

// A message has room for a few whole lines. If it needs more, it ends in dots and offers the rest.
const overflow = new ResizeObserver(([{ target }]) => {
  if (target.scrollHeight > target.clientHeight + 2) {
    byId("notice").classList.add("is-cut");
  }
});

/**
 * Empty the page for a game of some mode.
 * @param {Mode} mode
 */
export function clearPage(mode) {
  document.body.dataset.mode = mode;
  markTab(mode);
  for (const id of ["advice", "log", "controls", "prompt"]) {
    fill(byId(id));
  }
  fill(byId("caption"), "Rules");
  byId("felt").removeAttribute("aria-busy");
  dialogById("sheet").close();
  setNotice(null);
  scrollTo(0, 0);
}

/** @param {Mode | "puzzles"} name */
export function markTab(name) {
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", String(link.id === `to-${name}`));
  }
}

/** @param {"table" | "picker" | "builder"} name */
export function showOnStage(name) {
  byId("felt").dataset.stage = name;
  if (name === "table") {
    fill(byId("picker"));
  } else if (!byId("picker").hasChildNodes() && !document.querySelector("dialog[open]")) {
    // The keyboard starts from the cards asked for, with none of them under Enter.
    byId("picker").focus({ preventScroll: true });
  }
}

/** @param {{ log: Log, notes: Notes }} game */
export function setCaption({ log, notes }) {
  const { rules, shuffle } = log.game;
  const grade = [notes.isFair && "fair", notes.difficulty?.grade].filter(Boolean).join(", ");
  const parts = [`${rules} rules`, shuffle && `${shuffle} shuffle`].filter(Boolean).join(" · ").replaceAll(",", ", ");
  fill(byId("caption"), gameName(log.game), grade ? ` (${grade})` : null, " · ", html("u", {}, parts));
}

/**
 * @param {string} lead
 * @param {string} text
 */
export const setPrompt = (lead, text) => fill(byId("prompt"), html("strong", {}, lead), " ", withCards(text));

/**
 * @param {Content} moves
 * @param {Content} helps
 */
export const setControls = (moves, helps) =>
  fill(byId("controls"), html("div", { class: "moves" }, moves), html("div", { class: "helps" }, helps));

/**
 * The message that stands, or none.
 * @param {Message | null} message
 */
export function setNotice(message) {
  standing = message;
  say(message);
}

/**
 * The message that shows whenever there is no other.
 * @param {Message} message
 */
export function setIdleNotice(message) {
  idle = message;
  if (!byId("notice").hasChildNodes()) {
    say(null);
  }
}

/**
 * Show a message until the table is next drawn, or for a few seconds if it `isBrief`.
 * @param {Message | null} given
 */
export function say(given) {
  const message = given ?? idle;
  const notice = byId("notice");
  clearTimeout(timer);
  overflow.disconnect();
  notice.className = message?.hasMore ? "has-more" : "";
  if (!message) {
    return fill(notice);
  }
  const { text, tone, actions, hasMore, isBrief } = message;
  const content = () => withCards(tone === "working" ? text : sentence(text));
  const lines = html("span", { class: tone }, content());
  const showMore = () =>
    hasMore
      ? byId("advice").scrollIntoView({ block: "start" })
      : openSheet("The whole message", html("p", {}, content()));
  fill(notice, html("span", {}, lines), actions, button("More", showMore, { class: "more" }));
  overflow.observe(lines);
  if (isBrief) {
    timer = setTimeout(() => say(standing), BRIEF_MS);
  }
}
