// The frontier of a path search, in the side panel: around the selected node's expansion, or else
// at the current step.

import { button, byId, element } from "./elements.js";
import { tr } from "./words.js";

const FIRST_LISTED = 200;

export function showFrontier(viewer) {
  const { tree, timeline, selected, step } = viewer;
  const panel = byId("frontier");
  panel.hidden = tree.search(selected).kind !== "path" || tree.data.blank;
  if (panel.hidden) return;
  const search = tree.searchNumber(selected);
  const { node: owners, counted } = tree.data.moments;
  const expansions = counted.filter((moment) => tree.searchNumber(owners[moment]) === search);
  const isPast = (moment) => timeline.stepOf(moment) <= step;
  const at = expansions.findIndex((moment) => owners[moment] === selected && isPast(moment));
  const listed = (isKnown, title) => {
    const waiting = frontierOf(tree, search, isKnown);
    return [element("h3", "", title(waiting.length)), chipsOf(viewer, waiting)];
  };
  if (at < 0) {
    panel.replaceChildren(...listed(isPast, (size) => tr("Frontier: {}", size)));
    return;
  }
  const [start, end = Infinity] = expansions.slice(at, at + 2);
  const before = listed(
    (moment) => moment < start,
    (size) => tr("Frontier before expansion {}: {}", at + 1, size),
  );
  const isOver = isPast(Math.min(end, owners.length) - 1);
  const after = isOver ? listed((moment) => moment < end, (size) => tr("After it: {}", size)) : [];
  panel.replaceChildren(...before, ...after);
}

// The nodes that wait to be expanded, the most promising first.
function frontierOf(tree, search, isKnown) {
  const { looks, moments } = tree.data;
  const waiting = [];
  for (let node = 0; node < tree.size; node++) {
    const moment = tree.searchNumber(node) === search ? tree.lastMoment(node, isKnown) : -1;
    if (moment >= 0 && tree.symbols[looks.plain.moments[moment]].status === "frontier") {
      const [f = 0, h = 0] = moments.rank[moment];
      waiting.push({ node, moment, f, h });
    }
  }
  return waiting.sort((a, b) => a.f - b.f || a.h - b.h || a.node - b.node);
}

// Thousands of buttons would slow the playback, so the rest of a long list comes on demand.
function chipsOf(viewer, waiting) {
  const chip = ({ node, moment }) => {
    const facts = new Map(viewer.tree.facts(moment));
    const key = ["f", "g", "h"].find((name) => facts.has(name));
    const cost = element("small", "", key ? ` ${key} ${facts.get(key)}` : "");
    const name = facts.get(tr("title")) ?? viewer.tree.label(node);
    return button("chip", () => viewer.visit(node), name, cost);
  };
  const chips = element("div", "chips", ...waiting.slice(0, FIRST_LISTED).map(chip));
  const rest = waiting.slice(FIRST_LISTED);
  const showRest = ({ target }) => {
    target.remove();
    for (const entry of rest) chips.append(chip(entry));
  };
  if (rest.length) chips.append(button("chip", showRest, tr("and {} more", rest.length)));
  return chips;
}
