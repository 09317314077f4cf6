/** What the land and all that grows on it look like from above. */

import type { Point, Polygon } from "../../protocol.ts";
import {
  ahead,
  bearing,
  between,
  bounds,
  contains,
  distance,
  edges,
  INCH,
  least,
  middle,
} from "../geometry.ts";
import { disc, fill, type Pen, scatter, segment, stroke, traced } from "./pen.ts";
import {
  type Brush,
  bank,
  type Climate,
  cast,
  flowing,
  mottle,
  oneOf,
  paces,
  ribs,
  speckle,
  spine,
  strew,
  within,
} from "./texture.ts";

/** Leaves in shade, in light and in full sun. */
const LEAVES = {
  grass: ["#4d6236", "#667d45", "#819656"],
  dry: ["#4f6040", "#6f8058", "#93a178"],
  sand: ["#5f6b3a", "#7d884b", "#9aa463"],
  snow: ["#35503f", "#587263", "#e9f0f2"],
} as const;

const LOBED = 450;
/** No orchard has more rows than twice this. */
const MOST_ROWS = 30;

/** Paints trees all together, a tone at a time, so that their crowns run into one canopy. */
function crowns(pen: Pen, trees: { at: Point; radius: number }[], climate: Climate) {
  const lobes = (shift: number, size: number) => {
    const path = new Path2D();
    for (const { at, radius } of trees) {
      const [next, centre] = [scatter(at.x + at.y + size * 100), ahead(at, 135, shift * radius)];
      // A table has thousands of bushes, each too small for its lobes to be worth their time.
      const bush = radius < LOBED;
      for (let angle = 0; angle < 360 && !bush; angle += 60) {
        const lobe = ahead(centre, angle + next() * 30, size * radius * 0.55);
        disc(lobe, size * radius * (0.45 + next() * 0.15), path);
      }
      disc(ahead(centre, next() * 360, radius / 8), size * radius * (bush ? 0.95 : 0.5), path);
    }
    return path;
  };
  const [shade, light, sun] = LEAVES[climate];
  fill(pen, lobes(0.45, 1), "#2a20163a");
  fill(pen, lobes(0, 1), shade);
  fill(pen, lobes(-0.17, 0.72), light);
  fill(pen, lobes(-0.35, 0.38), sun);
}

function tufts(pen: Pen, outline: Polygon, apart: number, colour: string, size = 1) {
  const blades = new Path2D();
  strew(outline, apart, (at, next) => {
    for (const angle of [-38, -4, 32])
      segment(at, ahead(at, angle, size * (110 + next() * 130)), blades);
  });
  stroke(pen, blades, colour, 30 * size);
}

/** The open country that everything else stands on. */
export function paintGround(pen: Pen, outline: Polygon): void {
  mottle(
    pen,
    outline,
    "#d3c08e",
    ["#8f9f5c", 6 * INCH, 0.85],
    ["#ead9ac", 2.2 * INCH, 0.45],
    ["#a8925e", 0.8 * INCH, 0.16],
  );
  speckle(pen, outline, 900, 26, "#6b573440");
  tufts(pen, outline, 1500, "#5f6f3866");
}

/** A field's soil or crop, and its furrows. */
const CROPS = {
  grass: [
    ["#d9c574", "#b39b48"],
    ["#b59a6c", "#8f754c"],
    ["#a9b866", "#84974a"],
    ["#cfc07f", "#a89a58"],
  ],
  dry: [
    ["#d9bd62", "#b0933f"],
    ["#bf9468", "#96704a"],
    ["#b7b872", "#73853f"],
  ],
  sand: [
    ["#c9ab72", "#a3864f"],
    ["#b4b06c", "#8c8d4c"],
  ],
  snow: [
    ["#e6e9ea", "#bdb8ae"],
    ["#dfe2e0", "#c2c4c0"],
  ],
} as const;

/** Where an orchard's trees stand: in rows along its longest side. */
function planted(outline: Polygon): Point[] {
  const [centre, { left, top, right, bottom }] = [middle(outline), bounds(outline)];
  const [from = centre, to = centre] = least(edges(outline), ([a, b]) => -distance(a, b)) ?? [];
  const [along, span] = [bearing(from, to), Math.hypot(right - left, bottom - top)];
  const apart = Math.max(1600, span / MOST_ROWS);
  const count = Math.ceil(span / apart);
  const offsets = Array.from({ length: 2 * count }, (_, nth) => (nth - count + 0.5) * apart);
  const roomy = (at: Point) =>
    [0, 90, 180, 270].every((way) => contains(outline, ahead(at, along + way, 300)));
  return offsets
    .flatMap((row) => offsets.map((file) => ahead(ahead(centre, along, file), along + 90, row)))
    .filter(roomy);
}

