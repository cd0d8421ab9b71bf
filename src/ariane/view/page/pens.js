// Two surfaces with one interface: the canvas for the screen, and SVG for paper.
// A stroke is a list of numbers: a line has four, and a branch with its curve has six.

const SVG = "http://www.w3.org/2000/svg";

export class CanvasPen {
  #outlines = new Map();
  #images = new Map();

  // `drawingOf(node)` gives the SVG of a state, and `repaint` is called once that is decoded.
  constructor(canvas, drawingOf, repaint) {
    Object.assign(this, { canvas, drawingOf, repaint });
    this.context = canvas.getContext("2d", { alpha: false });
  }

  forgetImages() {
    this.#images.clear();
  }

  begin(width, height) {
    this.ratio = globalThis.devicePixelRatio;
    const [across, down] = [width, height].map((side) => Math.round(side * this.ratio));
    if (this.canvas.width !== across || this.canvas.height !== down) {
      [this.canvas.width, this.canvas.height] = [across, down];
    }
  }

  // Move the origin. What is `turned` reads upwards.
  at(x, y, scale = 1, turned = false) {
    const size = scale * this.ratio;
    const axes = turned ? [0, -size, size, 0] : [size, 0, 0, size];
    this.context.setTransform(...axes, x * this.ratio, y * this.ratio);
  }

  box(x, y, width, height, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  // An outline that comes again and again is `kept`.
  path(outline, { fill, stroke, weight = 1, dashes = [], kept }) {
    const { context } = this;
    const path = this.#outlines.get(outline) ?? new Path2D(outline);
    if (kept) this.#outlines.set(outline, path);
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      this.#ink(stroke, weight, dashes, true);
      context.stroke(path);
    }
  }

  strokes(strokes, { stroke, weight, dashes = [], round }) {
    const { context } = this;
    this.#ink(stroke, weight, dashes, round);
    // One path for them all would be slower: the rasteriser would look for their crossings.
    for (const [fromX, fromY, toX, toY, start, end] of strokes) {
      context.beginPath();
      context.moveTo(fromX, fromY);
      if (start !== undefined) {
        context.lineTo(fromX, start);
        context.bezierCurveTo(fromX, (start + end) / 2, toX, (start + end) / 2, toX, end);
      }
      context.lineTo(toX, toY);
      context.stroke();
    }
  }

  #ink(colour, weight, dashes, round) {
    const { context } = this;
    [context.strokeStyle, context.lineWidth] = [colour, weight];
    [context.lineCap, context.lineJoin] = round ? ["round", "round"] : ["butt", "bevel"];
    context.setLineDash(dashes);
  }

  // Centred on x. A `halo` keeps it legible over the branches.
  text(text, x, y, { font, colour, halo }) {
    const { context } = this;
    [context.font, context.textAlign, context.fillStyle] = [font, "center", colour];
    if (halo) {
      this.#ink(halo, 3, [], true);
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }

  picture(node, x, y, width, height) {
    let image = this.#images.get(node);
    if (!image) {
      this.#images.set(node, image = new Image());
      image.onload = this.repaint;
      image.src = `data:image/svg+xml,${encodeURIComponent(this.drawingOf(node))}`;
    }
    if (image.naturalWidth) this.context.drawImage(image, x, y, width, height);
  }
}

export class SvgPen {
  ratio = 2;
  #group;

  constructor(svg, drawingOf) {
    Object.assign(this, { svg, drawingOf });
  }

  begin(width, height) {
    this.svg.replaceChildren();
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }

  at(x, y, scale = 1, turned = false) {
    const transform = `translate(${x} ${y}) scale(${scale}) rotate(${turned ? -90 : 0})`;
    this.#group = added(this.svg, "g", { transform });
  }

  box(x, y, width, height, fill) {
    added(this.#group, "rect", { x, y, width, height, fill });
  }

  path(d, { fill, stroke, weight = 1, dashes = [] }) {
    added(this.#group, "path", {
      d,
      fill: fill || "none",
      stroke: stroke || "none",
      "stroke-width": weight,
      "stroke-dasharray": dashes.join(" ") || "none",
    });
  }

  strokes(strokes, style) {
    const outlines = strokes.map(([fromX, fromY, toX, toY, start, end]) => {
      const middle = (start + end) / 2;
      const bend = `V${start}C${fromX} ${middle} ${toX} ${middle} ${toX} ${end}`;
      return `M${fromX} ${fromY}${start === undefined ? "" : bend}L${toX} ${toY}`;
    });
    if (outlines.length) this.path(outlines.join(""), style);
  }

  text(text, x, y, { font, colour, halo }) {
    const write = (paint) => {
      const line = added(this.#group, "text", { x, y, ...paint });
      [line.textContent, line.style.font] = [text, font];
    };
    if (halo) write({ stroke: halo, "stroke-width": 3, "aria-hidden": true });
    write({ fill: colour });
  }

  picture(node, x, y, width, height) {
    const holder = added(this.#group, "g", { "text-anchor": "start" });
    holder.innerHTML = this.drawingOf(node);
    setAttributes(holder.firstElementChild, { x, y, width, height });
  }
}

function added(parent, tag, attributes) {
  return setAttributes(parent.appendChild(document.createElementNS(SVG, tag)), attributes);
}

function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

const rulers = new Map();

export function textWidth(text, font) {
  if (!rulers.has(font)) {
    rulers.set(font, Object.assign(document.createElement("canvas").getContext("2d"), { font }));
  }
  return rulers.get(font).measureText(text).width;
}
