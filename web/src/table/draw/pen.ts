/** What every drawing needs. Unless a function says otherwise, it draws in table units. */

import type { Point, Polygon } from "../../protocol.ts";
import { ahead, type Box } from "../geometry.ts";

export type Pen = CanvasRenderingContext2D;

/** How the table lies in a canvas: a point is drawn at `(x + scale * east, y + scale * south)`. */
export interface View {
  x: number;
  y: number;
  /** CSS pixels to a table unit. */
  scale: number;
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
}

export const INK = "#2a2016";
export const CHALK = "#fffaf0";
export const GOLD = "#f4c445";
export const SANS = '"Source Sans 3 Variable", system-ui, sans-serif';
export const SERIF = '"Alegreya Variable", Georgia, serif';

export function toScreen(view: View, { x, y }: Point): Point {
  return { x: view.x + x * view.scale, y: view.y + y * view.scale };
}

export function toTable(view: View, { x, y }: Point): Point {
  return { x: (x - view.x) / view.scale, y: (y - view.y) / view.scale };
}

export function visible(view: View): Box {
  const from = toTable(view, { x: 0, y: 0 });
  const to = toTable(view, { x: view.width, y: view.height });
  return { left: from.x, top: from.y, right: to.x, bottom: to.y };
}

export function inTableUnits(pen: Pen, { x, y, scale, density }: View): void {
  pen.setTransform(scale * density, 0, 0, scale * density, x * density, y * density);
  pen.lineJoin = "round";
}

export function inPixels(pen: Pen, { density }: View): void {
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.lineJoin = "round";
}

/** A canvas off the screen. */
export function sheet(width: number, height: number): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return penOf(canvas);
}

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

export function traced(outline: Polygon, closed = true): Path2D {
  const path = new Path2D();
  for (const { x, y } of outline) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

export function disc({ x, y }: Point, radius: number, path = new Path2D()): Path2D {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function segment(from: Point, to: Point, path = new Path2D()): Path2D {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
  return path;
}

export function cross(at: Point, arm: number, path = new Path2D()): Path2D {
  for (const angle of [45, 135]) segment(ahead(at, angle, -arm), ahead(at, angle, arm), path);
  return path;
}

function shape(path: Path2D | string): Path2D {
  return typeof path === "string" ? new Path2D(path) : path;
}

export function fill(pen: Pen, path: Path2D | string, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(shape(path));
}

export function stroke(
  pen: Pen,
  path: Path2D | string,
  colour: string,
  width: number,
  dash: number[] = [],
): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke(shape(path));
  pen.setLineDash([]);
}

/** Fills a shape over an outline of ink. */
export function inked(pen: Pen, path: Path2D | string, colour: string, width = 40): void {
  stroke(pen, path, INK, width);
  fill(pen, path, colour);
}

/** Draws with the origin at `at`, turned clockwise by `turn` radians. */
export function placed(pen: Pen, at: Point, turn: number, draw: () => void): void {
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(turn);
  draw();
  pen.restore();
}

/** Writes bold text, centred on a point. */
export function write(pen: Pen, text: string, at: Point, size: number, colour: string): void {
  pen.font = `700 ${size}px ${SANS}`;
  pen.textAlign = "center";
  pen.textBaseline = "alphabetic";
  pen.fillStyle = colour;
  pen.fillText(text, at.x, at.y + size * 0.36);
}

/** The same run of numbers from 0 to 1 for the same seed, so that scenery never shifts. */
export function scatter(seed: number): () => number {
  let state = Math.imul(seed | 0, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 2 ** 24;
  };
}