export const COUNTRY = {
  grass(pen, outline) {
    mottle(
      pen,
      outline,
      "#b0bd7a",
      ["#86a05a", 6 * INCH, 0.7],
      ["#d6d493", 2.4 * INCH, 0.45],
      ["#7f9553", 0.8 * INCH, 0.14],
    );
    tufts(pen, outline, 1300, "#566e3555");
  },
  sand(pen, outline) {
    mottle(pen, outline, "#e5cf9b", ["#cfae70", 6 * INCH, 0.7], ["#f4e6bd", 2 * INCH, 0.55]);
    speckle(pen, outline, 800, 28, "#7a5f3440");
  },
  snow(pen, outline) {
    mottle(pen, outline, "#f1f4f5", ["#c9d6e0", 5 * INCH, 0.7], ["#ffffff", 1.8 * INCH, 0.7]);
    tufts(pen, outline, 2600, "#7a746455");
  },
  field(pen, outline, climate) {
    const [soil, furrow] = oneOf<readonly [string, string]>(CROPS[climate], outline);
    fill(pen, traced(outline), soil);
    within(pen, outline, () => stroke(pen, ribs(outline, 380, true), `${furrow}a0`, 90));
    bank(pen, outline, soil, [420]);
    stroke(pen, traced(outline), `${furrow}90`, 50);
  },
  rough(pen, outline) {
    fill(pen, flowing(outline), "#8d7c5466");
    stroke(pen, flowing(outline), "#6b573480", 70, [60, 220]);
    const rocks = new Path2D();
    strew(outline, 850, (at, next) => {
      const size = 90 + next() ** 2 * 230;
      const corner = (way: number) => ahead(at, way + next() * 40, size * (0.7 + next() * 0.5));
      rocks.addPath(traced([0, 70, 150, 215, 290].map(corner)));
    });
    cast(pen, 70, () => fill(pen, rocks, "#2a201655"));
    stroke(pen, rocks, "#5d5443", 50);
    fill(pen, rocks, "#b9b2a0");
    tufts(pen, outline, 900, "#4f5a2e99", 1.3);
  },
  marsh(pen, outline) {
    fill(pen, flowing(outline), "#6f94806e");
    const pools = new Path2D();
    strew(outline, 1000, (at, next) => segment(at, ahead(at, 90, 200 + next() * 450), pools));
    stroke(pen, pools, "#6ea0a8", 200);
    tufts(pen, outline, 750, "#3f5a30", 1.5);
  },
  hill(pen, outline, climate) {
    const contour = flowing(outline);
    // The slope is lit on the north-west and shaded on the south-east.
    for (const width of [900, 600, 300]) {
      cast(pen, 170, () => stroke(pen, contour, "#3c2c1016", width));
      cast(pen, -120, () => stroke(pen, contour, "#fff8d81c", width));
    }
    fill(pen, contour, climate === "snow" ? "#ffffff70" : "#e9e0a038");
    const summit = ahead(middle(outline), 315, 500);
    within(pen, contour, () => {
      for (const share of [0.2, 0.35, 0.5, 0.65]) {
        fill(pen, flowing(outline.map((corner) => between(corner, summit, share))), "#fffbe01a");
      }
    });
    stroke(pen, contour, climate === "snow" ? "#6f8496c0" : "#7a5a2aa8", 60);
  },
  water(pen, outline, climate) {
    const shore = flowing(outline);
    if (climate !== "snow") stroke(pen, shore, "#7f935555", 1100);
    stroke(pen, shore, climate === "snow" ? "#ffffff" : "#e6d9ae", 300);
    fill(pen, shore, "#5f97a3");
    stroke(pen, shore, "#93bdbb", 150);
    const ripples = new Path2D();
    strew(outline, 650, (at) => segment(at, ahead(at, 90, 260), ripples));
    within(pen, shore, () => stroke(pen, ripples, "#e5f3f088", 35));
  },
  trees(pen, outline, climate) {
    fill(pen, flowing(outline), `${LEAVES[climate][1]}80`);
    const trees: { at: Point; radius: number }[] = [];
    strew(outline, 1250, (at, next) => trees.push({ at, radius: 600 + next() * 350 }));
    crowns(pen, trees.length > 0 ? trees : [{ at: middle(outline), radius: 600 }], climate);
  },
  orchard(pen, outline, climate) {
    fill(pen, traced(outline), `${LEAVES[climate][2]}55`);
    const trees = planted(outline).map((at) => ({ at, radius: 540 }));
    crowns(pen, trees, climate);
  },
  hedge(pen, outline, climate) {
    const next = scatter(bounds(outline).left);
    fill(pen, traced(outline), LEAVES[climate][0]);
    const trees = paces(spine(outline), 400).map((at) => ({ at, radius: 290 + next() * 110 }));
    crowns(pen, trees, climate);
  },
} satisfies Record<string, Brush>;
