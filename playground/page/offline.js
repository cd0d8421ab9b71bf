// Installs the service worker that keeps the site for use offline. Browsers allow one only over
// HTTPS, or from the visitor's own machine.

import { byId } from "./dom.js";
import { notify } from "./notice.js";

// The service worker answers with the page of the version that it keeps.
async function announceUpdate() {
  const kept = await (await fetch("./")).text();
  if (kept.includes(document.querySelector("meta[name=version]").content)) return;
  notify("updated", { word: "reload", run: () => location.reload() });
}

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.oncontrollerchange = announceUpdate;
  try {
    const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    await workers.ready;
    byId("offline").hidden = false;
    if (workers.controller) await announceUpdate(); // it may have changed while the page loaded
    await registration.update();
  } catch {
    // No network, or a private window. The page works without.
  }
}
