// The steps of the playback. Each method has a lane, and the lanes play at the same time: a race.
// A step is one moment or, `byNodes`, one node as its engine counts them, with all that follows.

import { firstWhere } from "./layout.js";

export class Timeline {
  #tree;
  #stepOf;

  constructor(tree, byNodes) {
    const { searches, moments } = tree.data;
    this.#tree = tree;
    this.byNodes = byNodes;
    this.lanes = new Map(searches.map(({ method }) => [method, { nodes: [], solutions: [] }]));
    // For each search, the steps that bring a counted node and a solution, and its last step.
    this.runs = searches.map(() => ({ counted: [], solved: [], end: 0 }));
    this.#stepOf = new Int32Array(moments.node.length);
    this.steps = 0;
    const counted = new Set(moments.counted);
    moments.node.forEach((node, moment) => {
      const [{ nodes }, run] = [this.lane(node), this.runs[tree.searchNumber(node)]];
      if (!byNodes || counted.has(moment)) nodes.push(node);
      if (counted.has(moment)) run.counted.push(nodes.length);
      this.#stepOf[moment] = run.end = nodes.length;
      this.steps = Math.max(this.steps, nodes.length);
    });
    this.#findSolutions();
  }

  #findSolutions() {
    const tree = this.#tree;
    const found = new Map();
    for (const moment of tree.data.moments.solved) {
      const node = tree.data.moments.node[moment];
      if (!found.has(node)) found.set(node, this.#stepOf[moment]);
    }
    this.solutions = [...found].map(([node, step]) => ({ node, step }));
    for (const solution of this.solutions) {
      this.lane(solution.node).solutions.push(solution);
      this.runs[tree.searchNumber(solution.node)].solved.push(solution.step);
    }
    this.litAt = new Float64Array(tree.size).fill(Infinity);
    for (const [node, solution] of tree.data.nodes.thread) {
      this.litAt[node] = found.get(solution) ?? this.runs[tree.searchNumber(node)].end;
    }
  }

  // The node that each step of this node's method is about, and the method's solutions.
  lane(node) {
    return this.lanes.get(this.#tree.search(node).method);
  }

  stepOf(moment) {
    return this.#stepOf[moment];
  }

  // The last news of a node by `step`, or -1 if it is not yet reached.
  momentAt(node, step) {
    return this.#tree.lastMoment(node, (moment) => this.#stepOf[moment] <= step);
  }

  progress(search, step) {
    const { counted, solved, end } = this.runs[search];
    const [nodes, solutions] = [counted, solved].map((list) => firstWhere(list, (s) => s > step));
    return { nodes, solutions, isOver: step >= end };
  }
}
