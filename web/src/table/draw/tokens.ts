/** What markers and counters look like. */

import { SYMBOLS } from "../../looks.ts";
import type { Piece } from "../../protocol.ts";
import { radians } from "../geometry.ts";
import { isCharacter, isLeader } from "../groups.ts";
import type { Livery } from "../livery.ts";
import { paintTank } from "./models.ts";
import { CHALK, disc, fill, GOLD, INK, inked, type Pen, stroke, type View, write } from "./pen.ts";

/** Paints a piece about its middle, facing up the page. */
export type Model = (pen: Pen, piece: Piece, livery: Livery) => void;

const ORIGIN = { x: 0, y: 0 };
/** A token is never drawn smaller than this, so that it can be seen and picked up from afar. */
const LEAST_PIXELS = 22;
/** A general, caster or ship is among things that are true to scale, and so is enlarged less. */
const MOST_FOR_LEADERS = 1.8;

/** The first letters of a name's first and last words, and the whole of a short number: "S2", "MG". */
export function initials(name: string): string {
  const words = name.match(/\p{N}{1,2}|\p{L}+/gu) ?? [];
  const [first = "", second] = words;
  if (second === undefined) return [...first].slice(0, 2).join("");
  const whole = words.filter((word) => !/^(st|nd|rd|th)$/.test(word));
  const kept = [...whole.slice(0, 1), ...whole.slice(1).slice(-1)];
  return kept.map((word) => (/\p{N}/u.test(word) ? word : [...word][0]?.toUpperCase())).join("");
}

/** A model that is drawn an inch across, upright on the screen. */
function upright(paint: Model): Model {
  return (pen, piece, livery) => {
    pen.rotate(-radians(piece.facing ?? 0));
    pen.scale(piece.width / 1000, piece.width / 1000);
    pen.lineCap = "round";
    paint(pen, piece, livery);
  };
}

/** The side's own shape, as a tile with some thickness. */
function tile(pen: Pen, { shape, colour }: Livery) {
  pen.save();
  pen.scale(2.1, 2.1);
  pen.translate(18, 26);
  fill(pen, shape, "#2a1c0c60");
  pen.translate(-18, -26);
  stroke(pen, shape, INK, 62);
  fill(pen, shape, colour);
  stroke(pen, shape, CHALK, 28);
  pen.restore();
}

/** The number that a token's name ends in, on its shoulder, so that the log's "marker 2" can be found. */
function numbered(paint: Model): Model {
  return upright((pen, piece, livery) => {
    paint(pen, piece, livery);
    const [number, at] = [piece.name.match(/\b\d{1,2}$/)?.[0], { x: 430, y: -430 }];
    if (!number) return;
    inked(pen, disc(at, 230), CHALK, 70);
    write(pen, number, at, 430, INK);
  });
}

/** A pair of field glasses. */
function patrol(pen: Pen, _: Piece, livery: Livery) {
  tile(pen, livery);
  fill(pen, "M-310 70l80-300h150l20 110h120l20-110h150l80 300Z", CHALK);
  for (const x of [-170, 170]) {
    fill(pen, disc({ x, y: 90 }, 150), CHALK);
    fill(pen, disc({ x, y: 90 }, 85), livery.colour);
  }
}

/** An arrow on a six-sided base. */
function jumpOff(pen: Pen, _: Piece, { colour, letter }: Livery) {
  const base = "M-540 0l270-470h540l270 470l-270 470h-540Z";
  stroke(pen, base, INK, 170);
  fill(pen, base, CHALK);
  stroke(pen, base, colour, 110);
  fill(pen, "M0-380L330 10H190V330H-190V10H-330Z", colour);
  write(pen, letter, { x: 0, y: 70 }, 380, CHALK);
}

/** Ammunition boxes and a fuel drum, ringed with the colour of whoever holds them. */
function objective(pen: Pen, _: Piece, { colour }: Livery) {
  inked(pen, disc(ORIGIN, 560), GOLD, 70);
  stroke(pen, disc(ORIGIN, 490), colour, 130);
  for (const box of ["M-330-10h340v260h-340Z", "M-230-290h380v240h-380Z"])
    inked(pen, box, "#6f7a42", 60);
  stroke(pen, "M-160-10v260M-40-290v240", "#d8cf9a", 45);
  inked(pen, disc({ x: 200, y: 130 }, 140), "#9a4a2a", 60);
  stroke(pen, disc({ x: 200, y: 130 }, 75), "#e0b48a", 30);
}

function counter(pen: Pen, { name }: Piece, livery: Livery) {
  const letters = initials(name);
  tile(pen, livery);
  write(pen, letters, ORIGIN, letters.length > 2 ? 440 : 560, CHALK);
}

/** A strongbox, ringed with the colour of whoever carries it. */
function loot(pen: Pen, _: Piece, { colour }: Livery) {
  inked(pen, disc(ORIGIN, 540), CHALK, 70);
  stroke(pen, disc(ORIGIN, 490), colour, 90);
  inked(pen, "M-310 240V-70q0-170 150-170h320q150 0 150 170V240Z", "#8a5626", 70);
  stroke(pen, "M-310-30H310M-180-240V240M180-240V240", GOLD, 55);
  inked(pen, "M-55-80h110v160h-110Z", GOLD, 40);
}

export const TOKENS = {
  patrol: numbered(patrol),
  jump_off: numbered(jumpOff),
  objective: numbered(objective),
  counter: upright(counter),
  vehicle: paintTank,
  loot: numbered(loot),
};

/** A piece at the size that it is drawn, which for a token, a leader or a ship may be larger than life. */
export function asSeen(piece: Piece, { scale, width }: View): Piece {
  const isMan = (isLeader(piece) && !piece.figures) || isCharacter(piece);
  const isSlight = isMan || piece.symbol === "ship";
  if (SYMBOLS[piece.symbol].body !== "token" && !isSlight) return piece;
  const wanted =
    Math.min(LEAST_PIXELS, width / 18) / (Math.max(piece.width, piece.depth, 1) * scale);
  const by = isSlight ? Math.min(wanted * (isMan ? 0.7 : 1), MOST_FOR_LEADERS) : wanted;
  return by > 1 ? { ...piece, width: piece.width * by, depth: piece.depth * by } : piece;
}
