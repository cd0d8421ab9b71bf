// Unpacks the page's data and starts the viewer.

import { bindControls } from "./controls.js";
import { byId } from "./panel.js";
import { Tree } from "./tree.js";
import { Viewer } from "./viewer.js";

function unpack(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function start(data) {
  const canvas = byId("tree");
  const viewer = new Viewer(new Tree(data), canvas);
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  darkness.onchange = () => {
    viewer.setTheme(darkness.matches ? "dark" : "light");
    viewer.refresh();
  };
  bindControls(viewer);
  darkness.onchange();
  new ResizeObserver(() => {
    viewer.resize();
    viewer.painter.paint();
    byId("loading").hidden = true;
  }).observe(canvas);
  // For the tests, and for the curious in the console.
  globalThis.viewer = viewer;
}

try {
  start(await unpack(byId("data").textContent));
} catch (error) {
  byId("loading").textContent = `This page is damaged, or the browser is too old: ${error.message}`;
  throw error;
}
