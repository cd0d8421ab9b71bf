// The recorded search. Nodes are numbers, and -1 is none. A moment is news of one node.

export class Tree {
  constructor(data) {
    this.data = data;
    this.parent = data.nodes.parent;
    this.size = this.parent.length;
    this.aside = new Set(data.nodes.aside);
    this.links = new Map(data.nodes.links.map(([node, to, always]) => [node, { to, always }]));
    this.symbols = data.symbols.map(readSymbol);
    this.#relate();
    this.#chainMoments();
  }

  #relate() {
    this.roots = [];
    this.children = this.parent.map(() => []);
    this.depth = new Int32Array(this.size);
    this.descendants = new Int32Array(this.size);
    this.inSubproof = new Uint8Array(this.size);
    this.parent.forEach((parent, node) => {
      (parent < 0 ? this.roots : this.children[parent]).push(node);
      if (parent >= 0) this.depth[node] = this.depth[parent] + 1;
      this.inSubproof[node] = this.aside.has(node) || this.inSubproof[parent];
    });
    this.roots.sort((a, b) => this.searchNumber(a) - this.searchNumber(b));
    for (let node = this.size - 1; node >= 0; node--) {
      const parent = this.parent[node];
      if (parent >= 0) this.descendants[parent] += this.descendants[node] + 1;
    }
  }

  #chainMoments() {
    const owners = this.data.moments.node;
    this.earlier = new Int32Array(owners.length);
    this.latest = new Int32Array(this.size).fill(-1);
    owners.forEach((node, moment) => {
      this.earlier[moment] = this.latest[node];
      this.latest[node] = moment;
    });
  }

  searchNumber(node) {
    return this.data.nodes.search[node];
  }

  search(node) {
    return this.data.searches[this.searchNumber(node)];
  }

  label(node) {
    return this.data.nodes.label[node];
  }

  // The last of a node's moments that passes a test, or -1.
  lastMoment(node, isKnown) {
    let moment = this.latest[node];
    while (moment >= 0 && !isKnown(moment)) moment = this.earlier[moment];
    return moment;
  }

  facts(moment) {
    return this.data.moments.facts[moment].map((fact) => this.data.facts[fact]);
  }

  // The SVG of a node's state, or "". Each drawing is stored as its change from the one before.
  drawing(node) {
    const { fragments, changes } = this.data.drawings;
    if (!changes[node]) return "";
    const parts = new Array(changes[node][0]).fill(null);
    let missing = parts.length;
    for (let older = node; missing > 0; older--) {
      const change = changes[older] ?? [];
      for (let at = 1; at < change.length; at += 2) {
        if (parts[change[at]] !== null) continue;
        parts[change[at]] = fragments[change[at + 1]];
        missing--;
      }
    }
    return `${parts.join("")}</svg>`;
  }
}

function readSymbol([outline, texts, width, up, down, body, picture, status, chosen, badge, tag]) {
  return { outline, texts, width, up, down, body, picture, status, chosen, badge, tag };
}
