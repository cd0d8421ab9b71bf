// Where the unfolded nodes stand. The method is that of view/layout.py.

const GAP = 10;
const BETWEEN_ROOTS = 24;
const BETWEEN_SEARCHES = 56;
const NARROWEST_SEARCH = 200;
const FOLD = { width: 46, height: 26 };

export class Layout {
  #closed;

  // `look` gives the symbol of each moment and each mask; a node has room for all of its own.
  // If `even`, all have the same room, or the spacing would tell which are going to be pruned.
  constructor(tree, look, folded, even) {
    this.tree = tree;
    this.#closed = [...folded];
    this.#measure(look, folded, even);
    const children = tree.children.map((row, node) => folded.has(node) ? [] : row);
    const leftwards = packed(children, this.widths, false);
    const rightwards = packed(children, this.widths, true);
    this.x = leftwards.map((offset, node) => (offset - rightwards[node]) / 2);
    this.#walk(children);
    this.#stack();
    this.hide(folded);
  }

  hasRoomFor(folded) {
    return this.#closed.every((node) => folded.has(node));
  }

  // Leave out what lies under the folded nodes, and move nothing.
  hide(folded) {
    const { parent, size, data } = this.tree;
    const shown = this.shown = new Uint8Array(size);
    parent.forEach((above, node) => shown[node] = above < 0 || shown[above] && !folded.has(above));
    const thread = new Set(data.nodes.thread.map(([node]) => node));
    for (const level of this.levels) {
      level.nodes = level.placed.filter((node) => shown[node]);
      level.lit = level.nodes.filter((node) => thread.has(node));
    }
  }

  #measure(look, folded, even) {
    const { size, symbols, data } = this.tree;
    [this.widths, this.ups, this.downs] = [0, 0, 0].map(() => new Float64Array(size));
    const widen = (node, symbol) => {
      this.widths[node] = Math.max(this.widths[node], symbol.width);
      this.ups[node] = Math.max(this.ups[node], symbol.up);
      this.downs[node] = Math.max(this.downs[node], symbol.down);
    };
    data.moments.node.forEach((node, moment) => widen(node, symbols[look.moments[moment]]));
    for (const mask of look.masks) mask.forEach((symbol, node) => widen(node, symbols[symbol]));
    for (const sizes of even ? [this.widths, this.ups, this.downs] : []) {
      sizes.fill(sizes.reduce((most, size) => Math.max(most, size), 0));
    }
    for (const node of folded) {
      this.widths[node] = Math.max(this.widths[node], FOLD.width);
      this.downs[node] += FOLD.height;
    }
  }

  // Turns offsets into places, lists each level from left to right, and sets the trees in a row.
  #walk(children) {
    const { tree, x, widths } = this;
    this.levels = [];
    this.searches = [];
    for (const root of tree.roots) {
      const number = tree.searchNumber(root);
      if (this.searches.at(-1)?.number !== number) {
        this.searches.push({ number, nodes: [], width: -BETWEEN_ROOTS });
      }
      const search = this.searches.at(-1);
      const first = search.nodes.length;
      let [left, right] = [0, 0];
      for (const stack = [root]; stack.length;) {
        const node = stack.pop();
        if (node !== root) x[node] += x[tree.parent[node]];
        left = Math.min(left, x[node] - widths[node] / 2);
        right = Math.max(right, x[node] + widths[node] / 2);
        search.nodes.push(node);
        (this.levels[tree.depth[node]] ??= { placed: [] }).placed.push(node);
        for (let at = children[node].length - 1; at >= 0; at--) stack.push(children[node][at]);
      }
      const shift = search.width + BETWEEN_ROOTS - left;
      for (let at = first; at < search.nodes.length; at++) x[search.nodes[at]] += shift;
      search.width = shift + right;
    }
    this.#lineUp();
  }

  // A small tree beside a huge one still gets room for its heading.
  #lineUp() {
    const total = this.searches.reduce((sum, search) => sum + search.width, 0);
    const least = Math.max(NARROWEST_SEARCH, total / (1.5 * this.searches.length));
    const between = Math.max(BETWEEN_SEARCHES, least / 8);
    let left = 0;
    for (const search of this.searches) {
      const room = Math.max(search.width, least);
      for (const node of search.nodes) this.x[node] += left + (room - search.width) / 2;
      [search.left, search.right] = [left, left + room];
      left += room + between;
    }
    this.width = Math.max(left - between, 1);
  }

  #stack() {
    let bottom = -22;
    for (const level of this.levels) {
      let spread = 0;
      level.up = level.down = 0;
      for (const node of level.placed) {
        const parent = this.tree.parent[node];
        if (parent >= 0) spread = Math.max(spread, Math.abs(this.x[node] - this.x[parent]));
        level.up = Math.max(level.up, this.ups[node]);
        level.down = Math.max(level.down, this.downs[node]);
      }
      level.y = bottom + 22 + Math.min(spread / 10, 60) + level.up;
      bottom = level.y + level.down;
    }
    this.height = Math.max(bottom, 1);
  }

  level(node) {
    return this.levels[this.tree.depth[node]];
  }
}

// The first index of a sorted list from which `test` holds.
export function firstWhere(list, test, from = 0) {
  let end = list.length;
  while (from < end) {
    const middle = (from + end) >> 1;
    if (test(list[middle])) end = middle;
    else from = middle + 1;
  }
  return from;
}

function packed(children, widths, mirrored) {
  const offsets = new Float64Array(children.length);
  const outlines = new Array(children.length).fill(null);
  for (let node = children.length - 1; node >= 0; node--) {
    const row = mirrored && children[node].length > 1
      ? children[node].slice().reverse()
      : children[node];
    let outline = row.length ? outlines[row[0]] : { left: [], right: [], shift: 0 };
    for (let at = 1; at < row.length; at++) {
      const next = outlines[row[at]];
      offsets[row[at]] = pushApart(outline, next);
      outline = joined(outline, next);
    }
    const middle = row.length ? offsets[row.at(-1)] / 2 : 0;
    for (const child of row) {
      offsets[child] -= middle;
      outlines[child] = null;
    }
    outline.shift -= middle;
    outline.left.push(-widths[node] / 2 - outline.shift);
    outline.right.push(widths[node] / 2 - outline.shift);
    outlines[node] = outline;
  }
  return offsets;
}

function pushApart(first, second) {
  let overlap = -Infinity;
  for (let a = first.left.length - 1, b = second.left.length - 1; a >= 0 && b >= 0; a--, b--) {
    overlap = Math.max(overlap, first.right[a] - second.left[b]);
  }
  const offset = overlap + first.shift - second.shift + GAP;
  second.shift += offset;
  return offset;
}

function joined(first, second) {
  const keepFirst = first.left.length >= second.left.length;
  for (let a = first.left.length - 1, b = second.left.length - 1; a >= 0 && b >= 0; a--, b--) {
    if (keepFirst) first.right[a] = second.right[b] + second.shift - first.shift;
    else second.left[b] = first.left[a] + first.shift - second.shift;
  }
  return keepFirst ? first : second;
}
