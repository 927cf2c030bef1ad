// @ts-check
// Keeps one build of the static site for use with no network. The build puts `BUILD` above this.
// A new build waits until no page uses the old one, so it never interrupts a deal.

/* global BUILD */
/** @type {{ id: string, pages: string[], entries: string[], hashed: string[] }} */
// @ts-expect-error: only the built file declares it.
const build = BUILD;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
const prefix = `icmkit ${root} `;
const cacheName = prefix + build.id;
/** @type {Promise<void> | undefined} */
let refilling;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function fetched(path, options) {
  const response = await fetch(root + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @param {string} path */
async function copyOf(path) {
  // A hash in the path means that an older build's copy is the same file.
  if (build.hashed.includes(path)) return (await caches.match(root + path)) ?? fetched(path);
  const response = await fetched(path, { cache: "no-cache" });
  const content = await response.blob();
  if (build.pages.includes(path) && !(await content.text()).includes(build.id)) throw new Error(`${path} is of another build.`);
  // Made anew, since a browser will not open a page from a response that was redirected.
  return new Response(content, { headers: { "Content-Type": content.type } });
}

async function missing() {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  return [...build.pages, ...build.entries, ...build.hashed].filter((path) => !kept.has(root + path));
}

async function saveMissing() {
  const cache = await caches.open(cacheName);
  await Promise.all((await missing()).map(async (path) => cache.put(root + path, await copyOf(path))));
}

/**
 * Tells a page whether every file is here, since a browser may empty a cache and keep its worker.
 * @param {Pick<Client, "postMessage">} page
 */
async function check(page) {
  try {
    if ((await missing()).length) {
      page.postMessage("saving");
      await (refilling ??= saveMissing().finally(() => (refilling = undefined)));
    }
    page.postMessage((await missing()).length ? "unsaved" : "saved");
  } catch {
    page.postMessage("unsaved");
  }
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const address = url.origin + url.pathname.replace(/index\.html$/, "");
  // As a host would, for a link like /call#v=1. The browser keeps what follows the #.
  if (build.pages.some((path) => root + path === `${address}/`)) return Response.redirect(`${address}/`);
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(saveMissing()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  if (event.data === "check" && event.source) event.waitUntil(check(/** @type {Client} */ (event.source)));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(root)) event.respondWith(respond(event.request));
});
