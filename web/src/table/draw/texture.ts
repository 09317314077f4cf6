/** Ways of filling a shape, from which terrain is painted. */

import type { Point, Polygon } from "../../protocol.ts";
import { between, bounds, contains, distance, edges, INCH, least } from "../geometry.ts";
import { disc, fill, type Pen, scatter, segment, sheet, stroke, traced } from "./pen.ts";

/** What most of the table is covered with, which decides how its trees and roofs look. */
export type Climate = "grass" | "dry" | "sand" | "snow";

export type Brush = (pen: Pen, outline: Polygon, climate: Climate) => void;

/** A corner is rounded over no more than this, so that a shape stays true to the ground it covers. */
const ROUNDING = 1.5 * INCH;

/** No shape gets more specks than this, however large a scenario makes it. */
const MOST_SPECKS = 6000;

/** Calls `draw` at points strewn over a shape, about `apart` from each other. */
export function strew(
  outline: Polygon,
  apart: number,
  draw: (at: Point, next: () => number) => void,
) {
  const { left, top, right, bottom } = bounds(outline);
  const next = scatter(left + 7 * top + apart);
  const step = Math.max(apart, Math.sqrt(((right - left) * (bottom - top)) / MOST_SPECKS));
  for (let y = top; y < bottom; y += step) {
    for (let x = left; x < right; x += step) {
      const at = { x: x + next() * step, y: y + next() * step };
      if (contains(outline, at)) draw(at, next);
    }
  }
}

export function speckle(pen: Pen, outline: Polygon, apart: number, size: number, colour: string) {
  const specks = new Path2D();
  strew(outline, apart, (at, next) => disc(at, size * (0.4 + next()), specks));
  fill(pen, specks, colour);
}

export function within(pen: Pen, outline: Polygon | Path2D, draw: () => void) {
  pen.save();
  pen.clip(outline instanceof Path2D ? outline : traced(outline));
  draw();
  pen.restore();
}

/** Patches of a colour: how wide they are, and how strong at the most. */
type Patches = [colour: string, grain: number, strength: number];

/** Fills a shape with a colour under soft patches, each kind made by enlarging random pixels. */
export function mottle(pen: Pen, outline: Polygon, ground: string, ...kinds: Patches[]) {
  const { left, top, right, bottom } = bounds(outline);
  const cells = (grain: number) =>
    [right - left, bottom - top].map((length) => Math.min(length / grain, 100) + 2);
  const [across = 1, down = 1] = cells(Math.min(...kinds.map(([, grain]) => grain)));
  const soft = sheet(across * 4, down * 4);
  const { width, height } = soft.canvas;
  soft.imageSmoothingQuality = "high";
  fill(soft, `M0 0H${width}V${height}H0Z`, ground);
  for (const [colour, grain, strength] of kinds) {
    const [columns = 1, rows = 1] = cells(grain);
    const [noise, next] = [sheet(columns, rows), scatter(left + top + grain)];
    noise.fillStyle = colour;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        noise.globalAlpha = next() ** 2 * strength;
        noise.fillRect(x, y, 1, 1);
      }
    }
    soft.drawImage(noise.canvas, 0, 0, width, height);
  }
  within(pen, outline, () => pen.drawImage(soft.canvas, left, top, right - left, bottom - top));
}

/** Lines across a shape's longest side, or along it. */
export function ribs(outline: Polygon, apart: number, lengthwise = false): Path2D {
  const path = new Path2D();
  const [from, end] = least(edges(outline), ([a, b]) => -distance(a, b)) ?? [];
  if (!from || !end) return path;
  const to = lengthwise ? { x: from.x + end.y - from.y, y: from.y + from.x - end.x } : end;
  const { left, top, right, bottom } = bounds(outline);
  const [span, length] = [Math.hypot(right - left, bottom - top), distance(from, to) || 1];
  const across = { x: ((from.y - to.y) / length) * span, y: ((to.x - from.x) / length) * span };
  for (let along = -span; along < span; along += Math.max(apart, span / 500)) {
    const { x, y } = between(from, to, along / length);
    segment({ x: x - across.x, y: y - across.y }, { x: x + across.x, y: y + across.y }, path);
  }
  return path;
}

/** Shades the inside of a shape's edge. */
export function bank(pen: Pen, outline: Polygon, colour: string, widths: number[]) {
  within(pen, outline, () => {
    for (const width of widths) stroke(pen, traced(outline), colour, width);
  });
}

/** An outline with its corners rounded off, as nature makes them. */
export function flowing(outline: Polygon): Path2D {
  const path = new Path2D();
  const toward = (corner: Point, other: Point) =>
    between(corner, other, Math.min(ROUNDING / distance(corner, other), 0.5));
  for (const [index, [corner, next]] of edges(outline).entries()) {
    const [from, to] = [toward(corner, outline.at(index - 1) ?? corner), toward(corner, next)];
    path.lineTo(from.x, from.y);
    path.quadraticCurveTo(corner.x, corner.y, to.x, to.y);
  }
  path.closePath();
  return path;
}

/** The corners of a long, thin shape in pairs, each across the shape, from one end to the other. */
export function crosspieces(outline: Polygon): [Point, Point][] {
  const half = Math.ceil(outline.length / 2);
  const pairedFrom = (start: number) =>
    outline
      .slice(0, half)
      .map((corner, nth): [Point, Point] => [
        outline[(start + nth) % outline.length] ?? corner,
        outline.at(start - 1 - nth) ?? corner,
      ]);
  const pairings = Array.from({ length: half }, (_, start) => pairedFrom(start));
  return least(pairings, (pairs) => pairs.reduce((sum, [a, b]) => sum + distance(a, b), 0)) ?? [];
}

/** The line along a long, thin shape, `share` of the way from one side to the other. */
export function spine(outline: Polygon, share = 0.5): Point[] {
  return crosspieces(outline).map(([a, b]) => between(a, b, share));
}

/** Points along a line, about `apart` from each other, with one at each bend. */
export function paces(line: Point[], apart: number): Point[] {
  const legs = edges(line).slice(0, -1);
  const steps = legs.flatMap(([from, to]) => {
    const count = Math.min(Math.ceil(distance(from, to) / apart), MOST_SPECKS / 10);
    return Array.from({ length: count }, (_, nth) => between(from, to, nth / count));
  });
  return [...steps, ...line.slice(-1)];
}

/** One of some things, always the same for a shape in the same place. */
export function oneOf<T>(things: readonly [T, ...T[]], outline: Polygon): T {
  const { left, top } = bounds(outline);
  return things[Math.floor(scatter(left + 3 * top)() * things.length)] ?? things[0];
}

/** Draws as the light from the north-west would throw a shadow of this length. */
export function cast(pen: Pen, length: number, draw: () => void): void {
  pen.save();
  pen.translate(length * 0.8, length);
  draw();
  pen.restore();
}
