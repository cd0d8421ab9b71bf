// Buttons, keys and pointer, each bound to something that the viewer does.

import { byId } from "./panel.js";

const PAN = 90;
const DRAG_FROM = 4;

export function bindControls(viewer) {
  const { tree } = viewer;
  byId("pictures").hidden = !tree.data.looks.pictured;
  byId("values").hidden = tree.data.looks.plain.masks.length < 1;
  byId("leaves").hidden = tree.data.looks.plain.masks.length < 2;
  byId("next").hidden = byId("previous").hidden = !tree.solutions.length;
  byId("scrubber").max = tree.steps;
  if (!tree.size) return;
  const run = (action) => {
    action();
    viewer.refresh();
  };
  const keys = new Map(Object.entries(walkingKeys(viewer)));
  for (const [id, action] of Object.entries(buttonActions(viewer))) {
    const button = byId(id);
    button.onclick = () => run(action);
    button.setAttribute("aria-label", button.title);
    const key = button.getAttribute("aria-keyshortcuts");
    button.title += ` (${key})`;
    if (!button.hidden) keys.set(key === "Space" ? " " : key.toLowerCase(), action);
  }
  keys.set("=", keys.get("+")).set("enter", keys.get("f"));
  byId("scrubber").oninput = ({ target }) => run(() => pauseAt(viewer, target.valueAsNumber));
  byId("speed").onchange = ({ target }) => viewer.speed = Number(target.value);
  document.addEventListener("keydown", (event) => {
    const action = keys.get(nameOfKey(event));
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    run(action);
  });
  bindPointer(viewer, run);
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
    "last": () => pauseAt(viewer, viewer.tree.steps),
    "previous": () => viewer.jumpToSolution(-1),
    "next": () => viewer.jumpToSolution(1),
    "zoom-in": () => zoom(1.6),
    "zoom-out": () => zoom(1 / 1.6),
    "fit": () => camera.fit(),
    "dead-ends": () => viewer.toggleDeadEnds(),
    "pictures": () => viewer.togglePictures(),
    "values": () => viewer.toggleValues(),
    "leaves": () => viewer.leavesShown = !viewer.leavesShown,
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
  if (ctrlKey || metaKey || altKey || byId("keys").open || target.matches("select")) return true;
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
    if (travelled < DRAG_FROM) run(() => viewer.select(viewer.nodeAt(...spot(event))));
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
