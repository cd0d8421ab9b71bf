// All that surrounds the tree: the searches with their counts, the selected node, the controls.

import { button, byId, element } from "./elements.js";
import { showFrontier } from "./frontier.js";
import { headingOf } from "./headings.js";
import { tr, written } from "./words.js";

const MOST_SEARCHES = 200;
const MOST_ANCESTORS = 30;

export function listSearches(viewer) {
  const { tree } = viewer;
  const roots = new Map(tree.roots.map((root) => [tree.searchNumber(root), root]).reverse());
  const rows = tree.data.searches.slice(0, MOST_SEARCHES).map((search, number) =>
    button(
      "search",
      () => roots.has(number) && viewer.visit(roots.get(number)),
      element("strong", "", search.title),
      ...["verdict", "victory", "counts"].map((name) => element("span", name)),
      element("span", "notice", search.notice),
    )
  );
  const others = tree.data.searches.length - rows.length;
  byId("searches").replaceChildren(...rows, others ? tr("and {} more", others) : "");
  if (!tree.size) byId("searches").append(tr("No node was recorded."));
}

export function showLegend(viewer) {
  byId("legend").replaceChildren(...viewer.tree.data.legend.map(([svg, meaning]) => {
    const key = element("li", "");
    key.innerHTML = viewer.themed(svg);
    key.append(meaning);
    return key;
  }));
}

export function showState(viewer) {
  showControls(viewer);
  showCounts(viewer);
  byId("node").hidden = viewer.selected < 0;
  if (viewer.selected < 0) return;
  showSolutions(viewer);
  showNode(viewer);
  showFrontier(viewer);
  showAncestors(viewer);
}

function showControls(viewer) {
  const { step, concealed, timeline: { steps, byNodes } } = viewer;
  Object.assign(byId("scrubber"), { max: steps, value: step });
  byId("scrubber").style.setProperty("--done", `${100 * step / (steps || 1)}%`);
  // The length of a search would tell how much it prunes.
  byId("step").textContent = `${written(step)} / ${concealed ? "?" : written(steps)}`;
  const pressed = {
    "play": viewer.playing,
    "pictures": viewer.pictured,
    "values": concealed,
    "leaves": viewer.leavesShown,
    "dead-ends": viewer.folded.size > 0,
    "expansions": byNodes,
  };
  for (const [id, isOn] of Object.entries(pressed)) byId(id).setAttribute("aria-pressed", isOn);
  byId("leaves").disabled = !concealed;
  for (const id of ["dead-ends", "previous", "next"]) byId(id).disabled = concealed;
  byId("node").setAttribute("aria-live", viewer.playing ? "off" : "polite");
}

function showCounts(viewer) {
  byId("searches").querySelectorAll(".search").forEach((row, number) => {
    const { verdict, victory, counts } = headingOf(viewer, number);
    const unbroken = counts.map((count) => count.replaceAll(" ", "\u00a0")).join(", ");
    [verdict, victory, unbroken].forEach((text, at) => row.children[at + 1].textContent = text);
  });
}

function showSolutions(viewer) {
  const { solutions, selected } = viewer;
  byId("solutions").hidden = !solutions.length || viewer.concealed;
  const number = solutions.findIndex(({ node }) => node === selected) + 1;
  Object.assign(byId("solution"), { max: solutions.length, value: number || "" });
  byId("solution").style.width = `${String(solutions.length).length + 2}ch`;
  byId("solution-count").textContent = tr("of {}", solutions.length);
}

function statusName(status) {
  return {
    solution: tr("solution"),
    failure: tr("failure"),
    pruned: tr("pruned"),
    repeated: tr("met again"),
    unfinished: tr("goes on"),
    frontier: tr("frontier"),
    future: tr("not reached yet"),
  }[status] ?? "";
}

function showNode(viewer) {
  const { tree, selected: node, step } = viewer;
  const moment = viewer.timeline.momentAt(node, step);
  const status = moment < 0 ? "future" : viewer.symbol(node).status;
  byId("label").textContent = tree.label(node) || (tree.depth[node] ? tr("node") : tr("root"));
  byId("outcome").textContent = statusName(status);
  byId("outcome").dataset.status = status;
  byId("place").textContent = [
    ...(tree.data.blank ? [] : [tr("node {}", String(node))]),
    tr("depth {}", tree.depth[node]),
    tr("{} below", tree.descendants[node]),
  ].join(" · ");
  const secret = moment < 0 && viewer.concealed && !viewer.symbol(node).picture;
  const drawing = secret ? "" : tree.drawing(node);
  byId("drawing").innerHTML = viewer.themed(drawing);
  if (!drawing && !tree.data.drawings.complete) {
    byId("drawing").textContent = tr("Not drawn: the states were too many and too large.");
  }
  const facts = moment < 0 ? [] : tree.facts(moment);
  byId("facts").replaceChildren(
    ...facts.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]),
  );
}

function showAncestors(viewer) {
  const { tree, selected } = viewer;
  const chips = [];
  for (let at = selected; at >= 0 && chips.length < MOST_ANCESTORS; at = tree.parent[at]) {
    const node = at;
    chips.unshift(button("chip", () => viewer.visit(node), tree.label(node) || "•"));
  }
  byId("ancestors").replaceChildren(tree.depth[selected] >= MOST_ANCESTORS ? "…" : "", ...chips);
}
