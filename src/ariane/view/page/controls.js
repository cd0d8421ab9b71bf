// Buttons, keys and pointer, each bound to something that the viewer does.

import { byId } from "./elements.js";

const PAN = 90;
const DRAG_FROM = 4;

export function bindControls(viewer) {
  hideUnused(viewer);
  if (!viewer.tree.size) return;
  const run = (action) => {
    action();
    viewer.refresh();
  };
  const keys = new Map(Object.entries(walkingKeys(viewer)));
  for (const [id, action] of Object.entries(buttonActions(viewer))) {
    const button = byId(id);
    const key = button.getAttribute("aria-keyshortcuts");
    button.onclick = () => run(action);
    if (button.matches(".icon")) button.setAttribute("aria-label", button.title);
    button.title += ` (${key})`;
    const press = () => button.disabled || button.closest("[hidden]") || action();
    keys.set(key === "Space" ? " " : key.toLowerCase(), press);
  }
  keys.set("=", keys.get("+")).set("enter", keys.get("f"));
  document.addEventListener("keydown", (event) => {
    const action = keys.get(nameOfKey(event));
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    run(action);
  });
  bindFields(viewer, run);
  bindPointer(viewer, run);
  bindClicks(viewer);
  restoreFromAddress(viewer);
}

function hideUnused({ tree: { data }, isRace }) {
  const { pictured, plain: { masks } } = data.looks;
  const expands = data.searches.some(({ kind }) => kind === "path" || kind === "andor");
  byId("pictures").hidden = !pictured;
  byId("values").hidden = masks.length < 1;
  byId("leaves").hidden = masks.length < 2;
  byId("expansions").hidden = !expands || isRace || data.blank;
  byId("dead-ends").hidden = byId("playback").hidden = data.blank;
}

function bindFields(viewer, run) {
  byId("scrubber").oninput = ({ target }) => run(() => pauseAt(viewer, target.valueAsNumber));
  byId("speed").onchange = ({ target }) => viewer.speed = Number(target.value);
  byId("solution").onfocus = ({ target }) => target.select();
  byId("solution").onchange = ({ target }) => {
    const number = Math.max(1, Math.min(Math.round(target.valueAsNumber), target.max));
    run(() => number && viewer.showSolution(number - 1));
  };
}

// A button that was clicked gives the keyboard back, so that Space plays and does not press it.
// A click anywhere else closes the menu of a small screen.
function bindClicks(viewer) {
  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    const opens = button === byId("more") && button.getAttribute("aria-expanded") === "false";
    byId("more").setAttribute("aria-expanded", opens);
    if (button && detail > 0 && !byId("keys").open) viewer.canvas.focus({ preventScroll: true });
  });
  byId("keys").onclose = () => viewer.canvas.focus({ preventScroll: true });
}

// The address remembers that values are hidden: a reload or a link does not give them away.
function restoreFromAddress(viewer) {
  const wanted = location.hash.slice(1).split(",");
  viewer.leavesShown = wanted.includes("leaves") && !byId("leaves").hidden;
  if (wanted.includes("hidden") && !byId("values").hidden) viewer.toggleValues();
}

function saveInAddress({ concealed, leavesShown }) {
  if (location.protocol === "about:") return; // a frame written by its parent has no address
  const address = new URL(location.href);
  address.hash = concealed ? (leavesShown ? "hidden,leaves" : "hidden") : "";
  history.replaceState(null, "", address);
}

function pauseAt(viewer, step) {
  viewer.playing = false;
  viewer.goTo(step);
}

