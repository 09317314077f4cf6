/** What each kind of terrain looks like from above. */

import type { Point, Polygon, Surface } from "../../protocol.ts";
import { ahead, between, bounds, contains, distance, edges, INCH, least } from "../geometry.ts";
import { disc, fill, type Pen, scatter, segment, sheet, stroke, traced } from "./pen.ts";

/** No shape gets more specks than this, however large a scenario makes it. */
const MOST_SPECKS = 6000;

/** Calls `draw` at points strewn over a shape, about `apart` from each other. */
function strew(outline: Polygon, apart: number, draw: (at: Point, next: () => number) => void) {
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

function speckle(pen: Pen, outline: Polygon, apart: number, size: number, colour: string) {
  const specks = new Path2D();
  strew(outline, apart, (at, next) => disc(at, size * (0.4 + next()), specks));
  fill(pen, specks, colour);
}

function within(pen: Pen, outline: Polygon, draw: () => void) {
  pen.save();
  pen.clip(traced(outline));
  draw();
  pen.restore();
}

/** Patches of a colour: how wide they are, and how strong at the most. */
type Patches = [colour: string, grain: number, strength: number];

/** Fills a shape with a colour under soft patches, each kind made by enlarging random pixels. */
function mottle(pen: Pen, outline: Polygon, ground: string, ...kinds: Patches[]) {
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

/** Lines across a shape's longest side. */
function ribs(outline: Polygon, apart: number): Path2D {
  const path = new Path2D();
  const [from, to] = least(edges(outline), ([a, b]) => -distance(a, b)) ?? [];
  if (!from || !to) return path;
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
function bank(pen: Pen, outline: Polygon, colour: string, widths: number[]) {
  within(pen, outline, () => {
    for (const width of widths) stroke(pen, traced(outline), colour, width);
  });
}

/** An outline with its corners rounded off, as nature makes them. */
function flowing(outline: Polygon): Path2D {
  const path = new Path2D();
  for (const [index, [corner, next]] of edges(outline).entries()) {
    const [from, to] = [between(outline.at(index - 1) ?? corner, corner), between(corner, next)];
    path.lineTo(from.x, from.y);
    path.quadraticCurveTo(corner.x, corner.y, to.x, to.y);
  }
  return path;
}

function stonework(pen: Pen, outline: Polygon, colour: string) {
  fill(pen, traced(outline), colour);
  within(pen, outline, () => {
    const [dark, light] = [new Path2D(), new Path2D()];
    strew(outline, 300, ({ x, y }, next) =>
      (next() < 0.5 ? dark : light).rect(x, y, 130 + next() * 130, 100),
    );
    fill(pen, dark, "#4a341c26");
    fill(pen, light, "#fff6e033");
  });
}

function crown(pen: Pen, at: Point, radius: number, next: () => number) {
  const lobes = (shift: number, size: number) => {
    const path = new Path2D();
    for (let angle = 0; angle < 360; angle += 50) {
      const { x, y } = ahead(at, angle + next() * 30, size * 0.55);
      disc({ x: x + shift, y: y + shift }, size * (0.42 + next() * 0.15), path);
    }
    return disc({ x: at.x + shift, y: at.y + shift }, size * 0.5, path);
  };
  fill(pen, lobes(radius * 0.35, radius), "#2a20163a");
  fill(pen, lobes(0, radius), "#4d6236");
  fill(pen, lobes(-radius * 0.12, radius * 0.75), "#667d45");
  fill(pen, lobes(-radius * 0.25, radius * 0.4), "#819656");
}

/** The open country that everything else stands on. */
export function paintField(pen: Pen, outline: Polygon): void {
  mottle(
    pen,
    outline,
    "#d3c08e",
    ["#8f9f5c", 6 * INCH, 0.85],
    ["#ead9ac", 2.2 * INCH, 0.45],
    ["#a8925e", 0.8 * INCH, 0.16],
  );
  speckle(pen, outline, 900, 26, "#6b573440");
  const tufts = new Path2D();
  strew(outline, 1500, (at, next) => {
    for (const angle of [-38, -4, 32]) segment(at, ahead(at, angle, 110 + next() * 130), tufts);
  });
  stroke(pen, tufts, "#5f6f3866", 30);
}

export const SURFACES: Record<Surface, (pen: Pen, outline: Polygon) => void> = {
  masonry: (pen, outline) => stonework(pen, outline, "#93795a"),
  low_wall: (pen, outline) => stonework(pen, outline, "#b5a283"),
  timber(pen, outline) {
    fill(pen, traced(outline), "#8d6539");
    within(pen, outline, () => {
      stroke(pen, ribs(outline, 220), "#4a3018", 50);
      pen.translate(60, 0);
      stroke(pen, ribs(outline, 220), "#c79a5f88", 40);
    });
  },
  yard(pen, outline) {
    mottle(pen, outline, "#dcc391", ["#bb9a62", 1.8 * INCH, 0.5]);
    speckle(pen, outline, 650, 22, "#6b573438");
  },
  floor(pen, outline) {
    fill(pen, traced(outline), "#dcbf98");
    within(pen, outline, () => stroke(pen, ribs(outline, 250), "#6b452638", 22));
  },
  roof(pen, outline) {
    mottle(pen, outline, "#faf1dc", ["#cbbb9a", 0.9 * INCH, 0.45]);
    speckle(pen, outline, 500, 18, "#6b573430");
    bank(pen, outline, "#6b502e40", [400]);
    bank(pen, outline, "#fbf2dc", [280]);
  },
  ditch(pen, outline) {
    fill(pen, traced(outline), "#74603f");
    bank(pen, outline, "#b59c6a66", [760, 520, 280]);
    speckle(pen, outline, 350, 28, "#3a2c1850");
    stroke(pen, traced(outline), "#efe0b588", 70);
  },
  abatis(pen, outline) {
    fill(pen, traced(outline), "#7d6b3f40");
    const [boughs, twigs] = [new Path2D(), new Path2D()];
    strew(outline, 400, (at, next) => {
      const angle = next() * 360;
      segment(ahead(at, angle, -300), ahead(at, angle, 330), boughs);
      for (const side of [-40, 35]) segment(at, ahead(at, angle + side, 300), twigs);
    });
    stroke(pen, twigs, "#5d5a2c", 38);
    stroke(pen, boughs, "#553a1e", 68);
  },
  road(pen, outline) {
    stroke(pen, traced(outline), "#e4d1a366", 260);
    fill(pen, traced(outline), "#e4d1a3");
    speckle(pen, outline, 300, 26, "#8a703f50");
  },
  water(pen, outline) {
    const shore = flowing(outline);
    stroke(pen, shore, "#7f935555", 1100);
    stroke(pen, shore, "#e6d9ae", 300);
    fill(pen, shore, "#5f97a3");
    stroke(pen, shore, "#93bdbb", 150);
    const ripples = new Path2D();
    strew(outline, 650, (at) => segment(at, ahead(at, 90, 260), ripples));
    pen.save();
    pen.clip(shore);
    stroke(pen, ripples, "#e5f3f088", 35);
    pen.restore();
  },
  trees(pen, outline) {
    fill(pen, flowing(outline), "#75884b66");
    strew(outline, 1250, (at, next) => crown(pen, at, 650 + next() * 400, next));
  },
  fixture(pen, outline) {
    const shape = flowing(outline);
    pen.save();
    pen.translate(70, 90);
    fill(pen, shape, "#2a201650");
    pen.restore();
    fill(pen, shape, "#b9a27c");
    stroke(pen, shape, "#5c4730", 45);
    const { left, top, right, bottom } = bounds(outline);
    const centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    fill(pen, disc(centre, Math.min(right - left, bottom - top) / 4), "#5c4730");
  },
};
