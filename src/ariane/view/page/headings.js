// What is said of a search at one step: its running counts, then its verdict and its totals.

import { tr, trCount } from "./words.js";

export function headingOf({ tree, timeline, step }, number) {
  const { title, method, kind, verdict, counts, notice } = tree.data.searches[number];
  const { nodes, solutions, isOver } = timeline.progress(number, step);
  if (!isOver) {
    const running = [
      kind === "path" || kind === "andor"
        ? trCount(nodes, "{} expansion", "{} expansions")
        : trCount(nodes, "{} node", "{} nodes"),
    ];
    if (solutions) running.push(trCount(solutions, "{} solution", "{} solutions"));
    return { title, verdict: "", counts: running, notice, victory: "" };
  }
  const { winners } = tree.data;
  const hasWon = winners.includes(method) && step >= timeline.lanes.get(method).nodes.length;
  const victory = winners.length > 1
    ? tr("★ ties for the fewest nodes")
    : tr("★ wins, with the fewest nodes");
  return { title, verdict, counts, notice, victory: hasWon ? victory : "" };
}
