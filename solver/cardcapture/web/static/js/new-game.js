// The dialog that deals a game and sets the rules. Its rule controls always show the rules on the table.

import { ask, reporting } from "./api.js";
import { byId, fill } from "./dom.js";
import { currentMode, modeFor, randomSeed, rulesInForce, screen, start } from "./router.js";
import { logOf, undealtLog } from "./state/log.js";
import { note, working } from "./views/advice.js";
import { SHUFFLES, drawRules } from "./views/rules.js";
import { sentence } from "./words.js";

const dialog = byId("new-game");
let about;
let request = new AbortController();

export function prepareNewGame(given) {
  about = given;
  byId("new").onclick = () => (currentMode() === "mirror" ? start("mirror", undealtLog(rulesInForce())) : open());
  byId("caption").onclick = () => open(byId("rules"));
  byId("deal").onsubmit = deal;
  byId("fresh").onclick = findFairDeal;
  byId("shuffle").onchange = () => showShuffle(byId("shuffle").value);
  dialog.onclose = () => dialog.open || request.abort();
  addEventListener("hashchange", () => dialog.close());
}

function open(section) {
  const isWatching = currentMode() === "watch";
  byId("start").textContent = isWatching ? "Solve" : "Deal";
  byId("seed").value = "";
  showShuffle(screen?.game.log.game.shuffle ?? "keys");
  showRules();
  for (const id of ["deal-status", "rules-status"]) fill(byId(id));
  dialog.showModal();
  section?.querySelector("select").focus();
}

const showRules = () => drawRules(about, rulesInForce(), changeRules);

/** A `listed` shuffle needs its file, so no seed can be dealt with it. */
function showShuffle(recipe) {
  const [named, ...options] = recipe.split(",");
  const generator = named in SHUFFLES ? named : "keys";
  byId("shuffle").value = generator;
  byId("recipe").value = generator === named ? options.join(",") : "";
  byId("recipe").placeholder = SHUFFLES[generator].example ?? "";
  byId("recipe").disabled = !SHUFFLES[generator].example;
  fill(byId("shuffle-note"), SHUFFLES[generator].meaning);
}

function chosen() {
  const shuffle = [byId("shuffle").value, byId("recipe").value.trim()].filter(Boolean).join(",");
  return { rules: rulesInForce(), shuffle };
}

function deal(event) {
  event.preventDefault();
  attempt("deal-status", async (signal) => {
    const game = { seed: byId("seed").value.trim() || randomSeed(), ...chosen() };
    begin(await ask("table", { game }, signal));
  });
}

function findFairDeal() {
  attempt("deal-status", async (signal) => {
    fill(byId("deal-status"), working("Finding a deal that can be won without peeking"));
    const wanted = { ...chosen(), difficulty: byId("difficulty").value || null };
    const { seed, rules, shuffle, difficulty } = await ask("generate", wanted, signal);
    begin(await ask("table", { game: { seed, rules, shuffle } }, signal), { isFair: true, difficulty });
  });
}

function begin(state, notes) {
  dialog.close();
  byId("felt").focus();
  start(modeFor(state, currentMode()), logOf(state.game), notes);
}

/** A real pack's rules are corrected like its cards. A dealt game starts again under the new ones. */
async function changeRules(rules) {
  await attempt("rules-status", async (signal) => {
    const mode = currentMode();
    const log = screen?.game.log ?? (mode === "mirror" ? undealtLog(rules) : logOf({ seed: randomSeed() }));
    const { draw, ...keys } = log.game;
    // Left out, the draw pile takes whichever jokers the new pack has.
    const game = { ...(keys.enemy ? keys : log.game), rules };
    const answer = await ask("replay", { ...log, game, line: [] }, signal);
    const changed = { ...log, game: log.setup ? { rules: answer.rules } : logOf(answer.state.game).game };
    if (mode === "mirror" && screen) screen.changeRules(changed);
    else start(mode, { ...changed, line: [] }, { solve: screen?.game.notes.solve });
  });
  showRules();
}

/** Only the latest request of the dialog's counts. A refusal leaves the game on the table as it is. */
function attempt(status, task) {
  request.abort();
  request = new AbortController();
  for (const id of ["deal-status", "rules-status"]) fill(byId(id));
  return reporting(
    () => task(request.signal),
    ({ message }) => fill(byId(status), note(sentence(message))),
  );
}
