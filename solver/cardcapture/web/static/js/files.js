// A game on its way in or out: files, and its link.

import { ApiError, ask, reporting } from "./api.js";
import { byId, html } from "./dom.js";
import { currentMode, modeFor, rulesInForce, screen, start } from "./router.js";
import { logOf } from "./state/log.js";
import { say } from "./views/felt.js";

const UNFINISHED = "it stops before the entry that the page is waiting for";

export function save() {
  if (!screen?.state) return tell("there is no game to save yet", "bad");
  const { file, game } = screen.state;
  const href = URL.createObjectURL(new Blob([file], { type: "text/plain" }));
  html("a", { href, download: `card-capture-${game.seed ?? "table"}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (screen.stop) tell(`the game is saved, but ${UNFINISHED}`, "bad");
}

export async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    return tell("the browser would not copy it: the link is in the address bar", "bad");
  }
  if (screen?.stop) tell(`the link is copied, but ${UNFINISHED}`, "bad");
  else tell("the link to this game is copied", "good");
}

export async function load(input, maxBytes) {
  const [file] = input.files;
  if (!file) return;
  await reporting(
    async () => {
      if (file.size > maxBytes) throw new ApiError("it is too large to be one game");
      open(await ask(`read?${new URLSearchParams({ rules: rulesInForce() })}`, file));
    },
    ({ message }) => tell(`cannot load ${file.name}: ${message}`, "bad"),
  );
  input.value = "";
}

function open({ claims, warnings, ...state }) {
  const log = logOf(state.game);
  if (claims && state.determined) {
    const { played } = claims;
    const isKept = state.table.outcome === "won" || claims.verdict === "unwinnable";
    const result = isKept ? { ...claims, isFromFile: true } : undefined;
    return start("watch", log, { draft: { round: played + 1 }, played, result, warnings });
  }
  const isWatched = state.table.outcome === "won" || (currentMode() === "watch" && state.determined);
  start(modeFor(state, isWatched && "watch"), log, { warnings });
}

/** On a phone these buttons lie below the table, where its messages are out of sight. */
function tell(text, tone) {
  say({ text, tone, isBrief: tone === "good" });
  byId("notice").scrollIntoView({ block: "nearest" });
}
