// What surrounds the cards: the caption, the prompt, the buttons and the latest message. Each has a fixed place.

import { button, byId, fill, html } from "../dom.js";
import { gameName, sentence, withCards } from "../words.js";

const BRIEF_MS = 4000;

let standing, timer;

/** Empty the page for a game of some mode. */
export function clearPage(mode) {
  document.body.dataset.mode = mode;
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.id === `to-${mode}`);
  for (const id of ["advice", "log", "controls", "prompt"]) fill(byId(id));
  fill(byId("caption"), "Rules");
  byId("sheet").close();
  setNotice(null);
  setBusy(true);
  scrollTo(0, 0);
}

/** One of the table, the picker and the builder. */
export function showOnStage(name) {
  byId("felt").dataset.stage = name;
  if (name === "table") fill(byId("picker"));
  // The keyboard starts from the cards asked for, with none of them under Enter.
  else if (!byId("picker").hasChildNodes() && !document.querySelector("dialog[open]"))
    byId("picker").focus({ preventScroll: true });
}

export const setBusy = (isBusy) => byId("felt").setAttribute("aria-busy", isBusy);

export function setCaption({ log, notes }) {
  const { rules, shuffle } = log.game;
  const grade = [notes.isFair && "fair", notes.difficulty?.grade].filter(Boolean).join(", ");
  const parts = [`${rules} rules`, shuffle && `${shuffle} shuffle`].filter(Boolean).join(" · ").replaceAll(",", ", ");
  fill(byId("caption"), gameName(log.game), grade ? ` (${grade})` : null, " · ", html("u", {}, parts));
}

export const setPrompt = (lead, text) => fill(byId("prompt"), html("strong", {}, lead), " ", withCards(text));

export const setControls = (moves, helps) =>
  fill(byId("controls"), html("div", { class: "moves" }, moves), html("div", { class: "helps" }, helps));

/** The message that stands, or none: `{ text, tone, actions, hasMore }`. The panel has more on one that `hasMore`. */
export function setNotice(message) {
  standing = message;
  say(message);
}

/** Show a message until the table is next drawn, or for a few seconds if it `isBrief`. */
export function say(message) {
  clearTimeout(timer);
  if (!message) return fill(byId("notice"));
  const { text, tone, actions, hasMore, isBrief } = message;
  const showMore = () => byId("advice").scrollIntoView({ block: "start" });
  fill(
    byId("notice"),
    html("span", { class: tone }, withCards(tone === "working" ? text : sentence(text))),
    actions,
    hasMore && button("More", showMore, { class: "more" }),
  );
  if (isBrief) timer = setTimeout(() => say(standing), BRIEF_MS);
}
