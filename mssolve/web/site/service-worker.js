// Keeps one whole version of the site for use offline, and takes in what the system shares.
//
// The page and the manifest are written into this script, and every other file has its contents' hash
// in its address. So a page only ever gets the files of its own version.

/* The build puts these here. `files` has each file's digest. */
const { version, page, manifest, files } = "BUILD";

const { scope } = self.registration;
const SHELF = `mssolve ${scope} `; // other sites may share the origin
const SHARED = `shared with mssolve ${scope}`; // as in app.js

async function keepAll() {
  const cache = await caches.open(SHELF + version);
  // One at a time, so that what the page is waiting for comes first.
  for (const [file, integrity] of Object.entries(files)) {
    if (await cache.match(file)) continue;
    const fetched = (mode) => fetch(file, { integrity, cache: mode });
    const response =
      (await caches.match(file)) ?? fetched("force-cache").catch(() => fetched("reload"));
    await cache.put(file, await response);
  }
}

/** Other versions go when the only open tab names a `script` of this one, and none is on its way. */
async function dropOthers(script) {
  const isAlone = (await self.clients.matchAll()).length === 1;
  const { installing, waiting } = self.registration;
  if (!isAlone || !script.startsWith(scope + version) || installing || waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(SHELF) && name !== SHELF + version) await caches.delete(name);
  }
}

async function takeShare(request) {
  await (await caches.open(SHARED)).put(scope, new Response(await request.formData()));
  return Response.redirect(scope, 303);
}

self.oninstall = (event) => event.waitUntil(keepAll().then(() => self.skipWaiting()));
self.onactivate = (event) => event.waitUntil(self.clients.claim());
// Another site on this origin may have emptied the caches.
self.onmessage = (event) => event.waitUntil(keepAll().then(() => dropOthers(event.data)));

const served = (text, type) => new Response(text, { headers: { "Content-Type": type } });

async function respond(request, path) {
  if (path === "share" && request.method === "POST") return takeShare(request);
  if (path === "" || path === "index.html") {
    const isWhole =
      (await (await caches.open(SHELF + version)).keys()).length >= Object.keys(files).length;
    const fresh = isWhole ? null : await fetch(request).catch(() => null);
    return fresh ?? served(page, "text/html");
  }
  if (path === "manifest.webmanifest") return served(manifest, "application/manifest+json");
  return (await caches.match(request)) ?? fetch(request);
}

self.onfetch = (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address.startsWith(scope))
    event.respondWith(respond(event.request, address.slice(scope.length)));
};
