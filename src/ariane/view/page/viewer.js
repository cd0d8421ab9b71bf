// The state of the page, and all that a reader can do to it.

import { Camera } from "./camera.js";
import { firstWhere, Layout } from "./layout.js";
import { Painter } from "./painter.js";
import { byId, showNode, showSearches } from "./panel.js";

const SMALLEST_PICTURES = 0.22;

export class Viewer {
  folded = new Set();
  camera = new Camera();
  concealed = false;
  leavesShown = false;
  playing = false;
  speed = 4;
  #frame = 0;
  #playback = 0;

  constructor(tree, canvas) {
    this.tree = tree;
    this.canvas = canvas;
    this.painter = new Painter(canvas, this);
    this.pictured = tree.data.pictured;
    this.step = tree.steps;
    this.selected = tree.solutions[0]?.node ?? tree.roots[0] ?? -1;
    this.#arrange();
    if (this.pictured && this.camera.zoom < SMALLEST_PICTURES) this.togglePictures();
  }

  get look() {
    return this.tree.data.looks[this.pictured ? "pictured" : "plain"];
  }

  reached(node) {
    return this.tree.momentAt(node, this.step) >= 0;
  }

  // How a node looks now; undefined if it is yet to come.
  sketch(node) {
    const moment = this.tree.momentAt(node, this.step);
    if (moment >= 0) return this.tree.sketches[this.look.moments[moment]];
    return this.concealed
      ? this.tree.sketches[this.look.masks[Number(this.leavesShown)][node]]
      : undefined;
  }

  nodeAt(x, y) {
    const { camera, layout, layout: { levels } } = this;
    const under = (level) => camera.y(level.y) + level.down * camera.zoom + 6 >= y;
    const level = levels[firstWhere(levels, under)];
    if (!level || y < camera.y(level.y) - level.up * camera.zoom - 8) return -1;
    const distance = (node) => Math.abs(camera.x(layout.x[node]) - x);
    const next = firstWhere(level.nodes, (node) => camera.x(layout.x[node]) >= x);
    const hits = level.nodes.slice(Math.max(next - 1, 0), next + 1)
      .filter((node) => distance(node) <= layout.widths[node] * camera.zoom / 2 + 6);
    return hits.sort((a, b) => distance(a) - distance(b))[0] ?? -1;
  }

