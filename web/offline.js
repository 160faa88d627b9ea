// The service worker: it keeps one whole version of the site. scripts/web fills in the version and the files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Copies of the game under other paths share the origin's caches.
const PREFIX = `hypertwist ${worker.registration.scope} `;
const CACHE = `${PREFIX}@VERSION@`;
const FILES = ["./", ..."@FILES@".split(" ")];

// It takes over at once, since a page that waited for that could wait long.
worker.addEventListener("install", (event) => event.waitUntil(store().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function store() {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
}

/** @param {Request} request */
async function answer(request) {
  const address = new URL(request.url);
  address.pathname = address.pathname.replace(/\/index\.html$/, "/");
  // A game that is running needs its own version's files, until a page that starts takes its place.
  if (request.mode === "navigate") await dropEarlierVersions();
  const own = await caches.match(address, { cacheName: CACHE, ignoreSearch: true });
  return own ?? (await caches.match(address)) ?? fetch(request);
}

async function dropEarlierVersions() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const earlier = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}
