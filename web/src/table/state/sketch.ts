/** Makes the wanderings of a finger into a line or an outline that a game can take. */

import type { Point, Polygon, Stroke } from "../../protocol.ts";
import {
  area,
  bounds,
  corners,
  crossing,
  distance,
  distanceToSegment,
  edges,
  INCH,
  least,
  onTable,
} from "../geometry.ts";

export const CORNERS_NEEDED = { spot: 1, line: 2, area: 3 };
const MOST_CORNERS = 48;
const LEAST_AREA = (INCH / 2) ** 2;

/** Leaves out every point that is within `tolerance` of the line without it (Douglas and Peucker). */
function simplified(path: Point[], tolerance: number): Point[] {
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last || path.length < 3) return path;
  const stray = (point: Point) => distanceToSegment(point, first, last);
  const [at = 0, furthest = first] = least(path.entries(), ([, point]) => -stray(point)) ?? [];
  if (stray(furthest) <= tolerance) return [first, last];
  const [before, after] = [path.slice(0, at + 1), path.slice(at)];
  return [...simplified(before, tolerance).slice(0, -1), ...simplified(after, tolerance)];
}

/** What a drag along a path draws. A straight drag with a pen for areas is a box's diagonal. */
export function freehand(path: Point[], kind: Stroke["stroke"], slop: number): Point[] {
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last) return path;
  const straight = simplified(path, Math.max(slop / 2, distance(first, last) / 8)).length === 2;
  return kind === "area" && straight ? corners(bounds([first, last])) : simplified(path, slop / 3);
}

/** Where an outline crosses itself, only the larger loop is kept. */
function untangled(outline: Polygon): Polygon {
  const sides = edges(outline);
  for (const [i, one] of sides.entries()) {
    for (const [j, other] of sides.entries()) {
      const knot = j > i && crossing(one, other);
      if (!knot) continue;
      const inner = [knot, ...outline.slice(i + 1, j + 1)];
      const outer = [...outline.slice(0, i + 1), knot, ...outline.slice(j + 1)];
      return untangled(area(inner) > area(outer) ? inner : outer);
    }
  }
  return outline;
}

/** The points to send for a stroke, all on the table and not too many; null if it is too slight. */
export function tidied(sketch: Point[], kind: Stroke["stroke"], size: Point): Point[] | null {
  let points = simplified(
    sketch.map((point) => onTable(point, size)),
    1,
  );
  for (let tolerance = 50; points.length > MOST_CORNERS; tolerance *= 1.5) {
    points = simplified(points, tolerance);
  }
  if (kind === "area") points = untangled(points).map((point) => onTable(point, size));
  // A corner that only repeats the next is left out, and an outline's last leads to its first.
  const next = (nth: number) => points[kind === "area" ? (nth + 1) % points.length : nth + 1];
  const distinct = points.filter(
    (point, nth) => distance(point, next(nth) ?? { x: -1, y: -1 }) > 0,
  );
  const slight =
    distinct.length < CORNERS_NEEDED[kind] || (kind === "area" && area(distinct) < LEAST_AREA);
  return slight ? null : distinct;
}