  // Lay the tree out again, leaving the selected node where it is on the screen.
  #arrange() {
    const { camera, tree } = this;
    const layout = new Layout(tree, this.look, this.folded);
    while (this.selected >= 0 && !layout.shown[this.selected]) {
      this.selected = tree.parent[this.selected];
    }
    const before = this.layout?.shown[this.selected] && camera.place(this.selected);
    this.layout = layout;
    this.resize();
    if (before && !camera.fitted) {
      const after = camera.place(this.selected);
      camera.pan(before[0] - after[0], before[1] - after[1]);
    }
  }

  resize() {
    this.camera.frame(this.layout, this.canvas.clientWidth, this.canvas.clientHeight);
    if (this.camera.fitted) this.camera.fit();
  }

  select(node) {
    if (!(node >= 0)) return;
    this.selected = node;
    if (!this.layout.shown[node]) {
      for (let above = node; above >= 0;) this.folded.delete(above = this.tree.parent[above]);
      this.#arrange();
    }
    this.camera.follow(node);
  }

  visit(node) {
    this.select(node);
    this.camera.approach(node);
    this.refresh();
  }

  // Select the neighbour to the left (-1) or to the right (1) on the same level.
  sidestep(side) {
    const { nodes } = this.layout.level(this.selected);
    this.select(nodes[nodes.indexOf(this.selected) + side]);
  }

  goTo(step) {
    this.step = Math.max(0, Math.min(step, this.tree.steps));
    const lane = this.tree.lane(this.selected);
    this.select(lane[Math.max(Math.min(this.step, lane.length) - 1, 0)]);
  }

  // Go to the next (1) or the previous (-1) solution, round and round.
  jumpToSolution(direction) {
    const { solutions } = this.tree;
    if (!solutions.length) return;
    const lane = this.tree.lane(this.selected);
    const ours = ({ node }) => this.tree.lane(node) === lane;
    let at = solutions.findIndex(({ node, step }) => node === this.selected && step === this.step);
    if (at >= 0) at = (at + direction + solutions.length) % solutions.length;
    else if (direction > 0) at = solutions.findIndex((s) => ours(s) && s.step > this.step);
    else at = solutions.findLastIndex((s) => ours(s) && s.step <= this.step);
    const { node, step } = solutions.at(at < 0 && direction > 0 ? 0 : at);
    this.playing = false;
    this.step = step;
    this.visit(node);
  }

  togglePlay() {
    this.playing = !this.playing;
    cancelAnimationFrame(this.#playback);
    if (!this.playing) return;
    if (this.step === this.tree.steps) this.goTo(0);
    let [last, due] = [performance.now(), 1];
    const tick = (now) => {
      if (!this.playing) return;
      due += Math.max(0, Math.min(now - last, 250)) * this.speed / 1000;
      last = now;
      if (due >= 1) {
        this.goTo(this.step + Math.floor(due));
        due %= 1;
        this.playing = this.step < this.tree.steps;
        this.refresh();
      }
      this.#playback = requestAnimationFrame(tick);
    };
    this.#playback = requestAnimationFrame(tick);
  }

  toggleFold(node) {
    if (node < 0 || !this.tree.children[node].length) return;
    if (!this.folded.delete(node)) this.folded.add(node);
    this.camera.fitted = false;
    this.#arrange();
  }

  // Fold every subtree that leads to no solution; or, if anything is folded, unfold it all.
  toggleDeadEnds() {
    const { tree, folded } = this;
    const alive = (node) =>
      tree.litAt[node] < Infinity || tree.sketches[this.look.moments[tree.latest[node]]].chosen;
    if (folded.size) folded.clear();
    else {
      tree.parent.forEach((parent, node) => {
        const highest = parent >= 0 && (alive(parent) || tree.parent[parent] < 0);
        if (highest && !alive(node) && tree.children[node].length) folded.add(node);
      });
    }
    this.camera.fitted = true;
    this.#arrange();
  }

  togglePictures() {
    this.pictured = !this.pictured;
    this.#arrange();
  }

  toggleValues() {
    this.concealed = !this.concealed;
    this.playing = false;
    this.goTo(this.concealed ? 0 : this.tree.steps);
    showSearches(this);
  }

  setTheme(theme) {
    const { colours } = this.tree.data;
    document.documentElement.dataset.theme = this.theme = theme;
    this.colours = colours[theme];
    this.recoloured = new Map(
      Object.entries(colours.light).map(([n, c]) => [c, colours[theme][n]]),
    );
    this.painter.forgetImages();
    showSearches(this);
  }

  // Drawings come in the light colours.
  themed(svg) {
    return svg.replace(/(?<==")#[0-9a-f]{6}/g, (colour) => this.recoloured.get(colour) ?? colour);
  }

  repaint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.painter.paint();
    });
  }

  refresh() {
    const { step, tree: { steps } } = this;
    byId("scrubber").value = step;
    byId("scrubber").style.setProperty("--done", `${100 * step / (steps || 1)}%`);
    byId("step").textContent = `${step.toLocaleString("en")} / ${steps.toLocaleString("en")}`;
    byId("play").setAttribute("aria-pressed", this.playing);
    byId("pictures").setAttribute("aria-pressed", this.pictured);
    byId("values").setAttribute("aria-pressed", this.concealed);
    byId("leaves").setAttribute("aria-pressed", this.leavesShown);
    byId("leaves").disabled = !this.concealed;
    byId("dead-ends").setAttribute("aria-pressed", this.folded.size > 0);
    byId("node").setAttribute("aria-live", this.playing ? "off" : "polite");
    showNode(this);
    this.repaint();
  }
}
