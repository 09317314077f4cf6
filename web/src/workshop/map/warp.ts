/** Squares up a photo of a table, which was taken from one side. */
import type { Point } from "../../protocol.ts";

/** The north-west, north-east, south-east and south-west corners. */
export type Corners = [Point, Point, Point, Point];

/** The perspective that takes each point of the unit square into these corners. */
function perspective([a, b, c, d]: Corners): (u: number, v: number) => Point {
  const skew = { x: a.x - b.x + c.x - d.x, y: a.y - b.y + c.y - d.y };
  const [east, south] = [
    { x: b.x - c.x, y: b.y - c.y },
    { x: d.x - c.x, y: d.y - c.y },
  ];
  const cross = (p: Point, q: Point) => p.x * q.y - p.y * q.x;
  const [g, h] = [cross(skew, south) / cross(east, south), cross(east, skew) / cross(east, south)];
  return (u, v) => {
    const depth = g * u + h * v + 1;
    return {
      x: (a.x + (b.x * (1 + g) - a.x) * u + (d.x * (1 + h) - a.x) * v) / depth,
      y: (a.y + (b.y * (1 + g) - a.y) * u + (d.y * (1 + h) - a.y) * v) / depth,
    };
  };
}

/** Whether they go clockwise round a shape with no dent. */
export function areInOrder(corners: Corners): boolean {
  return corners.every((a, nth) => {
    const [b = a, c = a] = [corners[(nth + 1) % 4], corners[(nth + 2) % 4]];
    return (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x);
  });
}

/** A new picture, made of pixels alone, so that nothing of where the photo was taken comes with it. */
export function squared(
  photo: ImageData,
  corners: Corners,
  width: number,
  height: number,
): ImageData {
  const [made, place] = [new ImageData(width, height), perspective(corners)];
  const [from, to] = [new Uint32Array(photo.data.buffer), new Uint32Array(made.data.buffer)];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const { x, y } = place((column + 0.5) / width, (row + 0.5) / height);
      to[row * width + column] = from[Math.floor(y) * photo.width + Math.floor(x)] ?? 0;
    }
  }
  return made;
}
