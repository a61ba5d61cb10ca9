// The service worker. It keeps one whole version of the site, and answers from that alone, online or not.
//
// A version is taken only if every file matches its digest, so a site that is half uploaded, or half stale in some
// cache, is never mixed with another. It then waits for a page to say when it may take over: see js/offline.js.

/** `export` fills this in. `stamp` is also in the page, and `version` covers every file. */
const SITE = { stamp: "", version: "", digests: {} };

/** @type {any} Its types cannot be loaded beside those of a page. */
const worker = self;
const { scope } = worker.registration;
// Other sites may share this origin, and so these caches.
const FAMILY = `cardcapture ${scope} `;
const CACHE = FAMILY + SITE.version;
const PAGE = `${scope}index.html`;

/** @typedef {{ request: Request, waitUntil(task: Promise<unknown>): void, respondWith(answer: Promise<Response>): void }} Occasion */

worker.oninstall = (/** @type {Occasion} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {Occasion} */ event) => event.waitUntil(activate());
worker.onmessage = () => worker.skipWaiting();
worker.onfetch = (/** @type {Occasion} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  const url = address === scope ? PAGE : address;
  const isOurs = url === PAGE || (url.startsWith(scope) && Object.hasOwn(SITE.digests, url.slice(scope.length)));
  if (isOurs && event.request.method === "GET") {
    event.respondWith(answer(url));
  }
};

async function install() {
  const urls = [PAGE, ...Object.keys(SITE.digests).map((name) => scope + name)];
  const responses = await Promise.all(urls.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(urls.map((url, index) => cache.put(url, responses[index])));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Another site on this origin may have cleared the caches, and then the file is kept again.
 * @param {string} url
 */
async function answer(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) {
    return kept;
  }
  // If this version is gone from the host too, the page that comes instead will install its own.
  const response = await download(url).catch(() => null);
  if (!response) {
    return fetch(url, { cache: "no-cache" });
  }
  await cache.put(url, response.clone());
  return response;
}

/**
 * The browser's own cache has most files from the first visit, but may have another version's.
 * @param {string} url
 */
const download = (url) => verified(url, "no-cache").catch(() => verified(url, "reload"));

/**
 * Hosts add their own scripts to a page, so that is known by its stamp.
 * @param {string} url
 * @param {RequestCache} cache
 */
async function verified(url, cache) {
  const integrity = /** @type {Record<string, string>} */ (SITE.digests)[url.slice(scope.length)];
  const response = await fetch(url, { cache, integrity });
  const body = await response.blob();
  if (!response.ok || (url === PAGE && !(await body.text()).includes(`data-version="${SITE.stamp}"`))) {
    throw new Error(`${url} is not of this version`);
  }
  // A new response, since browsers refuse to show a page whose stored one came by a redirect.
  return new Response(body, { headers: response.headers });
}
