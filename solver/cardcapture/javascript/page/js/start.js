// Starts the table, or says why it cannot. It is a plain script with no recent syntax, so that it runs in an old browser,
// from a file, and where the host gives scripts a type that modules may not have.

const FLOOR = "Chrome 110, Firefox 121, Safari 16.4";
const FOR_THE_OWNER = "Only whoever published it can mend that.";

/** @param {string} reason */
function giveUp(reason) {
  const message = document.createElement("p");
  message.className = "box bad";
  message.setAttribute("role", "alert");
  message.textContent = `The table cannot start. ${reason}`;
  document.body.textContent = "";
  document.body.appendChild(message);
}

/** Of all that the page uses, these came last to one browser or another. */
const isRecentEnough = () =>
  "toReversed" in Array.prototype && CSS.supports("selector(:has(a))") && CSS.supports("container-type", "size");

/** A browser does not say why a module failed, so this asks the host for each again. */
async function whyUnloaded() {
  const links = Array.from(document.querySelectorAll("link[rel=modulepreload]"));
  const paths = links.map((link) => String(link.getAttribute("href")));
  const responses = await Promise.all(paths.map((path) => fetch(path)));
  const types = responses.map((response) => String(response.headers.get("Content-Type")).split(";")[0]);
  // Some hosts answer with their front page for any file that they lack.
  const missing = responses.findIndex((response, index) => response.status === 404 || types[index] === "text/html");
  if (missing >= 0) {
    const folder = paths[missing].split("/")[0];
    return `This copy lacks files of its “${folder}” folder, which git or an upload may have left out. ${FOR_THE_OWNER}`;
  }
  const wrongType = types.find((type, index) => responses[index].ok && !type.includes("script"));
  if (wrongType) {
    return `Its host sends scripts as ${wrongType}, and browsers need text/javascript. ${FOR_THE_OWNER}`;
  }
  return "Its files did not arrive whole: reload the page.";
}

if (location.protocol === "file:") {
  giveUp("It needs a web server, and cannot be opened as a file.");
} else if (!isRecentEnough()) {
  giveUp(`This browser is too old for it. It needs ${FLOOR} or later.`);
} else {
  const main = document.createElement("script");
  main.type = "module";
  main.src = "static/js/main.js";
  main.onerror = () => whyUnloaded().then(giveUp, () => giveUp("Check your connection, and reload the page."));
  document.head.appendChild(main);
}
