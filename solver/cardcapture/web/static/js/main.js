// The page's frame: which mode is open, the form for a new game, files and keys.

import { addressOf, modeFor, readAddress, visit } from "./address.js";
import { ApiError, ask } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { setAdvice, setLog, working } from "./panel.js";
import { Play } from "./play.js";
import { reporting } from "./screen.js";
import { closeSheet } from "./sheets.js";
import { BARE_TABLE, drawTable, setControls, setNotice, setPrompt } from "./table.js";
import { Watch } from "./watch.js";

const RANDOM_SEEDS = 1_000_000;

let screen, about;

const randomSeed = () => String(Math.floor(Math.random() * RANDOM_SEEDS));
const dealOf = ({ seed, rules }) => new URLSearchParams({ seed, rules }).toString();
const chosenRules = () => byId("rules").value;

async function openAddress() {
  const { mode, game, round } = readAddress(location.hash);
  const isBlank = Object.keys(game).every((key) => key === "rules");
  screen?.close();
  closeSheet();
  setAdvice();
  setLog([]);
  setControls();
  setPrompt("", "");
  const opened = (screen = mode === "watch" ? new Watch() : new Play());
  showMode(mode);
  if (isBlank && mode === "mirror") opened.offerSetup(chosenRules);
  else await opened.open(isBlank ? { seed: randomSeed(), rules: chosenRules(), ...game } : game, round);
  if (opened !== screen) return;
  if (opened.state) showGame(mode, opened.state.game);
  else drawTable(BARE_TABLE);
}

function showMode(mode) {
  document.body.dataset.mode = mode;
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.id === `to-${mode}`);
  byId("start").textContent = { play: "Deal", watch: "Solve", mirror: "New game" }[mode];
}

function showGame(mode, game) {
  showMode(mode === "watch" ? mode : modeFor(game));
  byId("seed").value = game.seed ?? "";
  byId("rules").value = game.rules;
  if (!("seed" in game)) return;
  // The other tab follows to this deal, unless it is already part way through it.
  const other = mode === "watch" ? "play" : "watch";
  const link = byId(`to-${other}`);
  if (dealOf(readAddress(link.hash).game) !== dealOf(game)) link.href = addressOf(other, dealOf(game));
}

function startGame(event) {
  event.preventDefault();
  const { mode } = document.body.dataset;
  if (mode === "mirror") {
    visit("#mirror");
    return void screen.setUp(chosenRules());
  }
  // A mistyped seed is refused before the game on the table is left.
  reporting(async () => {
    const game = { seed: byId("seed").value.trim() || randomSeed(), rules: chosenRules() };
    visit(addressOf(mode, (await ask("table", { game })).query));
    scrollTo(0, 0);
  });
}

function findFairDeal() {
  screen.advise(async (ask) => {
    setAdvice(working("Finding a deal that can be won without peeking"));
    const found = await ask("generate", { rules: chosenRules(), difficulty: byId("difficulty").value });
    visit(addressOf("play", dealOf(found)));
    scrollTo(0, 0);
  });
}

function save() {
  if (!screen.state) return setNotice("there is no game to save yet");
  const { file, game } = screen.state;
  const href = URL.createObjectURL(new Blob([file], { type: "text/plain" }));
  html("a", { href, download: `card-capture-${game.seed ?? "table"}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function load({ target: input }) {
  const [file] = input.files;
  if (!file) return;
  await reporting(
    async () => {
      if (file.size > about.max_bytes) throw new ApiError("it is too large to be one game");
      const { game, table, query } = await ask("read", file);
      visit(addressOf(table.outcome === "won" ? "watch" : modeFor(game), query));
    },
    (reason) => setNotice(`cannot load ${file.name}: ${reason}`),
  );
  input.value = "";
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    setNotice("the link to this game is copied", "good");
  } catch {
    setNotice("the browser would not copy it: the link is in the address bar");
  }
}

function pressKey(event) {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, dialog");
  const action = !isTaken && screen?.keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

function offerRules({ presets, rule_sets: all }) {
  const options = (names) => names.map((name) => html("option", {}, name));
  const variants = all.filter((name) => !presets.includes(name));
  fill(byId("rules"), options(presets), html("optgroup", { label: "Variants" }, options(variants)));
}

await reporting(async () => {
  about = await ask("about");
  offerRules(about);
  byId("deal").onsubmit = startGame;
  byId("fresh").onclick = findFairDeal;
  byId("save").onclick = save;
  byId("load").onclick = () => byId("file").click();
  byId("file").onchange = load;
  byId("share").onclick = share;
  byId("help").onclick = () => byId("manual").showModal();
  addEventListener("keydown", pressKey);
  addEventListener("hashchange", openAddress);
  await openAddress();
});
