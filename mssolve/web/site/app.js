// The site as an app: it works offline, and takes what the system shares with it.

const scope = new URL("..", import.meta.url).href;
const SHARED = `shared with mssolve ${scope}`; // as in service-worker.js
const HEAD_START_MS = 2000; // for the first answer, before the rest is fetched

/** Only a secure address may have a service worker. Elsewhere the site works while online. */
export async function keepForOffline() {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.controller?.postMessage(import.meta.url);
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  await navigator.serviceWorker.register(`${scope}service-worker.js`).catch(() => {});
}

/** What was shared arrives as a drop would. */
export async function takeShare() {
  const shared = await window.caches?.match(scope, { cacheName: SHARED }).catch(() => null);
  if (!shared) return;
  const form = await shared.formData();
  await caches.delete(SHARED);
  const dataTransfer = new DataTransfer();
  for (const file of form.getAll("files")) if (file.size) dataTransfer.items.add(file);
  if (!dataTransfer.files.length)
    dataTransfer.setData("text", form.get("url") || form.get("text") || "");
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}
