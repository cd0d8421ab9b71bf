// From the layout to the screen. Nodes are drawn at `zoom`; far out, the short side of the tree
// stops shrinking, or a wide tree would flatten into a line.

export const HEADING = 46;
const MARGIN = 24;
const CLOSEST = 4;
const LARGEST_FIT = 1.35;

export class Camera {
  zoom = 1;
  left = 0;
  top = 0;
  // True until the reader moves the view: the tree then follows the size of the window.
  fitted = true;

  frame(layout, width, height) {
    [this.layout, this.width, this.height] = [layout, width, height];
    this.fitX = Math.max(width - 2 * MARGIN, 1) / layout.width;
    this.fitY = Math.max(height - HEADING - 2 * MARGIN, 1) / layout.height;
    this.#scale(this.zoom);
  }

  #scale(zoom) {
    this.zoom = Math.max(Math.min(zoom, CLOSEST), Math.min(this.fitX, this.fitY, 1) / 2);
    this.scaleX = Math.max(this.zoom, Math.min(this.fitX, 1));
    this.scaleY = Math.max(this.zoom, Math.min(this.fitY, 1.5));
  }

  x(x) {
    return x * this.scaleX + this.left;
  }

  y(y) {
    return y * this.scaleY + this.top;
  }

  place(node) {
    return [this.x(this.layout.x[node]), this.y(this.layout.level(node).y)];
  }

  fit() {
    this.#scale(Math.min(this.fitX, this.fitY, LARGEST_FIT));
    this.left = (this.width - this.layout.width * this.scaleX) / 2;
    const slack = this.height - HEADING - 2 * MARGIN - this.layout.height * this.scaleY;
    this.top = HEADING + MARGIN / 2 + Math.min(slack / 3, 40);
    this.fitted = true;
  }

  pan(across, down) {
    this.left += across;
    this.top += down;
    this.fitted = false;
  }

  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const [atX, atY] = [(x - this.left) / this.scaleX, (y - this.top) / this.scaleY];
    this.#scale(this.zoom * factor);
    this.pan(x - this.x(atX), y - this.y(atY));
  }

  // Move no more than it takes to have a node in view.
  follow(node) {
    const [x, y] = this.place(node);
    const half = this.layout.widths[node] * this.zoom / 2;
    const [up, down] = [this.layout.ups[node] * this.zoom, this.layout.downs[node] * this.zoom];
    if (x < half || x > this.width - half) this.pan(this.width / 2 - x, 0);
    if (y - up < HEADING || y + down > this.height) this.pan(0, this.height / 2 - y);
  }

  // Come close enough to read a node.
  approach(node) {
    if (this.zoom < 0.7) {
      this.zoomBy(0.9 / this.zoom, ...this.place(node));
      this.pan(this.width / 2 - this.place(node)[0], 0);
    }
    this.follow(node);
  }
}
