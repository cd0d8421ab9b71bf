// Paints one frame with a pen. Close up, a node is its whole symbol. Further out it is its drawing
// or a badge, with a tag; and among thousands, a speck.

import { inView } from "./branches.js";
import { HEADING } from "./camera.js";
import { headingOf } from "./headings.js";
import { textWidth } from "./pens.js";
import { placeTags, TAG_LINE } from "./tags.js";
import { tr, written } from "./words.js";

export const LEGIBLE_FROM = 0.7;
export const PICTURES_FROM = 0.3;
const MOST_TAGGED = 400;
const MOST_ARROWS = 150;
const TAG_SIZE = 10.5;
const DOT = "M-4 4a4 4 0 1 0 8 0a4 4 0 1 0-8 0";

export class Frame {
  // The viewer says what to paint; the screen and the paper each have their camera and colours.
  constructor(viewer, pen, { camera, colours, selected }) {
    Object.assign(this, { viewer, pen, camera, colours, selected });
    this.tree = viewer.tree;
    this.layout = viewer.layout;
    this.legible = camera.zoom >= LEGIBLE_FROM;
    this.whole = this.legible || (viewer.pictured && camera.zoom >= PICTURES_FROM);
  }

  paint() {
    const { pen, camera } = this;
    const { nodes, branches } = inView(this.viewer, camera, !this.whole);
    this.crowded = !this.whole && nodes.length > MOST_TAGGED;
    pen.begin(camera.width, camera.height);
    pen.at(0, 0);
    pen.box(0, 0, camera.width, camera.height, this.colours.paper);
    if (this.tree.aside.size && !this.crowded) this.#subproofs(nodes, branches);
    this.#branches(branches);
    if (this.crowded) this.#specks(nodes);
    else {
      this.#arrows(nodes);
      for (const node of nodes) this.#node(node);
    }
    pen.at(0, 0);
    const folds = nodes.filter((node) => this.viewer.folded.has(node)).map(this.#fold, this);
    if (!this.legible && !this.crowded) this.#tags(nodes, folds);
    pen.at(0, 0);
    this.#ring();
    this.#headings();
  }

  // A node's body on the screen: its middle, and half of each side.
  #mark(node) {
    const { zoom } = this.camera;
    const [x, y] = this.camera.place(node);
    if (!this.whole) {
      const half = this.crowded ? 1.5 : Math.max(3.5, Math.min(45 * zoom, 7));
      return { x, y, across: half, down: half };
    }
    const [width, height] = this.viewer.symbol(node)?.body ?? [8, 8];
    return { x, y: y + height * zoom / 2, across: width * zoom / 2, down: height * zoom / 2 };
  }

  // A proof of its own, as inside findall/3, lies on a tinted ground.
  #subproofs(nodes, branches) {
    const { pen, tree, camera: { zoom } } = this;
    const colour = this.colours.shade;
    const inner = branches.filter(([node]) => tree.inSubproof[tree.parent[node]]);
    const weight = this.whole ? 30 * zoom : 16;
    pen.strokes(inner.map(this.#course, this), { stroke: colour, weight, round: true });
    for (const node of nodes.filter((node) => tree.inSubproof[node])) {
      const { x, y, across } = this.#mark(node);
      const [width, up, down] = this.legible
        ? ["widths", "ups", "downs"].map((side) => this.layout[side][node] * zoom)
        : [2 * across, across, across];
      const top = (this.legible ? this.camera.place(node)[1] : y) - up;
      pen.path(rounded(x - width / 2 - 4, top - 5, width + 8, up + down + 10, 9), { fill: colour });
    }
  }

  #branches(branches) {
    const { pen, colours, crowded, camera: { zoom } } = this;
    const kinds = { future: [], plain: [], dashed: [], lit: [] };
    for (const branch of branches) kinds[this.#kindOfBranch(branch[0])].push(this.#course(branch));
    const weight = crowded ? 1 / pen.ratio : Math.max(1.3 * zoom, 0.9);
    const style = { stroke: colours.edge, weight, round: !crowded };
    pen.strokes(kinds.future, { ...style, stroke: colours.faint });
    pen.strokes(kinds.plain, style);
    pen.strokes(kinds.dashed, { ...style, dashes: crowded ? [] : [3 * weight, 3 * weight] });
    const thread = kinds.lit.length > 800 ? weight : 2.3 * weight;
    pen.strokes(kinds.lit, { ...style, stroke: colours.thread, weight: thread });
  }

  #kindOfBranch(node) {
    const { viewer } = this;
    const symbol = viewer.symbol(node);
    if (!symbol) return "future";
    if (symbol.status === "pruned" || this.tree.aside.has(node)) return "dashed";
    return symbol.chosen || viewer.timeline.litAt[node] <= viewer.step ? "lit" : "plain";
  }

