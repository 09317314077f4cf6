/** What figures, guns and plain blocks look like: a counter from afar, and a miniature from near. */

import { SYMBOLS } from "../../looks.ts";
import type { Piece, Symbol as PieceSymbol } from "../../protocol.ts";
import { ahead, radians } from "../geometry.ts";
import { isUnit } from "../groups.ts";
import type { Livery } from "../livery.ts";
import { paintMines, paintShip, paintSmoke, paintTank, paintWire } from "./models.ts";
import { CHALK, disc, fill, GOLD, INK, inked, type Pen, stroke, traced, write } from "./pen.ts";
import { type Model, TOKENS } from "./tokens.ts";

const ORIGIN = { x: 0, y: 0 };
const STEEL = "#e4e8ea";
const WOOD = "#5a3617";

/** The width of the base that counters and miniatures are drawn for. */
export const BASE = 500;

export function star(radius: number, at = ORIGIN): Path2D {
  const corner = (nth: number) => ahead(at, nth * 36, nth % 2 === 0 ? radius : radius * 0.52);
  return traced(Array.from({ length: 10 }, (_, nth) => corner(nth)));
}

/** A flat counter. `lettered` says whether it is large enough for its letter to be read. */
export function paintCounter(pen: Pen, symbol: PieceSymbol, livery: Livery, lettered: boolean) {
  const { shape, colour, letter } = livery;
  if (symbol === "hero") {
    inked(pen, star(430), GOLD, 70);
    fill(pen, disc(ORIGIN, 180), colour);
  } else if (symbol === "marksman") {
    stroke(pen, "M-330 0H330M0-330V330", INK, 110);
  }
  if (symbol !== "hero") inked(pen, shape, symbol === "engineer" ? CHALK : colour, 55);
  if (symbol === "engineer") stroke(pen, "M-140-140L140 140M140-140L-140 140", colour, 105);
  else if (symbol === "officer") inked(pen, "M0-190L190 130H-190Z", GOLD, 30);
  else if (symbol === "rider") stroke(pen, "M-90 130C-230-190 230-190 90 130", CHALK, 75);
  else if (symbol === "marksman") stroke(pen, disc(ORIGIN, 115), CHALK, 70);
  else if (lettered) write(pen, letter, ORIGIN, symbol === "hero" ? 270 : 350, CHALK);
}

const BROAD_HAT = "M-165-455q165 55 330 0q-40-35-85-38q0-85-80-85t-80 85q-45 3-85 38Z";
const SHAKO = "M-80-450l-18-165h196l-18 165l45 22h-205Z";

function hat(pen: Pen, symbol: PieceSymbol, { side, colour }: Livery) {
  if (symbol === "officer") {
    inked(pen, "M-200-440q70-30 110-110q90-90 180 0q40 80 110 110q-200-30-400 0Z", INK);
    stroke(pen, "M-170-452q60-35 90-95q80-80 160 0q30 60 90 95", GOLD, 32);
  } else if (symbol === "marksman") {
    stroke(pen, "M-80-480q-100 20-90 160", INK, 85);
    stroke(pen, "M-80-480q-100 20-90 160", "#c8a56c", 55, [45, 30]);
    inked(pen, "M-105-440q-15-125 105-125t105 125Z", "#8a6236");
  } else if (symbol === "engineer") {
    inked(pen, "M-95-440q0-115 95-115t95 115Z", CHALK);
  } else if (side % 2 === 0) {
    inked(pen, BROAD_HAT, symbol === "hero" ? GOLD : "#6b5030");
  } else {
    inked(pen, SHAKO, symbol === "hero" ? GOLD : "#2b2a33");
    inked(pen, disc({ x: 0, y: -635 }, 36), colour, 24);
  }
}

function weapon(pen: Pen, symbol: PieceSymbol) {
  if (symbol === "officer" || symbol === "hero") {
    stroke(pen, "M175-170q90-170 70-400", INK, 70);
    stroke(pen, "M175-170q90-170 70-400", STEEL, 38);
    stroke(pen, "M135-215l105 40", GOLD, 40);
  } else if (symbol === "engineer") {
    stroke(pen, "M165 20L205-520", WOOD, 50);
    inked(pen, "M195-510l130-45q30 95-10 180l-128-55Z", STEEL);
  } else {
    const muzzle = symbol === "marksman" ? -680 : -560;
    stroke(pen, `M172 60L205 ${muzzle}`, INK, 44);
    stroke(pen, "M172 60L190-280", WOOD, 52);
  }
}

/** Paints a horse from the side, and leaves the pen where its rider sits. */
function mount(pen: Pen) {
  stroke(pen, "M-230-60V150M-150-60V130M130-60V130M210-60V150M-270-170q-90 40-70 190", INK, 62);
  inked(
    pen,
    "M-200-230H130L250-420l20-70l50 60l130 130l-50 50l-90-50L260-110Q240-20 150-20H-200Q-290-30-290-130T-200-230Z",
    "#7a4a26",
  );
  pen.translate(-30, -190);
  pen.scale(0.72, 0.72);
}

