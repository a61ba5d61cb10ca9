// A link is #MODE?seed=42&rules=mars&line=… with a game file's keys, and Watch's own: where to open, and how.

const MODES = ["play", "watch", "mirror"];
const WATCH_KEYS = { round: /^\d+$/, played: /^\d+$/, before: /^discard$/, solve: /^no$/ };

/** `damage` says what is wrong with the address, as far as that shows without the rules. */
export function readAddress(address) {
  const [head, query = ""] = address.slice(1).split(/\?(.*)/s);
  const pairs = [...new URLSearchParams(query)];
  const { round, played, before, solve, ...keys } = Object.fromEntries(pairs);
  return {
    mode: MODES.find((mode) => head.startsWith(mode)) ?? "play",
    keys,
    watch: { round: Number(round) || undefined, played: Number(played) || undefined, before, solve },
    damage: damageOf(head, pairs),
  };
}

export function addressOf(mode, query, watch = {}) {
  const own = Object.keys(WATCH_KEYS).filter((key) => watch[key]);
  return [`#${mode}?${query}`, ...own.map((key) => `${key}=${watch[key]}`)].join("&");
}

function damageOf(head, pairs) {
  if (!MODES.includes(head) && (head || pairs.length))
    return `it has “#${head}” where #play?, #watch? or #mirror? should be`;
  for (const [index, [key, value]] of pairs.entries()) {
    if (pairs.findIndex(([other]) => other === key) < index) return `it gives “${key}” twice`;
    if (Object.hasOwn(WATCH_KEYS, key) && !WATCH_KEYS[key].test(value)) return `“${key}” cannot be “${value}”`;
  }
  return null;
}
