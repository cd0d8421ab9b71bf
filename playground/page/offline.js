// Installs the service worker that keeps the site for use offline. Browsers allow one only over
// HTTPS, or from the visitor's own machine.

import { byId } from "./dom.js";
import { notify } from "./notice.js";

const workers = navigator.serviceWorker;

// From the start, since a new version may take over while Python is still loading.
let isInstalled = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  if (isInstalled) notify("updated", { word: "reload", run: () => location.reload() });
  isInstalled = true;
});

export async function keepOffline() {
  if (!workers) return;
  try {
    const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    await workers.ready;
    byId("offline").hidden = false;
    await registration.update();
  } catch {
    // No network, or a private window. The page works without.
  }
}
