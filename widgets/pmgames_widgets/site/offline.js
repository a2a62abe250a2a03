// The service worker, which answers when there is no network. `pmgames site` puts BUILD above this.
// Pages come from the cache, so that they always match the files that are kept. A new version takes over once it has
// its own copy of what the visitor had. A tab that is open goes on with the old one, until it is reloaded.

const base = registration.scope;
const PAGES = `pmgames pages ${base} ${BUILD.version}`;
const FILES = `pmgames files ${base}`;
const unversioned = (address) => address.replace(/\.[0-9a-f]{12}\./, ".");

async function install() {
  const pages = await caches.open(PAGES);
  await pages.addAll(BUILD.shell.map((name) => new Request(base + name, { cache: "no-cache" })));
  const shell = await (await pages.match(`${base}shell.html`)).text();
  if (!shell.includes(BUILD.version)) throw new Error("The web host has only a part of the new version so far.");
  // A web host that redirects shell.html must not make it unfit to answer a navigation.
  await pages.put(`${base}shell.html`, new Response(shell, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  const files = await caches.open(FILES);
  const had = (await files.keys()).map(({ url }) => url);
  for (const { file, bytes } of Object.values(BUILD.packs)) {
    if (had.includes(base + file) || !had.map(unversioned).includes(unversioned(base + file))) continue;
    const blob = await (await fetch(base + file)).blob();
    if (blob.size !== bytes) throw new Error(`${file} is not what was built.`);
    await files.put(base + file, new Response(blob));
  }
  await skipWaiting();
}

async function tidy() {
  for (const name of await caches.keys()) if (name.startsWith(`pmgames pages ${base} `) && name !== PAGES) await caches.delete(name);
  const files = await caches.open(FILES);
  const ours = Object.values(BUILD.packs).map(({ file }) => base + file);
  for (const request of await files.keys()) if (!ours.includes(request.url)) await files.delete(request);
}

async function answer(request, name) {
  const route = name.replace(/(\.html|\/)$/, "") || "index";
  if (request.mode === "navigate" && BUILD.routes.includes(route)) {
    if (name && !name.endsWith(".html")) return Response.redirect(`${base}${route}.html`);
    return (await caches.match(`${base}shell.html`, { cacheName: PAGES })) ?? fetch(request);
  }
  const kept = (cacheName) => caches.match(base + name, { cacheName });
  if (name.startsWith("packs/") || BUILD.shell.includes(name)) return (await kept(PAGES)) ?? (await kept(FILES)) ?? fetch(request);
  return fetch(request).catch(async () => (await kept(FILES)) ?? Response.error());
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method === "GET" && url.startsWith(base)) event.respondWith(answer(event.request, url.slice(base.length).replace(/[?#].*/, "")));
});
// Each page says which version it is. Old files go only when no tab can still want them.
addEventListener("message", (event) => {
  event.source.postMessage(BUILD.version);
  const alone = (tabs) => tabs.length === 1 && event.data === BUILD.version && !registration.installing;
  event.waitUntil(clients.matchAll().then((tabs) => alone(tabs) && tidy()));
});
