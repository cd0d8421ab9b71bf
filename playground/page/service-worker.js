// Keeps one whole version of the site, and answers from it.
//
// The build writes VERSION and FILES above this text, so each version is a new service worker. The
// name of every file but the page holds a hash of its content, so versions cannot mix.

const { scope } = globalThis.registration;
const FAMILY = `ariane ${scope} `;
const CACHE = FAMILY + VERSION;

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

async function install() {
  const page = await fetched(scope, { cache: "reload" });
  // During an upload, or behind a slow proxy, the page may still be the old one. Try another time.
  if (!(await page.clone().text()).includes(VERSION)) {
    throw new Error("the page is of another version");
  }
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map(async (file) => {
    await cache.put(file, await caches.match(file) ?? await fetched(file));
  }));
  await cache.put(scope, page);
  await globalThis.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await globalThis.clients.claim();
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/index\.html$/, "");
  return await caches.match(address, { cacheName: CACHE, ignoreVary: true }) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
