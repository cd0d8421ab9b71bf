// On paper the page is the whole tree at the current step, as SVG in the light colours.

import { Camera } from "./camera.js";
import { byId } from "./elements.js";
import { Frame } from "./frame.js";
import { SvgPen } from "./pens.js";

const SHEET = [1120, 760];

export function drawForPrint(viewer) {
  const { tree } = viewer;
  const camera = new Camera();
  camera.frame(viewer.layout, ...SHEET);
  camera.fit();
  const colours = { ...tree.data.colours.light, paper: "#ffffff" };
  const pen = new SvgPen(byId("sheet"), (node) => tree.drawing(node));
  new Frame(viewer, pen, { camera, colours, selected: -1 }).paint();
}
