/** The ground within some distance of any of several places, as one shape. */

import type { Length, Point } from "../../protocol.ts";
import { distance, least, type Rim, rims } from "../geometry.ts";

function onRim({ centre }: Rim, radius: Length, turn: number): Point {
  return { x: centre.x + Math.cos(turn) * radius, y: centre.y + Math.sin(turn) * radius };
}

/** Joins the rims end to start, into one loop for each patch of ground and each hole in it. */
export function merged(centres: Point[], radius: Length): { outline: Path2D; posts: Point[] } {
  const [outline, posts, left] = [new Path2D(), [] as Point[], new Set(rims(centres, radius))];
  let end: Point | undefined;
  const gap = (rim: Rim) => (end ? distance(end, onRim(rim, radius, rim.from)) : 0);
  for (let rim = least(left, gap); rim; rim = least(left, gap)) {
    const start = onRim(rim, radius, rim.from);
    if (!end || gap(rim) > 1) outline.moveTo(start.x, start.y);
    outline.arc(rim.centre.x, rim.centre.y, radius, rim.from, rim.to);
    for (let turn = rim.from; turn < rim.to; turn += 0.3) posts.push(onRim(rim, radius, turn));
    end = onRim(rim, radius, rim.to);
    left.delete(rim);
  }
  return { outline, posts };
}
