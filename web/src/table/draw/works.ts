/** What roads, crossings, fences and houses look like from above. */

import type { Point, Polygon } from "../../protocol.ts";
import { bearing, between, edges, middle, radians } from "../geometry.ts";
import { disc, fill, type Pen, stroke, traced } from "./pen.ts";
import {
  type Brush,
  bank,
  type Climate,
  cast,
  crosspieces,
  flowing,
  oneOf,
  paces,
  ribs,
  speckle,
  spine,
  strew,
  within,
} from "./texture.ts";

const METAL = { grass: "#e4d1a3", dry: "#f3e8ca", sand: "#c7a873", snow: "#cfc6b6" };
const TILES = {
  grass: ["#b5583a", "#a24a34", "#77787e", "#c2703f"],
  dry: ["#c8693c", "#d07e48", "#b95c38"],
  sand: ["#f3e8cf", "#ead9b4"],
  snow: ["#dfe6ea", "#8a6a4c", "#cdd6dc"],
} as const;

/** The verges of all the roads go down before any road, so that none crosses a junction. */
export function paintVerge(pen: Pen, outline: Polygon): void {
  stroke(pen, traced(outline), "#8a703f48", 220);
}

/** Darkens or lightens a slope of a roof by the way that it falls. */
function slope(pen: Pen, face: Polygon, ridge: Point, eaves: Point) {
  const sun = Math.cos(radians(bearing(ridge, eaves) - 315));
  fill(
    pen,
    traced(face),
    sun > 0 ? `rgb(255 244 220 / ${sun * 0.22})` : `rgb(30 16 8 / ${-sun * 0.3})`,
  );
  stroke(pen, traced(face), "#2a201670", 40);
}

/** A house of four corners has a ridge and a chimney; any other has slopes that meet in the middle. */
function pitchedRoof(pen: Pen, outline: Polygon) {
  const [centre, [one, other]] = [middle(outline), crosspieces(outline)];
  if (outline.length !== 4 || !one || !other) {
    for (const [a, b] of edges(outline)) slope(pen, [a, b, centre], centre, between(a, b));
    return;
  }
  const [from, to] = [between(...one), between(...other)];
  stroke(pen, ribs(outline, 230, true), "#2a201626", 35);
  for (const side of [0, 1] as const) {
    slope(pen, [from, one[side], other[side], to], centre, between(one[side], other[side]));
  }
  const { x, y } = between(from, to, 0.2);
  cast(pen, 90, () => fill(pen, `M${x - 130} ${y - 130}h260v260h-260Z`, "#2a201660"));
  fill(pen, `M${x - 130} ${y - 130}h260v260h-260Z`, "#d8c7a8");
  fill(pen, disc({ x, y }, 65), "#2a2016");
}

function building(pen: Pen, outline: Polygon, climate: Climate) {
  for (const length of [140, 280, 420])
    cast(pen, length, () => fill(pen, traced(outline), "#2a1c0c24"));
  fill(pen, traced(outline), oneOf<string>(TILES[climate], outline));
  if (climate === "sand") {
    bank(pen, outline, "#6b502e60", [520]);
    bank(pen, outline, "#fbf2dc", [360]);
  } else {
    within(pen, outline, () => pitchedRoof(pen, outline));
  }
  stroke(pen, traced(outline), "#47341f", 70);
}

export const WORKS = {
  building,
  road(pen, outline, climate) {
    fill(pen, traced(outline), METAL[climate]);
    speckle(pen, outline, 300, 26, "#8a703f50");
  },
  ford(pen, outline) {
    fill(pen, flowing(outline), "#b5cdbfd8");
    const stones = new Path2D();
    strew(outline, 420, (at, next) => disc(at, 60 + next() * 70, stones));
    stroke(pen, stones, "#6f7f78", 40);
    fill(pen, stones, "#e6dcc0");
  },
  bridge(pen, outline) {
    cast(pen, 200, () => fill(pen, traced(outline), "#2a1c0c55"));
    fill(pen, traced(outline), "#c9a871");
    within(pen, outline, () => stroke(pen, ribs(outline, 260), "#6b452670", 35));
    for (const side of [0, 1]) {
      const parapet = traced(spine(outline, side), false);
      stroke(pen, parapet, "#47341f", 300);
      stroke(pen, parapet, "#b9ab90", 190);
    }
  },
  fence(pen, outline) {
    const line = spine(outline);
    const posts = paces(line, 700).reduce((path, at) => disc(at, 95, path), new Path2D());
    cast(pen, 110, () => stroke(pen, traced(line, false), "#2a1c0c45", 90));
    stroke(pen, traced(line, false), "#7a5630", 90);
    fill(pen, posts, "#4f3519");
  },
} satisfies Record<string, Brush>;
