// The state of the page, and all that a reader can do to it.

import { Camera } from "./camera.js";
import { Frame, PICTURES_FROM } from "./frame.js";
import { firstWhere, Layout } from "./layout.js";
import { showLegend, showState } from "./panel.js";
import { CanvasPen } from "./pens.js";
import { Timeline } from "./timeline.js";

export class Viewer {
  folded = new Set();
  camera = new Camera();
  concealed = false;
  leavesShown = false;
  playing = false;
  speed = 4;
  #frame = 0;
  #playback = 0;
  // Until the reader decides, the drawings show if they are large enough to tell apart.
  #picturesChosen = false;

  constructor(tree, canvas) {
    this.tree = tree;
    this.canvas = canvas;
    this.pen = new CanvasPen(canvas, (node) => this.themed(tree.drawing(node)), this.repaint);
    this.isRace = !tree.data.blank &&
      new Set(tree.data.searches.map(({ method }) => method)).size > 1;
    this.timeline = new Timeline(tree, this.isRace);
    this.pictured = tree.data.pictured;
    this.step = this.timeline.steps;
    this.selected = this.timeline.solutions[0]?.node ?? tree.roots[0] ?? -1;
    this.#arrange();
  }

  get look() {
    return this.tree.data.looks[this.pictured ? "pictured" : "plain"];
  }

  // Those of the selected node's method, if it found any.
  get solutions() {
    const { solutions } = this.timeline.lane(this.selected);
    return solutions.length ? solutions : this.timeline.solutions;
  }

  reached(node) {
    return this.timeline.momentAt(node, this.step) >= 0;
  }

  // How a node looks now; undefined if it is yet to come.
  symbol(node) {
    const moment = this.timeline.momentAt(node, this.step);
    if (moment >= 0) return this.tree.symbols[this.look.moments[moment]];
    return this.concealed
      ? this.tree.symbols[this.look.masks[Number(this.leavesShown)][node]]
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
    const { camera } = this;
    const layout = new Layout(this.tree, this.look, this.folded, this.concealed);
    this.#selectShown(layout);
    const before = this.layout?.shown[this.selected] && camera.place(this.selected);
    this.layout = layout;
    this.#frameCamera();
    if (before && !camera.fitted) {
      const after = camera.place(this.selected);
      camera.pan(before[0] - after[0], before[1] - after[1]);
    }
  }

  #selectShown({ shown }) {
    while (this.selected >= 0 && !shown[this.selected]) {
      this.selected = this.tree.parent[this.selected];
    }
  }

  // Nothing moves, unless a subtree comes back whose room was given away.
  #applyFolds() {
    this.camera.fitted = false;
    if (!this.layout.hasRoomFor(this.folded)) return this.#arrange();
    this.layout.hide(this.folded);
    this.#selectShown(this.layout);
  }

  #frameCamera() {
    this.camera.frame(this.layout, this.canvas.clientWidth, this.canvas.clientHeight);
    if (this.camera.fitted) this.camera.fit();
  }

  resize() {
    this.#frameCamera();
    if (!this.camera.fitted || this.#picturesChosen || !this.tree.data.pictured) return;
    for (const pictured of [true, false]) {
      this.pictured = pictured;
      this.#arrange();
      if (this.camera.zoom >= PICTURES_FROM) break;
    }
  }

  // Show the whole tree, closed up around what is folded.
  fit() {
    this.camera.fitted = true;
    this.#arrange();
  }

  select(node) {
    if (!(node >= 0)) return;
    this.selected = node;
    if (!this.layout.shown[node]) {
      for (let above = node; above >= 0;) this.folded.delete(above = this.tree.parent[above]);
      this.#applyFolds();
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
    this.step = Math.max(0, Math.min(step, this.timeline.steps));
    const { nodes } = this.timeline.lane(this.selected);
    this.select(nodes[Math.max(Math.min(this.step, nodes.length) - 1, 0)]);
  }

  // The first is 0. One past the last is the first again.
  showSolution(index) {
    const { node, step } = this.solutions.at(index % this.solutions.length);
    this.playing = false;
    this.step = step;
    this.visit(node);
  }

  // Go to the next (1) or the previous (-1) solution: from the selected one, or from this step.
  jumpToSolution(direction) {
    const { solutions } = this;
    const at = solutions.findIndex(({ node }) => node === this.selected);
    const found = solutions.filter(({ step }) => step <= this.step).length;
    this.showSolution(at >= 0 ? at + direction : direction > 0 ? found : found - 1);
  }

  togglePlay() {
    this.playing = !this.playing;
    cancelAnimationFrame(this.#playback);
    if (!this.playing) return;
    if (this.step === this.timeline.steps) this.goTo(0);
    let [last, due] = [performance.now(), 1];
    const tick = (now) => {
      if (!this.playing) return;
      due += Math.max(0, Math.min(now - last, 250)) * this.speed / 1000;
      last = now;
      if (due >= 1) {
        this.goTo(this.step + Math.floor(due));
        due %= 1;
        this.playing = this.step < this.timeline.steps;
        this.refresh();
      }
      this.#playback = requestAnimationFrame(tick);
    };
    this.#playback = requestAnimationFrame(tick);
  }

  // Change what a step is, and stay at the same point of the search.
  toggleExpansions() {
    const { timeline, step, tree } = this;
    const moment = tree.data.moments.node.findLastIndex((_, at) => timeline.stepOf(at) <= step);
    this.timeline = new Timeline(tree, !timeline.byNodes);
    this.step = moment < 0 ? 0 : this.timeline.stepOf(moment);
  }

  toggleFold(node) {
    if (node < 0 || !this.tree.children[node].length) return;
    if (!this.folded.delete(node)) this.folded.add(node);
    this.#applyFolds();
  }

  // Fold every subtree that leads to no solution; or, if anything is folded, unfold it all.
  toggleDeadEnds() {
    const { tree, folded } = this;
    const alive = (node) =>
      this.timeline.litAt[node] < Infinity ||
      tree.symbols[this.look.moments[tree.latest[node]]].chosen;
    if (folded.size) folded.clear();
    else {
      tree.parent.forEach((parent, node) => {
        const highest = parent >= 0 && (alive(parent) || tree.parent[parent] < 0);
        if (highest && !alive(node) && tree.children[node].length) folded.add(node);
      });
    }
    this.fit();
  }

  togglePictures() {
    this.#picturesChosen = true;
    this.pictured = !this.pictured;
    this.#arrange();
  }

  // Folds go too, and the view starts afresh: either could point at the best line.
  toggleValues() {
    this.concealed = !this.concealed;
    this.playing = false;
    this.folded.clear();
    this.selected = this.tree.roots[0];
    this.step = this.concealed ? 0 : this.timeline.steps;
    this.fit();
  }

  setTheme(theme) {
    const { colours } = this.tree.data;
    document.documentElement.dataset.theme = this.theme = theme;
    this.colours = colours[theme];
    this.recoloured = new Map(
      Object.entries(colours.light).map(([n, c]) => [c, colours[theme][n]]),
    );
    this.pen.forgetImages();
    showLegend(this);
  }

  // Drawings come in the light colours.
  themed(svg) {
    return svg.replace(/(?<==")#[0-9a-f]{6}/g, (colour) => this.recoloured.get(colour) ?? colour);
  }

  paint() {
    new Frame(this, this.pen, this).paint();
  }

  repaint = () => {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.paint();
    });
  };

  refresh() {
    showState(this);
    this.repaint();
  }
}
