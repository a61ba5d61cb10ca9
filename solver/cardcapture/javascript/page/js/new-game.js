// The dialog that deals a game, and sets the rules and the shuffle. A change to those applies to the table at once.

import { InputError, parseRules, rulesText } from "../../lib/core.js";
import { generate } from "../../lib/index.js";
import { byId, dialogById, fieldById, fill } from "./dom.js";
import { currentMode, modeFor, randomSeed, rulesInForce, screen, start } from "./router.js";
import { checkedLog } from "./rules/start.js";
import { RealPack } from "./screens/real-pack.js";
import { answerTo, reporting, waitingText } from "./solver.js";
import { undealtLog } from "./state/log.js";
import { note, working } from "./views/panel.js";
import { SHUFFLES, drawRules } from "./views/rules.js";
import { sentence } from "./words.js";

/** @import { Grade } from "../../lib/index.js" */

/** Under the hardest rules a fair deal is rare, and the search for one must end. */
const SEEDS_TRIED = 5000;

const dialog = dialogById("new-game");
let request = new AbortController();

export function prepareNewGame() {
  byId("new").onclick = () => (currentMode() === "mirror" ? start("mirror", undealtLog(rulesInForce())) : open(""));
  byId("caption").onclick = () => {
    const { seed = "", row } = screen?.game.log.game ?? {};
    open(row ? "" : String(seed));
    byId("rule-preset").focus();
  };
  byId("deal").onsubmit = deal;
  byId("fresh").onclick = findFairDeal;
  byId("shuffle").onchange = () => {
    showShuffle(fieldById("shuffle").value);
    changeRecipe({ shuffle: chosenShuffle() });
  };
  byId("recipe").onchange = () => changeRecipe({ shuffle: chosenShuffle() });
  dialog.onclose = () => dialog.open || request.abort();
  addEventListener("hashchange", () => dialog.close());
}

/** @param {string} seed */
function open(seed) {
  byId("start").textContent = currentMode() === "watch" ? "Solve" : "Deal";
  fieldById("seed").value = seed;
  showShuffle(screen?.game.log.game.shuffle ?? "keys");
  showRules();
  clearStatus();
  dialog.showModal();
}

function clearStatus() {
  fill(byId("deal-status"));
  fill(byId("rules-status"));
}

const showRules = () => drawRules(rulesInForce(), (rules) => changeRecipe({ rules: rulesText(parseRules(rules)) }));

/**
 * A `listed` shuffle needs its file, so no seed can be dealt with it.
 * @param {string} recipe
 */
function showShuffle(recipe) {
  const [named, ...options] = recipe.split(",");
  const generator = named in SHUFFLES ? named : "keys";
  const { example = "", meaning } = SHUFFLES[generator];
  fieldById("shuffle").value = generator;
  const field = fieldById("recipe");
  field.value = generator === named ? options.join(",") : "";
  field.placeholder = example;
  field.disabled = !example;
  fill(byId("shuffle-note"), meaning);
}

const chosenShuffle = () => [fieldById("shuffle").value, fieldById("recipe").value.trim()].filter(Boolean).join(",");

/** @param {SubmitEvent} event */
function deal(event) {
  event.preventDefault();
  attempt("deal-status", () => begin(fieldById("seed").value.trim() || randomSeed()));
}

function findFairDeal() {
  attempt("deal-status", async (signal) => {
    fill(byId("deal-status"), working(waitingText("Finding a deal that can be won without peeking")));
    const first = randomSeed();
    const difficulty = /** @type {Grade} */ (fieldById("difficulty").value) || undefined;
    const wanted = { rules: rulesInForce(), shuffle: chosenShuffle(), fair: true, difficulty };
    const deals = generate({ ...wanted, start: first, until: first + SEEDS_TRIED, signal });
    const { value: found } = await answerTo(deals.next(), signal);
    if (!found) {
      throw new InputError(`none of ${SEEDS_TRIED} seeds gave such a deal under these rules: try another level`);
    }
    begin(found.seed, { isFair: true, difficulty: found.difficulty });
  });
}

/**
 * @param {unknown} seed
 * @param {Notes} [notes]
 */
function begin(seed, notes) {
  const log = checkedLog({ seed, rules: rulesInForce(), shuffle: chosenShuffle() });
  dialog.close();
  byId("felt").focus();
  start(modeFor(log, currentMode()), log, notes);
}

/**
 * A real pack's rules are corrected like its cards. A dealt game starts again, from the same seed or table.
 * @param {Pick<GameObject, "rules" | "shuffle">} change
 */
function changeRecipe(change) {
  attempt("rules-status", () => {
    const mode = currentMode();
    const log =
      screen?.game.log ?? (mode === "mirror" ? undealtLog("mars") : { game: { seed: randomSeed() }, line: [] });
    const { draw, ...keys } = log.game;
    // Left out, the draw pile takes whichever jokers the new pack has.
    const game = { ...(keys.enemy ? keys : log.game), ...change };
    const changed = { ...log, game: log.setup ? game : checkedLog(game).game };
    if (screen instanceof RealPack) {
      screen.changeRules(changed);
    } else {
      start(mode, { ...changed, line: [] }, { solve: screen?.game.notes.solve });
    }
  });
  showRules();
}

/**
 * Only the latest request of the dialog's counts. A refusal leaves the game on the table as it is.
 * @param {string} status
 * @param {(signal: AbortSignal) => unknown} task
 */
function attempt(status, task) {
  request.abort();
  request = new AbortController();
  clearStatus();
  reporting(
    () => task(request.signal),
    (reason) => fill(byId(status), note(sentence(reason))),
  );
}
