// Unpacks the page's data and starts the viewer.

import { bindControls } from "./controls.js";
import { byId } from "./elements.js";
import { listSearches } from "./panel.js";
import { drawForPrint } from "./printing.js";
import { Tree } from "./tree.js";
import { Viewer } from "./viewer.js";
import { setWords } from "./words.js";

function unpack(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function start(data) {
  setWords(document.documentElement.lang, data.words);
  const canvas = byId("tree");
  const viewer = new Viewer(new Tree(data), canvas);
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  darkness.onchange = () => {
    viewer.setTheme(darkness.matches ? "dark" : "light");
    viewer.refresh();
  };
  listSearches(viewer);
  bindControls(viewer);
  darkness.onchange();
  new ResizeObserver(() => {
    if (!canvas.clientWidth) return; // it is being printed, or its frame is hidden
    viewer.resize();
    viewer.refresh();
    viewer.paint();
    byId("loading").hidden = true;
  }).observe(canvas);
  addEventListener("beforeprint", () => drawForPrint(viewer));
  // For the tests, and for the curious in the console.
  globalThis.viewer = viewer;
}

try {
  start(await unpack(byId("data").textContent));
} catch (error) {
  byId("loading").textContent = `${byId("loading").dataset.failure} (${error.message})`;
  throw error;
}