function buttonActions(viewer) {
  const { camera } = viewer;
  const zoom = (factor) => camera.zoomBy(factor, ...camera.place(viewer.selected));
  return {
    "first": () => pauseAt(viewer, 0),
    "back": () => pauseAt(viewer, viewer.step - 1),
    "play": () => viewer.togglePlay(),
    "forward": () => pauseAt(viewer, viewer.step + 1),
    "last": () => pauseAt(viewer, viewer.timeline.steps),
    "previous": () => viewer.jumpToSolution(-1),
    "next": () => viewer.jumpToSolution(1),
    "zoom-in": () => zoom(1.6),
    "zoom-out": () => zoom(1 / 1.6),
    "fit": () => viewer.fit(),
    "dead-ends": () => viewer.toggleDeadEnds(),
    "pictures": () => viewer.togglePictures(),
    "expansions": () => viewer.toggleExpansions(),
    "values": () => {
      viewer.toggleValues();
      saveInAddress(viewer);
    },
    "leaves": () => {
      viewer.leavesShown = !viewer.leavesShown;
      saveInAddress(viewer);
    },
    "theme": () => viewer.setTheme(viewer.theme === "dark" ? "light" : "dark"),
    "help": () => byId("keys").showModal(),
  };
}

function walkingKeys(viewer) {
  const { camera, tree } = viewer;
  return {
    "arrowup": () => viewer.select(tree.parent[viewer.selected]),
    "arrowdown": () => viewer.select(tree.children[viewer.selected][0]),
    "arrowleft": () => viewer.sidestep(-1),
    "arrowright": () => viewer.sidestep(1),
    "shift arrowup": () => camera.pan(0, PAN),
    "shift arrowdown": () => camera.pan(0, -PAN),
    "shift arrowleft": () => camera.pan(PAN, 0),
    "shift arrowright": () => camera.pan(-PAN, 0),
    "f": () => viewer.toggleFold(viewer.selected),
    "z": () => camera.approach(viewer.selected),
  };
}

function nameOfKey({ key, shiftKey }) {
  return `${shiftKey && key.startsWith("Arrow") ? "shift " : ""}${key.toLowerCase()}`;
}

// The browser's shortcuts, and the keys that a focused control needs for itself.
function belongsElsewhere({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || byId("keys").open) return true;
  if (target.matches("select")) return key === "Enter" || key.startsWith("Arrow");
  if (target === byId("solution")) return !/^[a-z ]$/i.test(key);
  if (target.matches("button")) return key === " " || key === "Enter";
  return target.matches("input") && key.startsWith("Arrow");
}

function bindPointer(viewer, run) {
  const { canvas, camera } = viewer;
  const fingers = new Map();
  const spot = (event) => [event.offsetX, event.offsetY];
  let travelled = 0;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, spot(event));
    travelled = 0;
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const [x, y] = spot(event);
    if (!fingers.has(event.pointerId)) {
      canvas.style.cursor = viewer.nodeAt(x, y) < 0 ? "" : "pointer";
      return;
    }
    const [oldX, oldY] = fingers.get(event.pointerId);
    const other = [...fingers].find(([finger]) => finger !== event.pointerId)?.[1];
    fingers.set(event.pointerId, [x, y]);
    travelled += Math.hypot(x - oldX, y - oldY);
    if (other) {
      const span = (atX, atY) => Math.max(Math.hypot(atX - other[0], atY - other[1]), 1);
      camera.zoomBy(span(x, y) / span(oldX, oldY), ...other);
    } else if (travelled >= DRAG_FROM) camera.pan(x - oldX, y - oldY);
    viewer.repaint();
  };
  canvas.onclick = (event) => {
    // The view does not follow, or the second half of a double click would land elsewhere.
    const node = viewer.nodeAt(...spot(event));
    if (travelled < DRAG_FROM && node >= 0) run(() => viewer.selected = node);
  };
  canvas.ondblclick = (event) => run(() => viewer.toggleFold(viewer.nodeAt(...spot(event))));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A wheel counts pixels or lines; a pinch on a trackpad comes as a wheel with Ctrl.
    const unit = event.deltaMode ? 30 : 1;
    const rate = event.ctrlKey ? 0.01 : 0.0025;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) camera.pan(-event.deltaX * unit, 0);
    else camera.zoomBy(Math.exp(-event.deltaY * unit * rate), ...spot(event));
    viewer.repaint();
  }, { passive: false });
}