/** A toy soldier, standing on his base with his seat's letter on his coat. */
export function paintMiniature(pen: Pen, symbol: PieceSymbol, livery: Livery): void {
  pen.lineCap = "round";
  pen.save();
  pen.translate(0, 110);
  pen.scale(0.95, 0.6);
  pen.translate(50, 70);
  fill(pen, livery.shape, "#2a1c0c50");
  pen.translate(-50, -70);
  inked(
    pen,
    symbol === "hero" ? star(400) : livery.shape,
    symbol === "hero" ? GOLD : livery.colour,
  );
  pen.restore();
  if (symbol === "rider") mount(pen);
  pen.translate(0, 60);
  inked(pen, "M-100-90h200l-8 170h-72l-20-110l-20 110h-72Z", livery.side % 2 ? CHALK : "#cdb48a");
  inked(
    pen,
    "M-120-320h240q45 10 45 70l-10 150l-35 45h-240l-35-45l-10-150q0-60 45-70Z",
    livery.colour,
  );
  if (symbol === "officer") stroke(pen, "M-165-305h65M100-305h65", GOLD, 55);
  if (symbol === "engineer") fill(pen, "M-95-290h190l20 290h-230Z", "#ead7ae");
  write(pen, livery.letter, { x: 0, y: -185 }, 235, symbol === "engineer" ? livery.colour : CHALK);
  inked(pen, disc({ x: 0, y: -400 }, 82), "#dfae82");
  hat(pen, symbol, livery);
  weapon(pen, symbol);
}

export function paintGun(pen: Pen, { depth }: Pick<Piece, "depth">, livery: Livery) {
  pen.scale(depth / 720, depth / 720);
  pen.lineCap = "round";
  inked(pen, "M-130-130h260l-60 640h-140Z", livery.colour, 60);
  stroke(pen, "M-290 0H290", INK, 85);
  for (const x of [-290, 290]) {
    stroke(pen, `M${x}-230V230`, INK, 135);
    stroke(pen, `M${x}-220V220`, "#b98a4c", 65);
  }
  inked(pen, "M-62-560h124l32 700q-94 110-188 0Z", "#3b3a38", 50);
  stroke(pen, "M-18-520L-32 110", "#b4b0a4", 34);
  stroke(pen, "M-66-530H66M-78-130H78", "#c9a548", 36);
}

/** A formed body: ranks of heads on a tray, with its front edge marked. */
function paintBlock(pen: Pen, { width, depth, facing }: Piece, livery: Livery) {
  inked(pen, `M${-width / 2} ${-depth / 2}h${width}v${depth}h${-width}Z`, livery.colour, 70);
  const [files, ranks] = [width, depth].map((side) => Math.min(Math.ceil(side / 400), 40));
  const heads = new Path2D();
  for (let file = 0.5; files && file < files; file++) {
    for (let rank = 0.5; ranks && rank < ranks; rank++) {
      disc({ x: width * (file / files - 0.5), y: depth * (rank / ranks - 0.5) }, 90, heads);
    }
  }
  fill(pen, heads, "#fffaf055");
  const [front, point] = [-depth / 2, Math.min(width / 5, 550)];
  inked(
    pen,
    `M${-width / 2} ${front}H${-point}L0 ${front - point}L${point} ${front}H${width / 2}v170H${-width / 2}Z`,
    GOLD,
    70,
  );
  pen.rotate(-radians(facing ?? 0));
  write(pen, livery.letter, ORIGIN, Math.min(width, depth, 1500) * 0.7, CHALK);
}

function paintToken(pen: Pen, { width, name }: Piece, livery: Livery) {
  inked(pen, disc(ORIGIN, width / 2), CHALK, 50);
  stroke(pen, disc(ORIGIN, width * 0.42), livery.colour, width * 0.12);
  write(pen, [...name][0] ?? "", ORIGIN, width * 0.55, INK);
}

/** The pieces that have a size and a facing of their own, and so are drawn afresh each time. */
const MODELS: Partial<Record<PieceSymbol, Model>> = {
  ...TOKENS,
  gun: paintGun,
  block: paintBlock,
  ship: paintShip,
  tank: paintTank,
  smoke: paintSmoke,
  wire: paintWire,
  mines: paintMines,
};

export function modelOf(symbol: PieceSymbol): Model | undefined {
  return SYMBOLS[symbol].body === "figure" ? undefined : (MODELS[symbol] ?? paintToken);
}

/** A piece's base, about its middle and turned to its facing. */
export function footprint(piece: Piece, margin = 0): Path2D {
  const { width, depth, facing, symbol } = piece;
  const square = isUnit(piece) || ["block", "vehicle", "tank", "wire"].includes(symbol);
  const path = new Path2D();
  const outline = new Path2D();
  const [across, along] = [width + 2 * margin, depth + 2 * margin];
  const rounding = square ? Math.max(margin, 0) : Math.min(across, along) / 2;
  outline.roundRect(-across / 2, -along / 2, across, along, rounding);
  const [cos, sin] = [Math.cos(radians(facing ?? 0)), Math.sin(radians(facing ?? 0))];
  path.addPath(outline, { a: cos, b: sin, c: -sin, d: cos });
  return path;
}
