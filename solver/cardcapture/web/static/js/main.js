// Starting the page.

import { ask, reporting } from "./api.js";
import { button, byId } from "./dom.js";
import { copyLink, load, save } from "./files.js";
import { prepareNewGame } from "./new-game.js";
import { watchPresses } from "./presses.js";
import { openAddress, resume, rulesInForce } from "./router.js";
import { shelved, hasEntries } from "./state/shelf.js";
import { setNotice } from "./views/felt.js";
import { showManual } from "./views/rules.js";
import { showGames } from "./views/sheets.js";

function begin() {
  return reporting(
    async () => {
      const about = await ask("about");
      prepareNewGame(about);
      byId("share").onclick = copyLink;
      byId("save").onclick = save;
      byId("load").onclick = () => byId("file").click();
      byId("file").onchange = ({ target }) => load(target, about.max_bytes);
      byId("games").onclick = () => showGames(shelved().filter(hasEntries), resume);
      byId("help").onclick = () => showManual(about, rulesInForce());
      addEventListener("hashchange", openAddress);
      await openAddress();
    },
    ({ message }) => setNotice({ text: message, tone: "bad", actions: [button("Try again", begin)] }),
  );
}

watchPresses();
await begin();
