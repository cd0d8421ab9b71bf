// Paints what is in view on the canvas. Its work follows the size of the window, not of the tree:
// each level is searched by halves, and of nodes that would share a pixel only one is painted.

import { HEADING } from "./camera.js";
import { firstWhere, FOLD } from "./layout.js";

const SHAPES_FROM = 0.2;
const TEXT_FROM = 0.25;
const GRAIN = 3;
const MOST_ARROWS = 150;

export class Painter {
  #outlines = [];
  #images = new Map();

  constructor(canvas, viewer) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d", { alpha: false });
    this.viewer = viewer;
  }

  forgetImages() {
    this.#images.clear();
  }

  paint() {
    const { pen, canvas, viewer: { camera, colours } } = this;
    this.ratio = globalThis.devicePixelRatio;
    const [width, height] = [camera.width, camera.height].map((n) => Math.round(n * this.ratio));
    if (canvas.width !== width || canvas.height !== height) {
      [canvas.width, canvas.height] = [width, height];
    }
    this.#at(0, 0, 1);
    pen.fillStyle = colours.paper;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.textAlign = "center";
    const near = camera.zoom >= SHAPES_FROM;
    pen.lineCap = near ? "round" : "butt";
    pen.lineJoin = near ? "round" : "bevel";
    const nodes = this.#branches(near);
    if (near) {
      this.#arrows(nodes);
      for (const node of nodes) this.#node(node);
    } else this.#specks(nodes);
    this.#at(0, 0, 1);
    this.#ring(this.viewer.selected);
    this.#headings();
  }

  #at(x, y, scale) {
    const { ratio } = this;
    this.pen.setTransform(scale * ratio, 0, 0, scale * ratio, x * ratio, y * ratio);
  }

  // Calls back for the nodes of a level that are in view, or whose branch crosses the view.
  #sweep(nodes, visit) {
    const { camera, layout: { x }, tree: { parent } } = this.viewer;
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

  // Paints the branches, and returns the nodes in view.
  #branches(near) {
    const { camera, layout: { levels }, tree, step } = this.viewer;
    const kinds = { future: [], plain: [], dashed: [], lit: [] };
    const visible = [];
    let depth = Math.max(firstWhere(levels, (level) => camera.y(level.y) >= 0) - 1, 0);
    let above = levels[Math.max(depth - 1, 0)];
    while (depth < levels.length && camera.y(above.y) < camera.height) {
      const level = levels[depth];
      this.#sweep(level.nodes, (node, inView) => {
        if (inView) visible.push(node);
        if (depth) kinds[this.#kindOfBranch(node)].push([node, above]);
      });
      if (depth && !near) {
        this.#sweep(level.lit, (node) => tree.litAt[node] <= step && kinds.lit.push([node, above]));
      }
      above = level;
      const next = level.y + GRAIN / camera.scaleY;
      depth = firstWhere(levels, (deeper) => deeper.y >= next, depth + 1);
    }
    const weight = near ? Math.max(1.3 * camera.zoom, 0.9) : 1 / this.ratio;
    this.#stroke(kinds.future, "faint", weight, [], near);
    this.#stroke(kinds.plain, "edge", weight, [], near);
    this.#stroke(kinds.dashed, "edge", weight, near ? [3 * weight, 3 * weight] : [], near);
    this.#stroke(kinds.lit, "thread", kinds.lit.length > 400 ? weight : 2.3 * weight, [], near);
    return visible;
  }

  #kindOfBranch(node) {
    const { viewer, viewer: { tree } } = this;
    const sketch = viewer.sketch(node);
    if (!sketch) return "future";
    if (sketch.tone === "pruned" || tree.aside.has(node)) return "dashed";
    return sketch.chosen || tree.litAt[node] <= viewer.step ? "lit" : "plain";
  }

  #stroke(branches, colour, weight, dashes, near) {
    const { pen, viewer, viewer: { camera, layout, tree, camera: { zoom } } } = this;
    pen.strokeStyle = viewer.colours[colour];
    pen.lineWidth = weight;
    pen.setLineDash(dashes);
    // The rasteriser is slow on a curve that runs on for miles outside the canvas.
    const bounded = (x) => Math.max(-4 * camera.width, Math.min(x, 5 * camera.width));
    for (const [node, above] of branches) {
      const parent = tree.parent[node];
      const level = layout.level(node);
      const [from, to] = [parent, node].map((end) => bounded(camera.x(layout.x[end])));
      const [top, y] = [camera.y(above.y), camera.y(level.y)];
      pen.beginPath();
      if (near) {
        const [start, end] = [top + above.down * zoom, y - level.up * zoom];
        pen.moveTo(from, top + (viewer.sketch(parent)?.down ?? 0) * zoom);
        pen.lineTo(from, start);
        pen.bezierCurveTo(from, (start + end) / 2, to, (start + end) / 2, to, end);
        pen.lineTo(to, y - (viewer.sketch(node)?.up ?? 0) * zoom);
      } else {
        pen.moveTo(from, top);
        pen.lineTo(to, y);
      }
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  #arrows(nodes) {
    const { tree, layout, selected } = this.viewer;
    const sources = nodes.filter((node) => tree.links.get(node)?.always).slice(0, MOST_ARROWS);
    for (const node of new Set([...sources, selected])) {
      const target = tree.links.get(node)?.to;
      if (layout.shown[target] && this.viewer.reached(node)) this.#arrow(node, target);
    }
  }

  #arrow(node, target) {
    const { pen, viewer, viewer: { camera, layout, camera: { zoom } } } = this;
    const side = layout.x[node] >= layout.x[target] ? zoom : -zoom;
    const [[x, y], [toX, toY]] = [node, target].map((end) => {
      const [width, height] = viewer.sketch(end)?.body ?? [0, 0];
      const [x, y] = camera.place(end);
      return [x + side * (width / 2 + 2), y + zoom * height / 2];
    });
    pen.strokeStyle = pen.fillStyle = viewer.colours.repeated;
    pen.globalAlpha = node === viewer.selected ? 1 : 0.55;
    pen.lineWidth = (node === viewer.selected ? 1.8 : 1) * zoom;
    // Dashes cost by the length, in view or not.
    pen.setLineDash(Math.hypot(x - toX, y - toY) < 3000 ? [5 * zoom, 4 * zoom] : []);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.bezierCurveTo(x + 36 * side, y, x + 36 * side, toY, toX, toY);
    pen.stroke();
    pen.setLineDash([]);
    pen.beginPath();
    pen.moveTo(toX, toY);
    pen.lineTo(toX + 7 * side, toY - 3.5 * zoom);
    pen.lineTo(toX + 7 * side, toY + 3.5 * zoom);
    pen.fill();
    pen.globalAlpha = 1;
  }

  #node(node) {
    const { pen, viewer, viewer: { camera, colours } } = this;
    const sketch = viewer.sketch(node);
    this.#at(...camera.place(node), camera.zoom);
    if (!sketch) {
      pen.fillStyle = colours.faint;
      pen.beginPath();
      pen.arc(0, 4, 4, 0, 2 * Math.PI);
      pen.fill();
      return;
    }
    this.#paths(sketch.outline).forEach(([path, fill, stroke, weight, dashed], layer) => {
      if (fill) {
        pen.fillStyle = colours[fill];
        pen.fill(path);
      }
      if (stroke) {
        pen.strokeStyle = colours[stroke];
        pen.lineWidth = weight;
        pen.setLineDash(dashed ? [3, 3.5] : []);
        pen.stroke(path);
      }
      if (layer === 0 && sketch.picture) this.#picture(node, ...sketch.picture);
    });
    pen.setLineDash([]);
    if (viewer.folded.has(node)) this.#fold(node, sketch.down);
    if (camera.zoom >= TEXT_FROM) { for (const text of sketch.texts) this.#write(...text); }
  }

  #paths(outline) {
    return this.#outlines[outline] ??= this.viewer.tree.data.outlines[outline]
      .map(([path, ...paint]) => [new Path2D(path), ...paint]);
  }

  #write(text, x, y, size, colour, bold) {
    const { pen, viewer } = this;
    pen.font = `${bold ? 700 : 400} ${size}px ${viewer.tree.data.font}`;
    pen.fillStyle = viewer.colours[colour];
    pen.fillText(text, x, y);
  }

  #picture(node, width, height) {
    let image = this.#images.get(node);
    if (!image) {
      this.#images.set(node, image = new Image());
      image.onload = () => this.viewer.repaint();
      const svg = this.viewer.themed(this.viewer.tree.drawing(node));
      image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    }
    if (image.naturalWidth) this.pen.drawImage(image, -width / 2, 4, width, height);
  }

  #fold(node, top) {
    const { pen, viewer: { tree, colours, step } } = this;
    const lit = tree.children[node].some((child) => tree.litAt[child] <= step);
    pen.fillStyle = colours[lit ? "focus" : "faint"];
    pen.beginPath();
    pen.moveTo(0, top);
    pen.lineTo(FOLD.width / 2, top + FOLD.height);
    pen.lineTo(-FOLD.width / 2, top + FOLD.height);
    pen.fill();
    this.#write(`${lit ? "✓" : ""}${tree.descendants[node]}`, 0, top + FOLD.height - 4, 10, "ink");
  }

  // From afar a node is a speck, but no solution is left out, and each keeps its shape.
  #specks(nodes) {
    const { pen, viewer, viewer: { camera, colours, layout } } = this;
    const side = Math.max(2, Math.min(5, 40 * camera.zoom));
    for (const node of nodes) {
      const [x, y] = camera.place(node);
      pen.fillStyle = colours[viewer.sketch(node)?.tone ?? "faint"];
      pen.fillRect(x - side / 2, y - side / 2, side, side);
    }
    const endless = nodes.findLast((node) => viewer.sketch(node)?.tone === "unfinished");
    if (endless !== undefined) {
      const [x, y] = camera.place(endless);
      this.#write("⋮ goes on", Math.min(x, camera.width - 40), y + 20, 11, "unfinished", true);
    }
    const taken = new Set();
    pen.fillStyle = colours.solution;
    for (const { node, step } of viewer.tree.solutions) {
      if (step > viewer.step || !layout.shown[node]) continue;
      const [x, y] = camera.place(node);
      const spot = Math.round(y / 6) * 10000 + Math.round(x / 6);
      if (x < 0 || x > camera.width || y < 0 || y > camera.height || taken.has(spot)) continue;
      taken.add(spot);
      pen.beginPath();
      [[0, -5], [5, 0], [0, 5], [-5, 0]].forEach(([dx, dy]) => pen.lineTo(x + dx, y + dy));
      pen.fill();
    }
  }

  #ring(node) {
    const { pen, viewer, viewer: { camera } } = this;
    if (node < 0) return;
    const [x, y] = camera.place(node);
    const scale = camera.zoom >= SHAPES_FROM ? camera.zoom : 0;
    const [width, height] = (viewer.sketch(node)?.body ?? [8, 8]).map((side) => side * scale);
    const room = scale ? 4 : 8;
    pen.beginPath();
    pen.roundRect(x - width / 2 - room, y - room, width + 2 * room, height + 2 * room, 9);
    pen.strokeStyle = viewer.colours.frontier;
    pen.lineWidth = 2;
    pen.stroke();
  }

  // Each heading stays in view for as long as its tree does.
  #headings() {
    const { pen, viewer: { camera, colours, layout, tree, concealed } } = this;
    const font = getComputedStyle(this.canvas).fontFamily;
    const veil = pen.createLinearGradient(0, HEADING - 14, 0, HEADING);
    veil.addColorStop(0, colours.paper);
    veil.addColorStop(1, `${colours.paper}00`);
    pen.fillStyle = veil;
    pen.fillRect(0, 0, camera.width, HEADING);
    for (const { number, left, right } of layout.searches) {
      const { method, counts, caution } = tree.data.searches[number];
      const alone = layout.searches.length === 1;
      const from = alone ? 0 : Math.max(camera.x(left), 0);
      const to = alone ? camera.width : Math.min(camera.x(right), camera.width);
      if (to - from < 50) continue;
      pen.font = `600 14px ${font}`;
      pen.fillStyle = colours.ink;
      pen.fillText(method, (from + to) / 2, 25, to - from);
      if (concealed) continue;
      pen.font = `12px ${font}`;
      pen.fillStyle = colours[caution ? "unfinished" : "soft"];
      const words = caution ? ["partial", ...counts] : [...counts];
      while (words.length > 1 && pen.measureText(words.join(" · ")).width > to - from) words.pop();
      pen.fillText(words.join(" · "), (from + to) / 2, 43, to - from);
    }
  }
}
