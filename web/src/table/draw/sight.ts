/** The ground that a piece cannot see. */

import type { Point } from "../../protocol.ts";
import { ahead, INCH } from "../geometry.ts";

const BEYOND_THE_TABLE = 500;

/** Each ray stands for a narrow wedge, and lists the inches at which sight along it begins and ends. */
export function deadGround(from: Point, rays: readonly number[][]): Path2D {
  const [path, half] = [new Path2D(), 180 / rays.length];
  for (const [nth, ends] of rays.entries()) {
    const [left, right] = [(2 * nth - 1) * half, (2 * nth + 1) * half];
    const hidden = [0, ...ends, BEYOND_THE_TABLE].map((inches) => inches * INCH);
    for (let at = 0; at + 1 < hidden.length; at += 2) {
      const [near = 0, far = 0] = hidden.slice(at);
      const corners = [
        ahead(from, left, near),
        ahead(from, left, far),
        ahead(from, right, far),
        ahead(from, right, near),
      ];
      path.moveTo(corners[3]?.x ?? 0, corners[3]?.y ?? 0);
      for (const { x, y } of corners) path.lineTo(x, y);
    }
  }
  return path;
}
