// Starting the page.

import { byId } from "./dom.js";
import { copyLink, load, save } from "./files.js";
import { prepareNewGame } from "./new-game.js";
import { keepOffline } from "./offline.js";
import { watchPresses } from "./presses.js";
import { openAddress, resume, rulesInForce, screen } from "./router.js";
import { isPuzzleLink } from "./screens/puzzles.js";
import { warmUp } from "./solver.js";
import { PUZZLE_RULES } from "./state/puzzles.js";
import { hasEntries, shelved } from "./state/shelf.js";
import { showManual } from "./views/rules.js";
import { showGames } from "./views/sheets.js";

/** Long enough for the table to be painted, and shorter than it takes to ask for a hint. */
const QUIET_MS = 300;

watchPresses();
prepareNewGame();
byId("share").onclick = copyLink;
byId("save").onclick = save;
byId("load").onclick = () => byId("file").click();
byId("file").onchange = load;
byId("games").onclick = () => showGames(shelved().filter(hasEntries), screen?.game.id, resume);
byId("help").onclick = () => showManual(isPuzzleLink(location.hash) ? PUZZLE_RULES : rulesInForce());
addEventListener("hashchange", openAddress);
setTimeout(warmUp, QUIET_MS);
setTimeout(keepOffline, QUIET_MS);
openAddress();
