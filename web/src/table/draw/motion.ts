/** Acts out the change from one scene to the next: marching, falling, smoke and dust. */

import type { Piece, Point, Scene } from "../../protocol.ts";
import { ahead, bearing, between, distance, radians, swing } from "../geometry.ts";
import { grouped, isFormed, isLoose } from "../groups.ts";
import type { Liveries } from "../livery.ts";
import { eased } from "../state/camera.ts";
import { byId, EMPTY_SCENE, type Moment } from "../state/scene.ts";
import { manSize, menOf } from "./models.ts";
import { cross, disc, fill, type Pen, scatter, stroke } from "./pen.ts";
import type { Shown } from "./pieces.ts";
import { TOKENS } from "./tokens.ts";
import { standSize, standsOnTable } from "./units.ts";

const MARCH_MS = 620;
const FALL_MS = 1700;
const PUFF_MS = 1100;
/** A turn of more degrees than this is a turn about, and no wheel. */
const LONGEST_WHEEL = 120;

interface Puff {
  at: Point;
  size: number;
  began: number;
  /** Whether it begins with a flash, as a kill does, or is only dust. */
  flash: boolean;
}

/** A piece that is taken off and comes on again within one step has a new unit. */
function isSameMan(was: Piece | undefined, is: Piece | undefined): boolean {
  return was !== undefined && is !== undefined && was.unit === is.unit;
}

/** A unit that turns swings about the one point that its move leaves in place, as a wheel does. */
function partWay(from: Piece, to: Piece, share: number): Piece {
  const [start, end] = [from.at.point, to.at.point];
  const turn = swing(from.facing ?? 0, to.facing ?? 0);
  let point = between(start, end, share);
  if (isFormed(to) && turn !== 0 && Math.abs(turn) <= LONGEST_WHEEL) {
    const chord =
      (distance(start, end) * Math.sin(radians(turn * share) / 2)) / Math.sin(radians(turn) / 2);
    point = ahead(start, bearing(start, end) - (turn * (1 - share)) / 2, chord);
  }
  const facing = to.facing === null ? null : to.facing - turn * (1 - share);
  return { ...to, at: { ...to.at, point }, facing };
}

/** Where a piece's men stand: on each of its stands, or nowhere if it is only a token. */
function postsOf(piece: Piece): Point[] {
  if (isFormed(piece)) return standsOnTable(piece);
  if (isLoose(piece)) return menOf(piece);
  return piece.symbol in TOKENS || piece.symbol === "marker" ? [] : [piece.at.point];
}

/** Where men fell between one sight of a piece and the next, if there is a next. */
function fallenAt(was: Piece, is: Piece | undefined): Point[] {
  const posts = postsOf(was);
  if (!is || !isSameMan(was, is)) return posts;
  const lost = posts.length - postsOf(is).length;
  return lost > 0 ? posts.slice(-lost) : [];
}

export class Motion {
  #scene = EMPTY_SCENE;
  /** For each piece that is on its way: how it stood, or null if it is new, and since when. */
  readonly #marching = new Map<number, { from: Piece | null; began: number }>();
  #falling: { piece: Piece; began: number }[] = [];
  #puffs: Puff[] = [];
  /** Those who were lost in this turn and the last. */
  #graves: { piece: Piece; at: Point; turn: number }[] = [];

  get busy(): boolean {
    return this.#marching.size + this.#falling.length + this.#puffs.length > 0;
  }

