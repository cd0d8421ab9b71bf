// Finds what is in view. The work follows the size of the window, not of the tree: each level is
// searched by halves, and of nodes that would share a pixel only one is kept.

import { firstWhere } from "./layout.js";

const GRAIN = 3;

// The `nodes` in view, level by level, and the `branches` that cross the view, each as its node
// and the level that it hangs from. With `keepThread`, no branch of the thread is left out.
export function inView({ layout, tree, timeline, step }, camera, keepThread) {
  const { levels } = layout;
  const [nodes, branches] = [[], []];
  let depth = Math.max(firstWhere(levels, (level) => camera.y(level.y) >= 0) - 1, 0);
  let above = levels[Math.max(depth - 1, 0)];
  while (depth < levels.length && camera.y(above.y) < camera.height) {
    const level = levels[depth];
    sweep(level.nodes, camera, layout.x, tree.parent, (node, isInside) => {
      if (isInside) nodes.push(node);
      if (depth) branches.push([node, above]);
    });
    if (depth && keepThread) {
      sweep(level.lit, camera, layout.x, tree.parent, (node) => {
        if (timeline.litAt[node] <= step) branches.push([node, above]);
      });
    }
    above = level;
    const next = level.y + GRAIN / camera.scaleY;
    depth = firstWhere(levels, (deeper) => deeper.y >= next, depth + 1);
  }
  return { nodes, branches };
}

// Calls back for the nodes of a level that are in view, or whose branch crosses the view.
function sweep(nodes, camera, x, parent, visit) {
  const reach = 200 * camera.zoom;
  const [left, right] = [-reach, camera.width + reach]
    .map((edge) => (edge - camera.left) / camera.scaleX);
  const source = (node) => x[parent[node] < 0 ? node : parent[node]];
  let at = firstWhere(nodes, (node) => Math.max(x[node], source(node)) >= left);
  while (at < nodes.length && Math.min(x[nodes[at]], source(nodes[at])) <= right) {
    const here = x[nodes[at]];
    visit(nodes[at], here >= left && here <= right);
    // Branches to nodes far out of view run together, so ever fewer of them are needed.
    const gap = Math.max(GRAIN / camera.scaleX, (left - here) / 4, (here - right) / 4);
    at = firstWhere(nodes, (node) => x[node] >= here + gap, at + 1);
  }
}