  #course([node, above]) {
    const { viewer, camera, layout, camera: { zoom } } = this;
    const [parent, level] = [this.tree.parent[node], layout.level(node)];
    // The rasteriser is slow on a curve that runs on for miles outside the canvas.
    const [from, to] = [parent, node]
      .map((end) =>
        Math.max(-4 * camera.width, Math.min(camera.x(layout.x[end]), 5 * camera.width))
      );
    const [top, y] = [camera.y(above.y), camera.y(level.y)];
    if (!this.whole) return [from, top, to, y];
    const [source, target] = [viewer.symbol(parent), viewer.symbol(node)];
    const down = (this.legible ? source?.down : source?.body[1]) ?? 0;
    const up = this.legible ? target?.up ?? 0 : 0;
    return [
      from,
      top + down * zoom,
      to,
      y - up * zoom,
      top + above.down * zoom,
      y - level.up * zoom,
    ];
  }

  #arrows(nodes) {
    const { tree, selected } = this;
    const sources = nodes.filter((node) => tree.links.get(node)?.always).slice(0, MOST_ARROWS);
    for (const node of new Set([...sources, selected])) {
      const target = tree.links.get(node)?.to;
      if (this.layout.shown[target] && this.viewer.reached(node)) this.#arrow(node, target);
    }
  }

  #arrow(node, target) {
    const { pen, layout } = this;
    const size = Math.max(this.camera.zoom, 0.9);
    const side = layout.x[node] >= layout.x[target] ? size : -size;
    const [[x, y], [toX, toY]] = [node, target].map((end) => {
      const { x, y, across } = this.#mark(end);
      return [x + Math.sign(side) * (across + 2), y];
    });
    const colour = this.colours.repeated + (node === this.selected ? "" : "99");
    pen.path(`M${x} ${y}C${x + 36 * side} ${y} ${x + 36 * side} ${toY} ${toX} ${toY}`, {
      stroke: colour,
      weight: (node === this.selected ? 1.8 : 1) * size,
      // Dashes cost by the length, in view or not.
      dashes: Math.hypot(x - toX, y - toY) < 3000 ? [5 * size, 4 * size] : [],
    });
    pen.path(`M${toX} ${toY}l${7 * side} ${-3.5 * size}v${7 * size}z`, { fill: colour });
  }

  #node(node) {
    const { pen, camera, colours, tree } = this;
    const symbol = this.viewer.symbol(node);
    const [x, y] = camera.place(node);
    if (!symbol) {
      pen.at(x, this.whole ? y : y - 3, this.whole ? camera.zoom : 0.75);
      pen.path(DOT, { fill: colours.faint, kept: true });
    } else if (this.whole) {
      pen.at(x, y, camera.zoom);
      this.#outline(node, symbol, camera.zoom);
      for (const [text, x, y, size, colour, bold] of this.legible ? symbol.texts : []) {
        pen.text(text, x, y, { font: this.#mono(size, bold), colour: colours[colour] });
      }
    } else {
      const badge = tree.symbols[symbol.badge];
      const scale = 2 * this.#mark(node).down / Math.max(badge.body[1], 18);
      pen.at(x, y - badge.body[1] * scale / 2, scale);
      this.#outline(node, badge, scale);
    }
  }

  #outline(node, { outline, picture }, scale) {
    const { pen, colours } = this;
    this.tree.data.outlines[outline].forEach(([path, fill, stroke, weight, dashed], layer) => {
      pen.path(path, {
        fill: colours[fill],
        stroke: colours[stroke],
        weight: Math.max(weight, 0.9 / scale),
        dashes: dashed ? [3, 3.5] : [],
        kept: true,
      });
      if (layer === 0 && picture) pen.picture(node, -picture[0] / 2, 4, ...picture);
    });
  }

  #mono(size, bold) {
    return `${bold ? 700 : 400} ${size}px ${this.tree.data.fonts.mono}`;
  }

  // A dark pill with the number of hidden nodes, the same at every zoom. Returns its place.
  #fold(node) {
    const { pen, colours, tree, viewer: { timeline, step } } = this;
    const lit = tree.children[node].some((child) => timeline.litAt[child] <= step);
    const text = `+${written(tree.descendants[node])}${lit ? " ✓" : ""}`;
    const { x, y, down } = this.#mark(node);
    const reach = (this.viewer.symbol(node)?.down ?? 8) * this.camera.zoom;
    const foot = this.legible ? this.camera.place(node)[1] + reach : y + down;
    const font = this.#mono(TAG_SIZE, true);
    const across = textWidth(text, font) / 2 + 6;
    const colour = colours[lit ? "solution" : "open"];
    pen.strokes([[x, foot, x, foot + 7]], { stroke: colour, weight: 2 });
    pen.path(rounded(x - across, foot + 7, 2 * across, 16, 8), { fill: colour });
    pen.text(text, x, foot + 19, { font, colour: colours.card });
    return { x, y: foot + 15, across, down: 8 };
  }

  #tags(nodes, folds) {
    const { pen, viewer, tree, colours, camera: { width, height } } = this;
    const font = this.#mono(TAG_SIZE);
    const spots = nodes.filter((node) => viewer.symbol(node)).map((node) => {
      const { tag: lines, status } = viewer.symbol(node);
      return {
        ...this.#mark(node),
        node,
        lines,
        level: tree.depth[node],
        width: Math.max(...lines.map((line) => textWidth(line, font))),
        isLeaf: !tree.children[node].length,
        urgent: node === this.selected || status === "solution",
      };
    });
    const down = (height - HEADING) / 2;
    const view = { x: width / 2, y: HEADING + down, across: width / 2, down };
    for (const { node, x, y, lines, isTurned } of placeTags(spots, folds, view)) {
      const { status } = viewer.symbol(node);
      const colour = colours[status === "open" ? "ink" : status];
      pen.at(x, y, 1, isTurned);
      lines.forEach((line, row) => {
        const baseline = (row + 0.8 - lines.length / 2) * TAG_LINE;
        pen.text(line, 0, baseline, { font, colour, halo: colours.paper });
      });
    }
  }

  // No solution is left out, and each keeps its shape.
  #specks(nodes) {
    const { pen, viewer, camera, colours } = this;
    const side = Math.max(2, Math.min(5, 40 * camera.zoom));
    for (const node of nodes) {
      const [x, y] = camera.place(node);
      const colour = colours[viewer.symbol(node)?.status ?? "faint"];
      pen.box(x - side / 2, y - side / 2, side, side, colour);
    }
    const endless = nodes.findLast((node) => viewer.symbol(node)?.status === "unfinished");
    if (endless !== undefined) {
      const [x, y] = camera.place(endless);
      const style = { font: this.#mono(11, true), colour: colours.unfinished };
      pen.text(`⋮ ${tr("goes on")}`, Math.min(x, camera.width - 40), y + 14, style);
    }
    const taken = new Set();
    for (const { node, step } of viewer.timeline.solutions) {
      if (step > viewer.step || !this.layout.shown[node]) continue;
      const [x, y] = camera.place(node);
      const spot = Math.round(y / 6) * 10000 + Math.round(x / 6);
      if (x < 0 || x > camera.width || y < 0 || y > camera.height || taken.has(spot)) continue;
      taken.add(spot);
      pen.at(x, y);
      pen.path("M0-5l5 5-5 5-5-5z", { fill: colours.solution, kept: true });
    }
  }

  #ring() {
    if (this.selected < 0) return;
    const { x, y, across, down } = this.#mark(this.selected);
    const room = this.crowded ? 7 : this.whole ? 4 : 2.5;
    const [wide, high] = [across + room, down + room];
    const outline = rounded(x - wide, y - high, 2 * wide, 2 * high, 9);
    this.pen.path(outline, { stroke: this.colours.frontier, weight: 2 });
  }

  // Each heading stays in view for as long as its tree does.
  #headings() {
    const { pen, camera, colours, layout: { searches } } = this;
    pen.box(0, 0, camera.width, HEADING, `${colours.paper}e6`);
    for (const { number, left, right } of searches) {
      const from = searches.length === 1 ? 0 : Math.max(camera.x(left), 0);
      const to = searches.length === 1 ? camera.width : Math.min(camera.x(right), camera.width);
      if (to - from < 40) continue;
      const { title, verdict, counts, notice, victory } = headingOf(this.viewer, number);
      const write = (parts, y, font, colour) => {
        const style = { font: `${font} ${this.tree.data.fonts.sans}`, colour: colours[colour] };
        pen.text(fitted(parts.filter(Boolean), style.font, to - from), (from + to) / 2, y, style);
      };
      write([title, verdict], 21, "600 14px", "ink");
      const remark = notice ? tr("partial") : victory;
      const parts = victory ? [`★ ${counts[0]}`, ...counts.slice(1)] : [remark, ...counts];
      write(parts, 38, "12px", notice ? "unfinished" : victory ? "solution" : "soft");
    }
  }
}

// As many of the parts as have room.
function fitted(parts, font, room) {
  while (parts.length > 1 && textWidth(parts.join(" · "), font) > room) parts.pop();
  const text = parts.join(" · ");
  const share = room / textWidth(text, font);
  return share >= 1 ? text : `${text.slice(0, Math.max(text.length * share - 2, 1))}…`;
}

function rounded(x, y, width, height, most) {
  const radius = Math.min(most, width / 2, height / 2);
  const [across, down] = [width - 2 * radius, height - 2 * radius];
  const arc = (dx, dy) => `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  return `M${x + radius} ${y}h${across}${arc(1, 1)}v${down}${arc(-1, 1)}` +
    `h${-across}${arc(-1, -1)}v${-down}${arc(1, -1)}z`;
}
