/** What is on one stand, an inch square and facing up the page: a sign from afar, troops from near. */

import { SYMBOLS } from "../../looks.ts";
import type { Symbol as PieceSymbol } from "../../protocol.ts";
import type { Livery } from "../livery.ts";
import { paintGun, star } from "./figures.ts";
import { CHALK, disc, fill, GOLD, INK, inked, type Pen, placed, stroke } from "./pen.ts";

type Art = Partial<Record<PieceSymbol, (pen: Pen, livery: Livery) => void>>;

const STEEL = "#dfe4e6";
const LEATHER = "#b98a4c";
const WOOD = "#4a2c12";

function dots(radius: number, ...places: [number, number][]): Path2D {
  return places.reduce((path, [x, y]) => disc({ x, y }, radius, path), new Path2D());
}

/** Shoulders and a head. */
function man(pen: Pen, coat: string, hat: string) {
  inked(pen, "M-130 10a130 80 0 1 0 260 0a130 80 0 1 0-260 0Z", coat, 44);
  inked(pen, dots(58, [0, 0]), hat, 30);
}

function shaft(pen: Pen, x: number, from: number, to: number) {
  stroke(pen, `M${x} ${from}V${to}`, WOOD, 30);
  inked(pen, `M${x - 22} ${to}l22-80l22 80Z`, STEEL, 18);
}

function steed(pen: Pen, hide: string, cloth: string) {
  stroke(pen, "M0 330q25 60 0 110", INK, 60);
  inked(
    pen,
    "M-45-250Q-120-180-115 20Q-145 340 0 350Q145 340 115 20Q120-180 45-250L52-370L25-470H-25L-52-370Z",
    hide,
    40,
  );
  stroke(pen, "M0-350V-170M-45-350l-15-35M45-350l15-35", INK, 30);
  inked(pen, "M-130-80h260v260h-260Z", cloth, 26);
}

/** Paints the same thing at several places, each perhaps a little turned. */
function each(pen: Pen, places: [number, number, number?][], paint: () => void) {
  for (const [x, y, turn = 0] of places) placed(pen, { x, y }, turn, paint);
}

const TROOPS: Art = {
  foot(pen, { colour }) {
    const files = [-290, 0, 290];
    each(
      pen,
      [-170, 60, 290].flatMap((y) => files.map((x): [number, number] => [x, y])),
      () => man(pen, colour, STEEL),
    );
    for (const x of files) shaft(pen, x + 105, -90, -480);
  },
  skirmishers(pen, { colour }) {
    each(
      pen,
      [
        [-230, -130, -0.25],
        [240, -40, 0.3],
        [-40, 270, 0.05],
      ],
      () => {
        shaft(pen, 115, 110, -220);
        man(pen, colour, LEATHER);
        inked(pen, dots(68, [-105, -75]), CHALK, 30);
      },
    );
  },
  archers(pen, { colour }) {
    each(
      pen,
      [
        [-230, -110],
        [230, -110],
        [-230, 290],
        [230, 290],
      ],
      () => {
        stroke(pen, "M-170-90L0-20L170-90M0-20V-260", CHALK, 18);
        stroke(pen, "M-170-90Q0-290 170-90", WOOD, 40);
        man(pen, colour, LEATHER);
      },
    );
  },
  horse(pen, { colour }) {
    each(
      pen,
      [
        [-300, 20],
        [0, 20],
        [300, 20],
      ],
      () => {
        steed(pen, "#5b3a22", CHALK);
        each(pen, [[0, 40]], () => man(pen, colour, STEEL));
        shaft(pen, 115, 150, -500);
      },
    );
  },
  light_horse(pen, { colour }) {
    each(
      pen,
      [
        [-210, -10, -0.12],
        [220, 70, 0.14],
      ],
      () => {
        pen.scale(0.9, 0.9);
        steed(pen, "#dcb877", colour);
        each(pen, [[0, 40]], () => man(pen, colour, CHALK));
      },
    );
  },
  gun(pen, livery) {
    each(
      pen,
      [
        [-320, 330],
        [320, 330],
      ],
      () => man(pen, livery.colour, INK),
    );
    paintGun(pen, { depth: 580 }, livery);
  },
  general(pen, { colour }) {
    fill(pen, star(480), GOLD);
    steed(pen, CHALK, colour);
    each(pen, [[0, 40]], () => man(pen, colour, GOLD));
  },
  caster(pen, { colour }) {
    fill(pen, SYMBOLS.caster.sign[0], "#fffaf070");
    stroke(pen, "M200 170L250-250", WOOD, 44);
    inked(pen, "M-210 0Q0-130 210 0L150 330Q0 400-150 330Z", CHALK, 40);
    inked(pen, dots(140, [0, 20]), colour, 36);
    fill(pen, star(100, { x: 0, y: 20 }), GOLD);
    inked(pen, dots(75, [252, -270]), "#9ff0ff", 30);
  },
  monster(pen, { colour }) {
    for (const side of [1, -1]) {
      pen.scale(side, 1);
      inked(
        pen,
        "M70-110L330-330L560 60Q430-10 380 150Q270 60 210 210Q150 120 70 140Z",
        colour,
        40,
      );
      stroke(pen, "M330-330L380 150M330-330L210 210", INK, 20);
      inked(pen, "M50-340l90 40l-10-130Z", CHALK, 24);
    }
    inked(
      pen,
      "M0-520L85-380L55-230Q160-40 70 220Q40 380 220 460Q-60 450-70 220Q-160-40-55-230L-85-380Z",
      "#41503a",
      40,
    );
    stroke(pen, "M0-220V260", "#b9c46a", 44, [30, 70]);
    fill(pen, dots(22, [-40, -400], [40, -400]), GOLD);
  },
};

/** Troops of a kind that has no look of its own are shown as foot. */
export function paintStand(pen: Pen, symbol: PieceSymbol, livery: Livery, near: boolean): void {
  const [[sign, width], ink] = [SYMBOLS[symbol].sign, symbol === "general" ? GOLD : CHALK];
  pen.lineCap = "round";
  if (near) (TROOPS[symbol] ?? TROOPS.foot)?.(pen, livery);
  else if (width > 0) stroke(pen, sign, ink, width);
  else fill(pen, sign, ink);
}
