// The recorded search, and what was known of it at each step. Nodes are numbers; -1 is none.

export class Tree {
  constructor(data) {
    this.data = data;
    this.parent = data.nodes.parent;
    this.size = this.parent.length;
    this.aside = new Set(data.nodes.aside);
    this.links = new Map(data.nodes.links.map(([node, to, always]) => [node, { to, always }]));
    this.sketches = data.sketches.map(readSketch);
    this.#relate();
    this.#schedule();
    this.#findSolutions();
  }

  #relate() {
    this.roots = [];
    this.children = this.parent.map(() => []);
    this.depth = new Int32Array(this.size);
    this.descendants = new Int32Array(this.size);
    this.parent.forEach((parent, node) => {
      (parent < 0 ? this.roots : this.children[parent]).push(node);
      if (parent >= 0) this.depth[node] = this.depth[parent] + 1;
    });
    this.roots.sort((a, b) => this.searchNumber(a) - this.searchNumber(b));
    for (let node = this.size - 1; node >= 0; node--) {
      const parent = this.parent[node];
      if (parent >= 0) this.descendants[parent] += this.descendants[node] + 1;
    }
  }

  // Each method has a lane of its own, and the lanes play at the same time: a race.
  #schedule() {
    const owners = this.data.moments.node;
    this.lanes = new Map(this.data.searches.map((search) => [search.method, []]));
    this.stepOf = new Int32Array(owners.length);
    this.earlier = new Int32Array(owners.length);
    this.latest = new Int32Array(this.size).fill(-1);
    owners.forEach((node, moment) => {
      this.stepOf[moment] = this.lane(node).push(node);
      this.earlier[moment] = this.latest[node];
      this.latest[node] = moment;
    });
    this.steps = this.stepOf.reduce((most, step) => Math.max(most, step), 0);
  }

  #findSolutions() {
    const found = new Map();
    for (const moment of this.data.moments.solved) {
      const node = this.data.moments.node[moment];
      if (!found.has(node)) found.set(node, this.stepOf[moment]);
    }
    this.solutions = [...found].map(([node, step]) => ({ node, step }));
    this.litAt = new Float64Array(this.size).fill(Infinity);
    for (const [node, solution] of this.data.nodes.thread) {
      this.litAt[node] = found.get(solution) ?? this.lane(node).length;
    }
  }

  searchNumber(node) {
    return this.data.nodes.search[node];
  }

  search(node) {
    return this.data.searches[this.searchNumber(node)];
  }

  // The node that each step of this node's method is about.
  lane(node) {
    return this.lanes.get(this.search(node).method);
  }

  label(node) {
    return this.data.nodes.label[node];
  }

  // The last news of a node by `step`, or -1 if it is not yet reached.
  momentAt(node, step) {
    let moment = this.latest[node];
    while (moment >= 0 && this.stepOf[moment] > step) moment = this.earlier[moment];
    return moment;
  }

  facts(moment) {
    return this.data.moments.facts[moment].map((fact) => this.data.facts[fact]);
  }

  // The nodes of a search that wait to be expanded, the most promising first.
  frontier(search, step) {
    const waiting = [];
    for (let node = 0; node < this.size; node++) {
      const moment = this.searchNumber(node) === search ? this.momentAt(node, step) : -1;
      if (moment >= 0 && this.sketches[this.data.looks.plain.moments[moment]].tone === "frontier") {
        const [f = 0, h = 0] = this.data.moments.rank[moment];
        waiting.push({ node, moment, f, h });
      }
    }
    return waiting.sort((a, b) => a.f - b.f || a.h - b.h || a.node - b.node);
  }

  // The SVG of a node's state, or "". Each drawing is stored as its change from the one before.
  drawing(node) {
    const { fragments, changes } = this.data.album;
    if (!changes[node]) return "";
    const pieces = new Array(changes[node][0]).fill(null);
    let missing = pieces.length;
    for (let older = node; missing > 0; older--) {
      const change = changes[older] ?? [];
      for (let at = 1; at < change.length; at += 2) {
        if (pieces[change[at]] !== null) continue;
        pieces[change[at]] = fragments[change[at + 1]];
        missing--;
      }
    }
    return `${pieces.join("")}</svg>`;
  }
}

function readSketch([outline, texts, width, up, down, body, picture, tone, chosen]) {
  return { outline, texts, width, up, down, body, picture, tone, chosen };
}
