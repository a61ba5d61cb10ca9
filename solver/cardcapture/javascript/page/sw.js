// The service worker. It keeps one whole version of the site, and answers from that alone, online or not.
//
// A version is taken only if every file matches its digest, so a site that is half uploaded, or half stale in some
// cache, is never mixed with another. It then waits for a page to say when it may take over: see js/offline.js.
// Whenever the host no longer has the page, its own answer is shown instead.

/** `export` fills this in. `stamp` is also in the page, and `version` covers every file. */
const SITE = { stamp: "", version: "", digests: {} };

/** @type {any} Its types cannot be loaded beside those of a page. */
const worker = self;
const { scope } = worker.registration;
// Other sites may share this origin, and so these caches.
const FAMILY = `cardcapture ${scope} `;
const CACHE = FAMILY + SITE.version;
const PAGE = `${scope}index.html`;
const URLS = [PAGE, ...Object.keys(SITE.digests).map((name) => scope + name)];

/** What any version of the page has, and no other page. */
const ANY_STAMP = /data-version="[0-9a-f]{16}"/;
/** A slower host does not hold up the page. */
const HOST_WAIT_MS = 400;

/**
 * @typedef {object} Occasion
 * @property {Request} request
 * @property {string} data
 * @property {MessagePort} source
 * @property {(task: Promise<unknown>) => void} waitUntil
 * @property {(answer: Promise<Response>) => void} respondWith
 */

/** As the latest visit found. */
let isGone = Promise.resolve(false);

worker.oninstall = (/** @type {Occasion} */ event) => event.waitUntil(keepAll());
worker.onactivate = (/** @type {Occasion} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {Occasion} */ event) => event.waitUntil(obey(event));
worker.onfetch = (/** @type {Occasion} */ event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    const asking = askIfGone();
    event.waitUntil(asking.then((gone) => (gone ? leaveIfReplaced() : undefined)));
    isGone = Promise.race([asking, new Promise((resolve) => setTimeout(resolve, HOST_WAIT_MS, false))]);
  }
  const [address] = request.url.split(/[?#]/);
  const url = address === scope ? PAGE : address;
  if (URLS.includes(url) && request.method === "GET") {
    event.respondWith(isGone.then((gone) => (gone ? fetch(request, { cache: "no-cache" }) : answer(url))));
  }
};

/** It fails unless every file is then kept. Another site on this origin, or the browser, may have cleared some. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(URLS.map(async (url) => (await cache.match(url)) ?? cache.put(url, await download(url))));
}

async function activate() {
  await deleteCaches((name) => name !== CACHE);
  await worker.clients.claim();
}

/** @param {(name: string) => boolean} isUnwanted */
async function deleteCaches(isUnwanted) {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && isUnwanted(name));
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** @param {Occasion} event */
async function obey({ data: request, source: page }) {
  if (request === "is all kept?") {
    const [keeping] = await Promise.allSettled([keepAll()]);
    page.postMessage(keeping.status === "fulfilled");
  } else if (request === "take over" || (await openPages()).length <= 1) {
    await worker.skipWaiting();
  }
}

async function openPages() {
  /** @type {{ url: string }[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(scope));
}

/** A host that is down, or asks for a password, may still have the site. */
async function askIfGone() {
  try {
    const response = await fetch(PAGE, { cache: "no-store" });
    return response.ok ? !ANY_STAMP.test(await response.text()) : [404, 410].includes(response.status);
  } catch {
    return false;
  }
}

/**
 * Browsers keep a worker whose script is gone. A "not found" or a detour to a login may pass, and the player will then
 * need the offline copy. So that goes only when another page stands at this address, and this script is gone too.
 */
async function leaveIfReplaced() {
  const page = await fetch(scope, { cache: "no-store", redirect: "manual" });
  const script = await fetch(worker.location, { cache: "no-store" });
  if (page.ok && !(script.ok && script.headers.get("Content-Type")?.includes("script"))) {
    await Promise.allSettled([worker.registration.unregister(), deleteCaches(() => true)]);
  }
}

/**
 * A file that is not kept comes from the host. If this version is gone from there too, the page that comes instead
 * will install its own.
 * @param {string} url
 */
async function answer(url) {
  const kept = await caches.match(url, { cacheName: CACHE }).catch(() => undefined);
  return kept ?? download(url).catch(() => fetch(url, { cache: "no-cache" }));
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
