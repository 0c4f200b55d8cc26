// The site as an app: it works offline, and takes what the system shares with it.

import { mention } from "./status.js";

const scope = new URL("..", import.meta.url).href;
const SHARED = `shared with mssolve ${scope}`; // as in service-worker.js
const HEAD_START_MS = 2000; // for the first answer, before the rest is fetched
const MOST_PAUSE_MS = 30000;

let isKeeping = false;

/** Only a secure address may have a service worker. Elsewhere the site works while online. */
export async function keepForOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker || isKeeping) return;
  isKeeping = true;
  if (serviceWorker.controller) return serviceWorker.controller.postMessage(import.meta.url);
  serviceWorker.addEventListener("controllerchange", () => mention("It now works offline too."), {
    once: true,
  });
  // A dropped connection ends an install, and nothing else would begin another.
  for (let pause = HEAD_START_MS, own; !own?.active; pause = Math.min(2 * pause, MOST_PAUSE_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    own = await serviceWorker.register(`${scope}service-worker.js`).catch(() => null);
  }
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