  show({ scene, stage, follows }: Moment, acted: boolean, now: number): void {
    if (scene === this.#scene) return;
    const after = byId(scene.pieces);
    const lost = this.#scene.pieces.filter((piece) => !isSameMan(piece, after.get(piece.id)));
    const dead = this.#scene.pieces.flatMap((piece) =>
      fallenAt(piece, after.get(piece.id)).map((at) => ({ piece, at, turn: stage.turn })),
    );
    const graves = [...this.#graves, ...dead];
    this.#graves = graves.filter(({ turn }) => follows && turn >= stage.turn - 1);
    if (follows && acted) {
      this.#startFalls(lost, dead, now);
      this.#startMarches(scene, now);
      this.#startFeatures(scene, now);
    } else {
      this.#marching.clear();
      [this.#falling, this.#puffs] = [[], []];
    }
    this.#scene = scene;
  }

  pieces(now: number): Shown[] {
    for (const [id, { began }] of this.#marching) {
      if (now > began + MARCH_MS) this.#marching.delete(id);
    }
    this.#falling = this.#falling.filter(({ began }) => now < began + FALL_MS);
    const falling = this.#falling.map(({ piece, began }) => {
      const share = (now - began) / FALL_MS;
      return { piece, opacity: 1 - eased(share * 2 - 1), fallen: eased(share * 5) };
    });
    return [...falling, ...this.#scene.pieces.map((piece) => this.#shown(piece, now))];
  }

  paintGraves(pen: Pen, livery: Liveries): void {
    for (const [seat, graves] of grouped(this.#graves, ({ piece }) => piece.seat)) {
      const crosses = new Path2D();
      for (const { at } of graves) cross(at, 150, crosses);
      stroke(pen, crosses, `${livery(seat).colour}80`, 55);
    }
  }

  paintSmoke(pen: Pen, now: number): void {
    this.#puffs = this.#puffs.filter(({ began }) => now < began + PUFF_MS);
    for (const { at, size, began, flash } of this.#puffs) {
      const [share, next] = [(now - began) / PUFF_MS, scatter(at.x + at.y)];
      if (share < 0) continue;
      const [cloud, spread] = [new Path2D(), size * Math.sqrt(share)];
      for (let nth = 0; nth < 4; nth++) {
        const [x, y] = [at.x + (next() - 0.3) * spread, at.y + (next() - 0.8) * spread];
        disc({ x, y }, spread * (0.3 + next() * 0.3), cloud);
      }
      pen.globalAlpha = 0.8 * (1 - share);
      fill(pen, cloud, flash ? "#fffdf6" : "#b99f72");
      pen.globalAlpha = Math.max(1 - share * 2.5, 0);
      if (flash) stroke(pen, disc(at, size * (0.3 + share * 1.5)), "#e8431f", size / 6);
    }
    pen.globalAlpha = 1;
  }

  #shown(piece: Piece, now: number): Shown {
    const march = this.#marching.get(piece.id);
    if (!march) return { piece, opacity: 1 };
    const share = eased((now - march.began) / MARCH_MS);
    if (!march.from) return { piece, opacity: share };
    return { piece: partWay(march.from, piece, share), opacity: 1 };
  }

  #startFalls(lost: Piece[], dead: { piece: Piece; at: Point }[], now: number) {
    // Men fall a moment apart, so that a volley ripples.
    const when = ({ id }: Piece) => now + scatter(id)() * 350;
    for (const piece of lost) this.#falling.push({ piece, began: when(piece) });
    for (const { piece, at } of dead) {
      this.#puffs.push({
        at,
        size: (isLoose(piece) ? manSize(piece) : standSize(piece)) * 1.5,
        began: when(piece),
        flash: true,
      });
    }
  }

  #startMarches(scene: Scene, now: number) {
    const before = byId(this.#scene.pieces);
    const marched = scene.pieces.filter((piece) => {
      const was = before.get(piece.id);
      const still = was?.facing === piece.facing && distance(was.at.point, piece.at.point) === 0;
      return !isSameMan(was, piece) || !still;
    });

    for (const piece of marched) {
      const was = before.get(piece.id);
      const from = was && isSameMan(was, piece) ? this.#shown(was, now).piece : null;
      this.#marching.set(piece.id, { from, began: now });
    }
  }

  #startFeatures(scene: Scene, now: number) {
    const [before, after] = [byId(this.#scene.features), byId(scene.features)];
    for (const { id, from, to, width } of byId([...before.values(), ...after.values()]).values()) {
      if (before.get(id)?.look === after.get(id)?.look) continue;
      this.#puffs.push({ at: between(from, to), size: width * 1.5, began: now, flash: false });
    }
  }
}
