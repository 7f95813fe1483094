/**
 * Keeps one release of the public pages and their files, and answers with them when the network does not. It stores
 * only at install, and never what a page has fetched, so nothing private can get in.
 *
 * A plain script, since not every browser runs a module here. kabal_site/installed/views.py names the release and loads it.
 */
/** @typedef {{ version: string, contents: string }} Release */
const worker = /** @type {ServiceWorkerGlobalScope & { release: Release }} */ (/** @type {unknown} */ (self));
const { release } = worker;

const FRONT = "/offline";
const FRONT_STANDS_FOR = ["/", "/practice"];
/** A tab keeps the address that it was opened at, so a round's table never counts as `/games/`. */
const TABLE = /^\/(games|offline|learn)\/|^\/tournaments\/.*\/table$/;
const FILE = /^\/(static|translations)\//;
const API = /^\/(api|ws)\//;
/** The server answers this however busy it is, so silence means that the line is dead. */
const SIGN_OF_LIFE = "/manifest.webmanifest";

// In milliseconds. The more is lost by giving up on the network, the longer it is waited for.
const WAIT_FOR_KEPT_PAGE = 700;
const WAIT_BEFORE_DOUBT = 1500;
const WAIT_FOR_LIFE = { front: 1500, other: 6000 };
const ROOM_FOR_A_DEAL = 2000;
const FETCHES_AT_ONCE = 3;

/** @param {number} milliseconds @returns {Promise<undefined>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string} path */
const keptCopy = (path) => caches.match(path, { cacheName: release.version, ignoreVary: true }).catch(() => undefined);

async function openTables() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  return tabs.filter(({ url }) => TABLE.test(new URL(url).pathname));
}

/** @type {Map<string, Promise<undefined>>} */
const pauseForTab = new Map();

/** A table that has just opened has the line to itself. Those of a contest open together, and go on apart. */
async function giveWay() {
  for (const { id } of await openTables()) {
    if (!pauseForTab.has(id)) pauseForTab.set(id, pause(ROOM_FOR_A_DEAL * (1 + Math.random())));
  }
  await Promise.all(pauseForTab.values());
}

/** An address never changes its content, so the HTTP cache may answer. @param {string} address */
async function download(address) {
  await giveWay();
  const response = await fetch(address, { credentials: "omit", priority: "low", redirect: "error" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return response;
}

/** The pages go in last, and the front page last of all: where it is found, everything is. */
async function fill() {
  /** @type {{ files: string[], pages: Record<string, string>, headers: Record<string, string> }} */
  const { files, pages, headers } = await (await download(release.contents)).json();
  const cache = await caches.open(release.version);
  const takeFiles = async () => {
    for (let file; (file = files.pop());) await cache.put(file, await download(file));
  };
  const takePage = (/** @type {string} */ path) => cache.put(path, new Response(pages[path], { headers }));
  try {
    await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, takeFiles));
    await Promise.all(Object.keys(pages).map((path) => path === FRONT || takePage(path)));
    await takePage(FRONT);
  } catch (error) {
    files.length = 0;
    await caches.delete(release.version);
    throw error;
  }
}

/** @type {Promise<void> | null} */
let filling = null;

/** Also mends a cache that the browser has evicted. A release that is ready takes over unless a game is open. */
async function getReady() {
  if (!(await keptCopy(FRONT))) await (filling ??= fill().finally(() => (filling = null)));
  if (!(await openTables()).length) worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== release.version) await caches.delete(name);
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** The site's own 503 says that it is busy, and has its policy. @param {Response} response */
const isFromGateway = ({ status, headers }) =>
  status > 501 && !(status === 503 && headers.has("Content-Security-Policy"));

/** @param {number} patience */
function lineIsAlive(patience) {
  const signal = AbortSignal.timeout(patience);
  return fetch(SIGN_OF_LIFE, { credentials: "omit", cache: "no-store", signal }).then(
    (response) => !isFromGateway(response),
    () => false,
  );
}

/** Tells a slow page from a dead line. @param {Promise<unknown>} page @param {number} patience */
async function whileLineLives(page, patience) {
  const hasCome = page.then(
    () => true,
    () => true,
  );
  while (!(await Promise.race([hasCome, pause(WAIT_BEFORE_DOUBT)])) && (await lineIsAlive(patience)));
  return undefined;
}

/** @param {FetchEvent} event @returns {Promise<Response>} */
const fromNetwork = async (event) => (await event.preloadResponse) ?? fetch(event.request);

/** @param {FetchEvent} event @param {string} path */
async function answerPage(event, path) {
  const page = fromNetwork(event);
  const patience = WAIT_FOR_LIFE[FRONT_STANDS_FOR.includes(path) ? "front" : "other"];
  const givingUp = keptCopy(path).then((copy) => (copy ? pause(WAIT_FOR_KEPT_PAGE) : whileLineLives(page, patience)));
  const response = await Promise.race([page, givingUp]).catch(() => undefined);
  if (response && !isFromGateway(response)) return response;
  return (await keptCopy(path)) ?? (await keptCopy(FRONT)) ?? page;
}

worker.addEventListener("install", (event) => {
  // Where the browser can be told so, a move does not even wake the worker.
  const api = { condition: { urlPattern: "/api/*" }, source: "network" };
  /** @type {any} */ (event).addRoutes?.(api).catch(() => {});
  event.waitUntil(getReady());
});
worker.addEventListener("message", (event) => {
  // Taking over misses a page that is loading just then. A worker that still waits is refused, as it should be.
  event.waitUntil(worker.clients.claim().catch(() => {}));
  event.waitUntil(getReady());
});
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (FILE.test(pathname)) event.respondWith(keptCopy(pathname).then((copy) => copy ?? fetch(request)));
  // A link to the API has been sent ahead like any other, and must not be sent twice.
  else if (request.mode === "navigate")
    event.respondWith(API.test(pathname) ? fromNetwork(event) : answerPage(event, pathname));
});
