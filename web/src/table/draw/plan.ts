/** Works out what a draft looks like on the table, once for each change and not for each frame. */

import type { Ending, Length, Piece, Point, Target } from "../../protocol.ts";
import { between, distance, least, middle, type Rim, radians, rims } from "../geometry.ts";
import { bodies } from "../groups.ts";
import { goalOf, isErrand, mainPick, offersOf, pickedFor } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { inches } from "../words.ts";
import { traced } from "./pen.ts";

/** Ground that is within some distance of some pieces. */
export interface Reach {
  outline: Path2D;
  label: string;
  /** Whether it is one piece's arc, and not all round. */
  narrow: boolean;
  /** Places on the rim where the label could go. */
  posts: Point[];
}

export interface Arrow {
  from: Point;
  /** How far they get in this move, if it is a move. */
  reached: Point | null;
  to: Point;
  aims: boolean;
  /** Whether it is among the selected pieces' errands, or nothing is selected. */
  bold: boolean;
}

export interface Plan {
  colour: string;
  barred: boolean;
  zones: Path2D[];
  moves: Reach[];
  ranges: Reach[];
  arrows: Arrow[];
  /** The pieces as they would stand. */
  ghosts: Piece[];
  selected: Piece[];
  /** What could be tapped: targets, or pieces to pick from. */
  candidates: Point[];
  picked: Point[];
}

function onRim({ centre }: Rim, radius: Length, turn: number): Point {
  return { x: centre.x + Math.cos(turn) * radius, y: centre.y + Math.sin(turn) * radius };
}

/** Joins the rims end to start, into one loop for each patch of ground and each hole in it. */
function around(centres: Point[], radius: Length, label: string): Reach {
  const [outline, posts, left] = [new Path2D(), [] as Point[], new Set(rims(centres, radius))];
  let end: Point | undefined;
  const gap = (rim: Rim) => (end ? distance(end, onRim(rim, radius, rim.from)) : 0);
  for (let rim = least(left, gap); rim; rim = least(left, gap)) {
    const start = onRim(rim, radius, rim.from);
    if (!end || gap(rim) > 1) outline.moveTo(start.x, start.y);
    outline.arc(rim.centre.x, rim.centre.y, radius, rim.from, rim.to);
    for (let turn = rim.from; turn < rim.to; turn += 0.3) posts.push(onRim(rim, radius, turn));
    end = onRim(rim, radius, rim.to);
    left.delete(rim);
  }
  return { outline, narrow: false, label, posts };
}

function fan({ at, facing }: Piece, range: Length, arc: number): Reach {
  const [path, { x, y }, ahead] = [new Path2D(), at.point, radians((facing ?? 0) - 90)];
  path.moveTo(x, y);
  path.arc(x, y, range, ahead - radians(arc / 2), ahead + radians(arc / 2));
  path.closePath();
  const post = { x: x + Math.cos(ahead) * range, y: y + Math.sin(ahead) * range };
  return { outline: path, narrow: true, label: `Range ${inches(range)}`, posts: [post] };
}

function rangesOf(draft: Draft, standing: Piece[]): Reach[] {
  return draft.ask.value.fields_of_fire.flatMap(({ pieces, range, arc }) => {
    const firers = standing.filter(({ id }) => pieces.includes(id));
    if (arc !== null && arc < 360) return firers.map((piece) => fan(piece, range, arc));
    return firers.length > 0 ? [around(pointsOf(firers), range, `Range ${inches(range)}`)] : [];
  });
}

function pointsOf(pieces: readonly Piece[]): Point[] {
  return pieces.map(({ at }) => at.point);
}

export function targetPoint({ moment, command }: Table, target: Target): Point | undefined {
  if ("piece" in target) return command.pieces.value.get(target.piece)?.at.point;
  const feature = moment.value.scene.features.find(({ id }) => id === target.feature);
  return feature && between(feature.from, feature.to);
}

/** One arrow for each body of men in each errand, since they may set out from far apart. */
function arrowsOf(table: Table, draft: Draft, ended: (piece: Piece) => Piece): Arrow[] {
  const selected = new Set(table.command.selected.value);
  return draft.acts.value.filter(isErrand).flatMap((act) => {
    const aims = act.act === "target";
    const to = aims ? targetPoint(table, act.target) : goalOf(act).point;
    if (!to) return [];
    return bodies(table.command.find(act.pieces)).map((unit) => ({
      from: middle(pointsOf(unit)),
      reached: aims ? null : middle(pointsOf(unit.map(ended))),
      to,
      aims,
      bold: selected.size === 0 || unit.some((piece) => selected.has(piece)),
    }));
  });
}

export function planOf(table: Table, draft: Draft): Plan {
  const { command } = table;
  const [{ prompt }, selected] = [draft.ask.value, command.selected.value];
  const ends = new Map<number, Ending>(draft.verdict.value?.ends.map((end) => [end.piece, end]));
  const ended = (piece: Piece): Piece => {
    const end = ends.get(piece.id);
    const stays = end?.facing === piece.facing && distance(end.at.point, piece.at.point) === 0;
    return !end || stays ? piece : { ...piece, at: end.at, facing: end.facing };
  };
  const moves = offersOf(prompt, "move").flatMap(({ pieces, reach }) => {
    const movers = selected.filter(({ id }) => pieces.includes(id));
    return movers.length > 0 ? [around(pointsOf(movers), reach, `Move ${inches(reach)}`)] : [];
  });
  const pick = mainPick(prompt);
  const targets = offersOf(prompt, "target").flatMap(({ targets }) => targets);
  return {
    colour: table.livery(draft.seat).colour,
    barred: draft.barred.value !== null,
    zones: offersOf(prompt, "place").map(({ zone }) => traced(zone)),
    moves,
    ranges: rangesOf(draft, selected.map(ended)),
    arrows: arrowsOf(table, draft, ended),
    ghosts: command
      .find(ends.keys())
      .flatMap((piece) => (ended(piece) === piece ? [] : ended(piece))),
    selected,
    candidates: pick
      ? pointsOf(command.find(pick.pieces))
      : targets.flatMap((target) => targetPoint(table, target) ?? []),
    picked: pick ? pointsOf(command.find(pickedFor(draft.acts.value, pick.key))) : [],
  };
}
