/** What each kind of terrain looks like from above. */

import { SURFACES } from "../../looks.ts";
import type { Polygon, Surface } from "../../protocol.ts";
import { ahead, bounds, INCH } from "../geometry.ts";
import { COUNTRY } from "./country.ts";
import { disc, fill, type Pen, segment, stroke, traced } from "./pen.ts";
import { type Brush, bank, flowing, mottle, ribs, speckle, strew, within } from "./texture.ts";
import { WORKS } from "./works.ts";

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

const BRUSHES: Partial<Record<Surface, Brush>> = {
  ...COUNTRY,
  ...WORKS,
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
  yard(pen, outline, climate) {
    const [earth, worn] = climate === "snow" ? ["#dfdcd4", "#b3a691"] : ["#dcc391", "#bb9a62"];
    mottle(pen, outline, earth, [worn, 1.8 * INCH, 0.5]);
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

/** A surface that has no brush of its own is painted in its plain colours. */
export function brushOf(surface: Surface): Brush {
  const { fill: colour, edge } = SURFACES[surface];
  const plain: Brush = (pen, outline) => {
    fill(pen, traced(outline), colour);
    if (edge !== "none") stroke(pen, traced(outline), edge, 50);
  };
  return BRUSHES[surface] ?? plain;
}
