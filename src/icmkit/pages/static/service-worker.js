// Keeps one build of the static site for use with no network. The build puts `BUILD` above this.
// A new build waits until no page uses the old one, so it never interrupts a deal.

const root = registration.scope;
const prefix = `icmkit ${root} `;
const cacheName = prefix + BUILD.id;

async function fetched(path, options) {
  const response = await fetch(root + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

async function entry(path) {
  const response = await fetched(path, { cache: "no-cache" });
  const content = await response.blob();
  if (BUILD.pages.includes(path) && !(await content.text()).includes(BUILD.id)) throw new Error(`${path} is of another build.`);
  // Made anew, since a browser will not open a page from a response that was redirected.
  return new Response(content, { headers: { "Content-Type": content.type } });
}

async function saveAll() {
  const cache = await caches.open(cacheName);
  await Promise.all([
    ...[...BUILD.pages, ...BUILD.entries].map(async (path) => cache.put(root + path, await entry(path))),
    ...BUILD.hashed.map(async (path) => cache.put(root + path, (await caches.match(root + path)) ?? (await fetched(path)))),
  ]);
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const url = new URL(request.url);
  const address = url.origin + url.pathname.replace(/index\.html$/, "");
  // As a host would, for a link like /call#v=1. The browser keeps what follows the #.
  if (BUILD.pages.some((path) => root + path === `${address}/`)) return Response.redirect(`${address}/`);
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(saveAll()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(root)) event.respondWith(respond(event.request));
});
