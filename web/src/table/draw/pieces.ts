/** Puts pieces on the table, from small pictures that are made once for each size. */

import { SYMBOLS } from "../../looks.ts";
import type { Piece } from "../../protocol.ts";
import { INCH, inBox, radians } from "../geometry.ts";
import { isCharacter, isFormed, isLoose } from "../groups.ts";
import { type Liveries, ownerOf } from "../livery.ts";
import { BASE, modelOf, paintCounter, paintMiniature } from "./figures.ts";
import { manSize, menOf, paintGroupBase, paintPointer } from "./models.ts";
import { inTableUnits, type Pen, placed, sheet, type View, visible } from "./pen.ts";
import { paintStand } from "./troops.ts";
import { paintUnit, standSize } from "./units.ts";

/** From this many pixels across a base, its letter can be read; from this many, it is a miniature. */
const LETTERED = 9;
const MINIATURE = 16;

/** From this many pixels across a stand, it bears troops and not a sign. */
const TROOPS_SEEN = 30;

/** Half the side of the square that holds any counter, miniature or stand. */
const REACH = 700;

/** The figures that stand for troops whose own look is for stands. Any others are soldiers. */
const MEN: Partial<Record<Piece["symbol"], Piece["symbol"]>> = {
  horse: "rider",
  light_horse: "rider",
  archers: "marksman",
  skirmishers: "marksman",
  general: "officer",
};

/** A piece as it is to be shown at one instant. */
export interface Shown {
  piece: Piece;
  opacity: number;
  /** How far it has fallen over, from 0 to 1. */
  fallen?: number;
}

export function showsLetters(view: View): boolean {
  return view.scale * BASE >= LETTERED;
}

export function showsMiniatures(view: View): boolean {
  return view.scale * BASE >= MINIATURE;
}

export class Painter {
  readonly #sprites = new Map<string, HTMLCanvasElement>();

  constructor(readonly livery: Liveries) {}

  forget(): void {
    this.#sprites.clear();
  }

  /** Sizes go in steps of a quarter octave, so that zooming makes few new pictures. */
  #sprite(name: string, pixels: number, paint: (pen: Pen) => void): HTMLCanvasElement {
    const step = Math.ceil(4 * Math.log2(pixels));
    const known = this.#sprites.get(`${name} ${step}`);
    if (known) return known;
    const side = Math.ceil(2 * REACH * 2 ** (step / 4));
    const pen = sheet(side, side);
    pen.setTransform(side / (2 * REACH), 0, 0, side / (2 * REACH), side / 2, side / 2);
    pen.lineJoin = "round";
    paint(pen);
    this.#sprites.set(`${name} ${step}`, pen.canvas);
    return pen.canvas;
  }

  /** A figure on a wider base than the usual is seen as if from nearer. */
  #figure(piece: Piece, whole: View): HTMLCanvasElement {
    const [{ symbol }, seat] = [piece, ownerOf(piece)];
    const view = { ...whole, scale: whole.scale * Math.max(piece.width / BASE, 1) };
    const standsOut = isLoose(piece) || isCharacter(piece);
    const lettered = showsLetters(view);
    const near = standsOut ? lettered : showsMiniatures(view);
    const paint = near ? paintMiniature : paintCounter;
    const name = `${symbol} ${seat} ${near} ${lettered}`;
    return this.#sprite(name, view.scale * view.density, (pen) =>
      paint(pen, symbol, this.livery(seat), lettered),
    );
  }

  #paintUnit(pen: Pen, view: View, piece: Piece) {
    const [livery, size] = [this.livery(piece.seat), standSize(piece)];
    const near = view.scale * size >= TROOPS_SEEN;
    const pixels = Math.min((view.scale * view.density * size) / INCH, 1);
    const sprite = this.#sprite(`stand ${piece.symbol} ${piece.seat} ${near}`, pixels, (pen) =>
      paintStand(pen, piece.symbol, livery, near),
    );
    const half = (REACH * size) / INCH;
    paintUnit(pen, piece, livery, near, ({ x, y }) =>
      pen.drawImage(sprite, x - half, y - half, 2 * half, 2 * half),
    );
  }

  #paintGroup(pen: Pen, view: View, piece: Piece) {
    const [size, { symbol }] = [manSize(piece), piece];
    const man = {
      ...piece,
      symbol: MEN[symbol] ?? (SYMBOLS[symbol].body === "figure" ? symbol : "soldier"),
      width: size,
    };
    const [sprite, half] = [this.#figure(man, view), (REACH * size) / BASE];
    paintGroupBase(pen, piece, this.livery(ownerOf(piece)));
    for (const { x, y } of menOf(piece).sort((a, b) => a.y - b.y)) {
      pen.drawImage(sprite, x - half, y - half, 2 * half, 2 * half);
    }
  }

  /** Paints from north to south, so that the nearer figure hides the further. */
  paint(pen: Pen, view: View, pieces: readonly Shown[]): void {
    const box = visible(view);
    const seen = pieces.filter(({ piece }) =>
      inBox(box, piece.at.point, piece.width + piece.depth + INCH),
    );
    const layer = ({ piece: { symbol } }: Shown) =>
      symbol === "hero" && showsMiniatures(view) ? 0 : SYMBOLS[symbol].layer;
    seen.sort((a, b) => layer(a) - layer(b) || a.piece.at.point.y - b.piece.at.point.y);
    inTableUnits(pen, view);
    for (const shown of seen) {
      pen.globalAlpha = shown.opacity;
      this.#paintOne(pen, view, shown);
    }
    pen.globalAlpha = 1;
  }

  #paintOne(pen: Pen, view: View, { piece, fallen }: Shown) {
    if (isFormed(piece)) return this.#paintUnit(pen, view, piece);
    if (isLoose(piece)) return this.#paintGroup(pen, view, piece);
    const model = modelOf(piece.symbol);
    const { point } = piece.at;
    if (model) {
      const turn = radians(piece.facing ?? 0);
      placed(pen, point, turn, () => model(pen, piece, this.livery(ownerOf(piece))));
      return;
    }
    const [sprite, half] = [this.#figure(piece, view), (REACH * piece.width) / BASE];
    if (piece.facing !== null && !fallen) paintPointer(pen, piece);
    if (fallen) {
      const turn = fallen * (piece.id % 2 === 0 ? 1.5 : -1.5);
      placed(pen, point, turn, () => pen.drawImage(sprite, -half, -half, 2 * half, 2 * half));
    } else {
      pen.drawImage(sprite, point.x - half, point.y - half, 2 * half, 2 * half);
    }
  }
}
