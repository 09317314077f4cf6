/** Plane geometry on the table, in thousandths of an inch. */

import type { Angle, Length, Point, Polygon } from "../protocol.ts";

export const INCH = 1000;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The point that is `share` of the way from `a` to `b`. */
export function between(a: Point, b: Point, share = 0.5): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function middle(points: readonly Point[]): Point {
  const mean = (axis: "x" | "y") =>
    points.reduce((sum, point) => sum + point[axis], 0) / Math.max(points.length, 1);
  return { x: mean("x"), y: mean("y") };
}

export function bounds(points: readonly Point[], margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

export function inBox(box: Box, { x, y }: Point, margin = 0): boolean {
  const across = x >= box.left - margin && x <= box.right + margin;
  return across && y >= box.top - margin && y <= box.bottom + margin;
}

export function edges(outline: Polygon): [Point, Point][] {
  return outline.map((from, index) => [from, outline[(index + 1) % outline.length] ?? from]);
}

export function contains(outline: Polygon, { x, y }: Point): boolean {
  const crossed = edges(outline).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y),
  );
  return crossed.length % 2 === 1;
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  return distance(point, between(a, b, clamp(along / (distance(a, b) ** 2 || 1), 0, 1)));
}

/** Where two segments cross, if they do so between their ends. */
export function crossing([a, b]: [Point, Point], [c, d]: [Point, Point]): Point | undefined {
  const side = (from: Point, to: Point, { x, y }: Point) =>
    (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  const [before, after] = [side(c, d, a), side(c, d, b)];
  const crosses = before * after < 0 && side(a, b, c) * side(a, b, d) < 0;
  return crosses ? between(a, b, before / (before - after)) : undefined;
}

export function area(outline: Polygon): number {
  return Math.abs(edges(outline).reduce((sum, [a, b]) => sum + a.x * b.y - a.y * b.x, 0)) / 2;
}

export function corners({ left, top, right, bottom }: Box): Polygon {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** A point, moved as far and in the same direction as from `from` to `to`. */
export function shifted({ x, y }: Point, from: Point, to: Point): Point {
  return { x: x + to.x - from.x, y: y + to.y - from.y };
}

/** The nearest point, in whole units, on a table of this size. */
export function onTable({ x, y }: Point, size: Point): Point {
  return { x: Math.round(clamp(x, 0, size.x)), y: Math.round(clamp(y, 0, size.y)) };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function radians(angle: Angle): number {
  return (angle * Math.PI) / 180;
}

export function bearing(from: Point, to: Point): Angle {
  return turned(0, (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI);
}

/** A bearing after a turn clockwise, in whole degrees from 0 to 359. */
export function turned(angle: Angle, by: number): Angle {
  return ((Math.round(angle + by) % 360) + 360) % 360;
}

/** The shorter turn from one bearing to another: clockwise, or anticlockwise if negative. */
export function swing(from: Angle, to: Angle): number {
  return turned(to, 180 - from) - 180;
}

export function ahead(from: Point, angle: Angle, length: Length): Point {
  const turn = radians(angle);
  return { x: from.x + Math.sin(turn) * length, y: from.y - Math.cos(turn) * length };
}

/** How far a point is to the right of a place, and ahead of it, for one who faces that way there. */
export function offsetFrom(from: Point, facing: Angle, { x, y }: Point) {
  const [dx, dy, turn] = [x - from.x, y - from.y, radians(facing)];
  return {
    right: dx * Math.cos(turn) + dy * Math.sin(turn),
    forward: dx * Math.sin(turn) - dy * Math.cos(turn),
  };
}

/** The item with the least `measure`. */
export function least<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

/** Part of a circle's rim, in radians clockwise from east. */
export interface Rim {
  centre: Point;
  from: number;
  to: number;
}

/** The outline of the ground within `radius` of any of the centres. */
export function rims(centres: readonly Point[], radius: Length): Rim[] {
  const whole = 2 * Math.PI;
  return centres.flatMap((centre) => {
    const covered: [number, number][] = [[whole, whole]];
    for (const other of centres) {
      const gap = distance(centre, other);
      if (gap === 0 || gap >= 2 * radius) continue;
      const half = Math.acos(gap / (2 * radius));
      const from = (Math.atan2(other.y - centre.y, other.x - centre.x) - half + whole) % whole;
      covered.push([from, from + 2 * half], [from - whole, from + 2 * half - whole]);
    }
    covered.sort((a, b) => a[0] - b[0]);
    const open: Rim[] = [];
    let reached = 0;
    for (const [from, to] of covered) {
      if (from > reached) open.push({ centre, from: reached, to: from });
      reached = Math.max(reached, to);
    }
    return open;
  });
}
