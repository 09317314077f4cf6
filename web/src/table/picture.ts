/** A still picture of a whole table. */

import type { Backdrop, Feature, Scene, SeatInfo } from "../protocol.ts";
import { paintFeature, standsTall } from "./draw/features.ts";
import { inTableUnits, penOf } from "./draw/pen.ts";
import { Painter } from "./draw/pieces.ts";
import { EDGE, paintLabels, paintTerrain } from "./draw/terrain.ts";
import { asSeen } from "./draw/tokens.ts";
import { liveries } from "./livery.ts";

/** Fits the table into the canvas, at the canvas's own size in pixels. */
export function drawPicture(
  canvas: HTMLCanvasElement,
  backdrop: Backdrop,
  scene: Scene,
  seats: readonly SeatInfo[],
): void {
  const [pen, livery, { size }] = [penOf(canvas), liveries(seats), backdrop];
  const density = canvas.width / (canvas.clientWidth || canvas.width);
  const [width, height] = [canvas.width / density, canvas.height / density];
  const scale = Math.min(width / (size.x + 2 * EDGE), height / (size.y + 2 * EDGE));
  const [x, y] = [(width - size.x * scale) / 2, (height - size.y * scale) / 2];
  const view = { x, y, scale, width, height, density };
  const paintFeatures = (features: Feature[]) => {
    inTableUnits(pen, view);
    for (const feature of features) paintFeature(pen, feature, livery(feature.seat));
  };
  pen.reset();
  paintTerrain(pen, view, backdrop, scene.terrain, true);
  paintLabels(pen, view, backdrop);
  paintFeatures(scene.features.filter((feature) => !standsTall(feature)));
  const shown = scene.pieces.map((piece) => ({ piece: asSeen(piece, view), opacity: 1 }));
  new Painter(livery).paint(pen, view, shown);
  paintFeatures(scene.features.filter(standsTall));
}
