// The panes: dividers that move by mouse, finger or key, and tabs where the screen is narrow.

import { byId } from "./dom.js";
import { recall, remember } from "./programs.js";

const STEPS = { ArrowLeft: -4, ArrowUp: -4, ArrowRight: 4, ArrowDown: 4 };

function bindDivider(id, shareAt) {
  const divider = byId(id);
  const move = (share) => {
    divider.ariaValueNow = Math.round(Math.max(20, Math.min(80, share)));
    document.body.style.setProperty(`--${id}`, `${divider.ariaValueNow}%`);
  };
  const keep = () => remember(id, Number(divider.ariaValueNow));
  move(Number(recall(id) ?? divider.ariaValueNow));
  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = (event) => {
    if (!divider.hasPointerCapture(event.pointerId)) return;
    move(100 * shareAt(event, divider.parentElement.getBoundingClientRect()));
  };
  divider.onpointerup = keep;
  divider.onkeydown = (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    move(Number(divider.ariaValueNow) + STEPS[event.key]);
    keep();
  };
}

// `name` is "program", "answers" or "tree".
export function showPane(name) {
  document.body.dataset.pane = name;
  for (const tab of byId("tabs").children) tab.ariaPressed = tab.value === name;
}

export function enlargeTree(isLarge) {
  byId("enlarge").ariaPressed = document.body.classList.toggle("large-tree", isLarge);
}

export function bindLayout() {
  bindDivider("columns", (event, box) => (event.clientX - box.left) / box.width);
  bindDivider("rows", (event, box) => (event.clientY - box.top) / box.height);
  for (const tab of byId("tabs").children) tab.onclick = () => showPane(tab.value);
  byId("enlarge").onclick = () => enlargeTree(byId("enlarge").ariaPressed !== "true");
  showPane("program");
}
