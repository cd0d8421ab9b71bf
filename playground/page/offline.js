// Installs the service worker that keeps the site for use offline. Browsers allow one only over
// HTTPS, or from the visitor's own machine.

import { byId } from "./dom.js";
import { notify } from "./notice.js";

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let isInstalled = Boolean(workers.controller);
  workers.oncontrollerchange = () => {
    if (isInstalled) notify("updated", { word: "reload", run: () => location.reload() });
    isInstalled = true;
  };
  try {
    const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    await workers.ready;
    byId("offline").hidden = false;
    await registration.update();
  } catch {
    // No network, or a private window. The page works without.
  }
}
