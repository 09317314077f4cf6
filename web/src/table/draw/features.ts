/** Doors, ladders, flags and the like. */

import { FEATURES } from "../../looks.ts";
import type { Feature, Look, Point } from "../../protocol.ts";
import { bearing, between, clamp, distance, INCH, inBox, radians } from "../geometry.ts";
import type { Livery } from "../livery.ts";
import {
  CHALK,
  disc,
  fill,
  GOLD,
  INK,
  inked,
  type Pen,
  placed,
  scatter,
  stroke,
  type View,
  write,
} from "./pen.ts";

/** The least pixels to the inch at which flags are drawn. */
const FLAG_PIXELS = 19;
const CLOTH = { left: -100, top: -1300, right: 850, bottom: -600 };

/** A feature about its own middle, with its inner or upper end toward the top. */
interface Drawing {
  pen: Pen;
  width: number;
  length: number;
  livery: Livery;
  seed: number;
}

function slab(width: number, length: number): string {
  return `M${-width / 2} ${-length / 2}h${width}v${length}h${-width}Z`;
}

function rungs(width: number, length: number, apart: number): string {
  const count = Math.max(2, Math.round(length / apart));
  const at = (nth: number) => length * ((nth + 0.5) / count - 0.5);
  return Array.from({ length: count }, (_, nth) => `M${-width / 2} ${at(nth)}h${width}`).join("");
}

function door({ pen, width }: Drawing, depth: number) {
  inked(pen, slab(width, depth + 120), "#d8c49a", 50);
  inked(pen, slab(width - 200, depth), "#7a451c", 50);
  for (let x = 260 - width / 2; x < width / 2 - 150; x += 160) {
    stroke(pen, `M${x} ${-depth / 2}v${depth}`, "#42230c", 22);
  }
  stroke(pen, `M${100 - width / 2} 0H${width / 2 - 100}`, INK, 55);
}

function breach({ pen, width, seed }: Drawing) {
  const next = scatter(seed);
  fill(pen, slab(width - 100, 640), "#dcc797");
  for (let nth = 0; nth < 14; nth++) {
    const side = nth % 2 === 0 ? 1 : -1;
    const at = { x: side * (width / 2 - next() * 200), y: (next() - 0.5) * 850 };
    placed(pen, at, next() * 3, () => {
      if (nth < 10) inked(pen, slab(90 + next() * 90, 100), "#a98f68", 30);
      else inked(pen, slab(330, 45), "#7a451c", 24);
    });
  }
}

function flag({ pen, livery }: Drawing, taken: boolean) {
  const cloth = "M30-1150q200-110 400-20t380-10v500q-180 100-380 10t-400 20Z";
  stroke(pen, "M0 0L620 330", "#2a1c0c40", 90);
  inked(pen, disc({ x: 0, y: 0 }, 110), "#8d7a5c");
  stroke(pen, "M0 0V-1200", INK, 70);
  inked(pen, cloth, taken ? livery.colour : CHALK, 60);
  inked(pen, disc({ x: 0, y: -1230 }, 55), GOLD, 30);
  if (taken) {
    write(pen, livery.letter, { x: 420, y: -920 }, 420, CHALK);
  } else {
    fill(
      pen,
      "M30-1150q140-77 280-58v500q-140-19-280 58Z",
      livery.letter ? livery.colour : "#1d4e9a",
    );
    fill(pen, "M310-965q60 10 120 37q190 85 380-5v253q-180 100-380 10q-60-27-120-38Z", "#d9a520");
  }
}

const LOOKS: Record<Look, (drawing: Drawing) => void> = {
  door: (drawing) => door(drawing, 300),
  gate: (drawing) => door(drawing, 400),
  breach,
  window({ pen, width }) {
    inked(pen, slab(width, 340), "#4b5a60", 40);
    stroke(pen, `M${-width / 6}-170v340M${width / 6}-170v340`, "#d8c49a", 40);
  },
  stairs({ pen, width, length }) {
    inked(pen, slab(width * 0.8, length), "#dcc9a2", 60);
    stroke(pen, rungs(width * 0.8, length, 170), "#6e573a", 45);
  },
  ramp({ pen, width, length }) {
    const slope = pen.createLinearGradient(0, length / 2, 0, -length / 2);
    slope.addColorStop(0, "#b0966600");
    slope.addColorStop(0.25, "#b09666");
    slope.addColorStop(1, "#e6d6b3");
    pen.fillStyle = slope;
    pen.fill(new Path2D(slab(width, length)));
    stroke(pen, rungs(width * 0.8, length, 260), "#6e573a70", 30);
    stroke(pen, `M${-width / 2} ${-length / 2}v${length}m${width} 0v${-length}`, "#54402a", 55);
  },
  ladder({ pen, length, livery }) {
    const long = Math.max(length + 500, 1300);
    const ladder = `M-170 ${-long / 2}v${long}m340 0v${-long}${rungs(340, long, 210)}`;
    pen.translate(0, (long - length) / 2 - 100);
    stroke(pen, ladder, INK, 115);
    stroke(pen, ladder, "#e8b965", 60);
    stroke(pen, `M-170 ${long / 2}v-170m340 0v170`, livery.colour, 110);
  },
  flag: (drawing) => flag(drawing, false),
  fallen_flag: (drawing) => flag(drawing, true),
  casualty({ pen, livery }) {
    inked(pen, disc({ x: 0, y: 0 }, 300), "#efe4cb", 50);
    stroke(pen, disc({ x: 0, y: 0 }, 265), livery.colour, 70);
    stroke(pen, "M0-170V180M-115-55H115", livery.colour, 80);
  },
};

/** Flags stand taller than figures, and so are painted after them. */
export function standsTall({ look }: Feature): boolean {
  return FEATURES[look].tall;
}

/** From afar a flag is drawn larger than life. */
export function flagSize({ scale }: View): number {
  return clamp(FLAG_PIXELS / (scale * INCH), 1, 2.2);
}

/** Whether a point is on a flag's cloth, which flies well clear of the flag's place. */
export function isOnCloth(feature: Feature, view: View, { x, y }: Point): boolean {
  const [{ from }, size] = [feature, flagSize(view)];
  return standsTall(feature) && inBox(CLOTH, { x: (x - from.x) / size, y: (y - from.y) / size });
}

export function paintFeature(pen: Pen, feature: Feature, livery: Livery, size = 1): void {
  const { id, look, from, to, width } = feature;
  const length = distance(from, to);
  placed(pen, between(from, to), length > 0 ? radians(bearing(from, to)) : 0, () => {
    pen.scale(size, size);
    LOOKS[look]({ pen, width, length, livery, seed: id });
  });
}
