/** Works out what a draft looks like on the table, once for each change and not for each frame. */

import type { Guide, Length, Piece, Point, Target } from "../../protocol.ts";
import { ahead, between, distance, INCH, middle, radians } from "../geometry.ts";
import { bodies, isFormed, isHandled, pointsOf } from "../groups.ts";
import { doersOf } from "../state/acting.ts";
import { piecesIn, pointsIn } from "../state/actions.ts";
import {
  assignmentOf,
  goalOf,
  isAssignment,
  mainPick,
  offersOf,
  pickedFor,
} from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Ghost } from "../state/ghosts.ts";
import type { Table } from "../state/table.ts";
import { lengthWords } from "../words.ts";
import { merged } from "./discs.ts";
import { unmoored } from "./guides.ts";
import { traced } from "./pen.ts";
import { deadGround } from "./sight.ts";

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
  /** What they make for or aim at, if that is not simply where they get to. */
  to: Point | null;
  aims: boolean;
  /** Whether it is among the selected pieces' assignments, or nothing is selected. */
  bold: boolean;
}

export interface Plan {
  colour: string;
  /** Why the draft is not allowed, if it is not. */
  barred: string | null;
  zones: Path2D[];
  moves: Reach[];
  ranges: Reach[];
  /** What the one piece that is selected cannot see from where it stands. */
  unseen: Path2D | null;
  /** The only places that may be tapped, if the action in hand has such. */
  spots: Point[];
  arrows: Arrow[];
  /** The marks of the scene and the prompt, and those of the preview. */
  guides: Guide[];
  foreseen: Guide[];
  ghosts: Ghost[];
  selected: Piece[];
  /** What could be tapped: targets, or pieces to pick from. Units and markers are `marked` whole. */
  candidates: Point[];
  marked: Piece[];
  /** The units and markers that could be given an assignment and have none. */
  idle: Piece[];
  picked: Point[];
}

function around(centres: Point[], radius: Length, label: string): Reach {
  return { ...merged(centres, radius), narrow: false, label };
}

/** A gun's arc spreads from its middle, and a unit's from the ends of its front. */
function fan(piece: Piece, range: Length, arc: number): Reach {
  const [path, facing, formed] = [new Path2D(), piece.facing ?? 0, isFormed(piece)];
  const front = ahead(piece.at.point, facing, formed ? piece.depth / 2 : 0);
  for (const side of [-1, 1]) {
    const { x, y } = ahead(front, facing + 90, formed ? (side * piece.width) / 2 : 0);
    const from = radians(facing - 90 + (side < 0 ? -arc / 2 : 0));
    if (side < 0) path.moveTo(x, y);
    path.arc(x, y, range, from, from + radians(arc / 2));
    if (side > 0) path.lineTo(x, y);
  }
  path.closePath();
  const posts = [0, -0.4, 0.4].map((share) => ahead(front, facing + share * arc, range));
  return {
    outline: path,
    narrow: true,
    label: `Range ${lengthWords(range)}`,
    posts,
  };
}

/** The ground straight ahead of a unit, since any other way may cost it more. */
function lane({ at, facing, width, depth }: Piece, reach: Length, label: string): Reach {
  const place = (right: number, forward: number) =>
    ahead(ahead(at.point, facing ?? 0, depth / 2 + forward), (facing ?? 0) + 90, right);
  const corners = [
    place(-width / 2, 0),
    place(-width / 2, reach),
    place(width / 2, reach),
    place(width / 2, 0),
  ];
  return { outline: traced(corners), narrow: true, label, posts: [place(0, reach)] };
}

/** A range as long as this limits nothing that sight does not. */
const FAR = 60 * INCH;

function unseenOf({ command }: Table, draft: Draft): Path2D | null {
  const [piece, other] = command.selected.value;
  const field = draft.ask.value.fields_of_fire.find(({ pieces }) => pieces[0] === piece?.id);
  return piece && !other && field?.in_sight ? deadGround(piece.at.point, field.in_sight) : null;
}

function rangesOf(draft: Draft, standing: Piece[]): Reach[] {
  return draft.ask.value.fields_of_fire.flatMap(({ pieces, range, arc, in_sight }) => {
    if (in_sight && range >= FAR) return [];
    const firers = standing.filter(({ id }) => pieces.includes(id));
    if (arc !== null && arc < 360) return firers.map((piece) => fan(piece, range, arc));
    return firers.length > 0
      ? [around(pointsOf(firers), range, `Range ${lengthWords(range)}`)]
      : [];
  });
}

export function targetPoint({ moment, command }: Table, target: Target): Point | undefined {
  if ("piece" in target)
    return command.find([target.piece]).map((it) => command.planned(it))[0]?.at.point;
  const feature = moment.value.scene.features.find(({ id }) => id === target.feature);
  return feature && between(feature.from, feature.to);
}

function leaves({ shape }: Guide, from: Point): boolean {
  return shape.shape === "line" && distance(shape.points[0] ?? from, from) === 0;
}

/** One arrow for each unit or body of men in each assignment, since they may set out from far apart. */
function arrowsOf(table: Table, draft: Draft): Arrow[] {
  const { command, dragging } = table;
  const paths = draft.verdict.value?.guides ?? [];
  const selected = new Set(command.selected.value);
  return draft.acts.value.filter(isAssignment).flatMap((act) => {
    const aims = act.act === "target";
    const goal = aims ? targetPoint(table, act.target) : goalOf(act).point;
    if (!goal) return [];
    const pieces = command.find(act.pieces).filter((piece) => !command.inTray(piece));
    const units = pieces.filter(isHandled).map((piece) => [piece]);
    return [...units, ...bodies(pieces.filter((piece) => !isHandled(piece)))].map((body) => {
      const reached = middle(pointsOf(body.map((piece) => command.planned(piece))));
      // Figures keep a goal that they do not reach; a unit's shows only while it is dragged there.
      const strains =
        dragging.value && body[0] === command.selected.value[0] && distance(reached, goal) > INCH;
      const to = aims || strains || !units.includes(body) ? goal : null;
      const bold = selected.size === 0 || body.some((piece) => selected.has(piece));
      const from = middle(pointsOf(body));
      // Where the preview shows a unit's own path, the arrow only goes on from the end of it.
      const shown = units.includes(body) && paths.some((path) => leaves(path, from));
      return { from: shown ? reached : from, reached: aims ? null : reached, to, aims, bold };
    });
  });
}

/** An arrow from whoever does each named action to its targets, and to any place that it does not get to. */
function actionArrowsOf({ command }: Table): Arrow[] {
  const { steps, held } = command.acting;
  const selected = command.selected.value.map(({ id }) => id);
  const begun = held.value?.length === 0 ? [held.value] : [];
  return [...steps.value, ...begun].flatMap((step) => {
    const doers = doersOf(step);
    const [doer] = command.find(doers);
    const from = doer && command.planned(doer).at.point;
    const bold = selected.length === 0 || doers.some((id) => selected.includes(id));
    const arrow = (to: Point, aims: boolean) => ({
      from: from ?? to,
      reached: null,
      to,
      aims,
      bold,
    });
    const targets = command.find(piecesIn(step.fillings).filter((id) => !doers.includes(id)));
    // Where a piece that moves was making for matters only while its order is in hand.
    const hasMoved = doer && command.ghosts.value.has(doer.id) && step.at !== held.value?.at;
    const places = pointsIn(hasMoved ? [] : step.fillings).filter(
      (to) => !from || distance(from, to) > INCH,
    );
    return [
      ...targets.map((target) => arrow(command.planned(target).at.point, true)),
      ...places.map((to) => arrow(to, false)),
    ];
  });
}

/** The ground on which a tap would fill in a named action. */
function groundOf({ command, groupGround }: Table): Reach[] {
  const { action } = command.acting.going.value ?? {};
  const isForGroup = action?.blanks[0]?.blank === "pieces";
  const isSetDown = command.selected.value.some((piece) => command.inTray(piece));
  return (action?.blanks ?? []).flatMap((blank) => {
    const ground = blank.blank === "point" && (isForGroup ? groupGround.value : blank.ground);
    if (!action || !ground || ground.length === 0) return [];
    const posts = isSetDown ? [] : ground;
    return { outline: traced(ground), label: action.text, narrow: false, posts };
  });
}

/** How far figures can go, or one unit or marker. A reach that spans the table limits nothing, and is not drawn. */
function movesOf({ command, game }: Table, draft: Draft): Reach[] {
  const { size } = game.info.backdrop;
  return offersOf(draft.ask.value.prompt, "move").flatMap(({ pieces, reach }) => {
    const movers = command.selected.value.filter(({ id }) => pieces.includes(id));
    if (movers.length === 0 || reach >= Math.hypot(size.x, size.y) - INCH) return [];
    const [label, alone] = [`Move ${lengthWords(reach)}`, command.selected.value.length === 1];
    const [first] = movers.filter(isHandled);
    if (!first) return around(pointsOf(movers), reach, label);
    if (!alone || assignmentOf(draft.acts.value, first.id)?.act === "target") return [];
    return first.stands ? lane(first, reach, label) : around(pointsOf(movers), reach, label);
  });
}

/** Where figures, and selected units or markers, can be set down, unless guides say it better. */
function zonesOf({ command }: Table, draft: Draft): Path2D[] {
  if (draft.ask.value.prompt.guides.some(({ tone }) => tone === "allowed")) return [];
  const shows = (piece: Piece) => !isHandled(piece) || command.selected.value.includes(piece);
  const offers = offersOf(draft.ask.value.prompt, "place");
  return offers
    .filter(({ pieces }) => command.find(pieces).some(shows))
    .map(({ zone }) => traced(zone));
}

export function planOf(table: Table, draft: Draft): Plan {
  const { command } = table;
  const [{ prompt }, acts, selected] = [draft.ask.value, draft.acts.value, command.selected.value];
  const [pick, targets] = [mainPick(prompt), command.targets.value];
  const tappable = pick ? command.find(pick.pieces) : command.targetPieces.value;
  const features = targets.flatMap((it) => ("feature" in it && targetPoint(table, it)) || []);
  const left = command.find(command.ghosts.value.keys());
  const waits = (piece: Piece) =>
    isHandled(piece) &&
    !command.inTray(piece) &&
    !left.includes(piece) &&
    !command.hasOrder(piece.id) &&
    command.acting.takesDie(piece.id);
  return {
    colour: table.livery(draft.seat).colour,
    barred: draft.barred.value,
    zones: zonesOf(table, draft),
    moves: [...movesOf(table, draft), ...groundOf(table)],
    ranges: rangesOf(
      draft,
      (selected.length > 1 && selected.every(isHandled) ? [] : selected).map((piece) =>
        command.planned(piece),
      ),
    ),
    unseen: unseenOf(table, draft),
    spots: (command.acting.going.value?.action.blanks ?? []).flatMap((blank) =>
      blank.blank === "point" ? (blank.spots ?? []) : [],
    ),
    arrows: [...arrowsOf(table, draft), ...actionArrowsOf(table)],
    guides: [...unmoored(table.moment.value.scene.guides, pointsOf(left)), ...prompt.guides],
    foreseen: draft.verdict.value?.guides ?? [],
    ghosts: [...command.ghosts.value.values()],
    selected,
    candidates: [...pointsOf(tappable.filter((piece) => !isHandled(piece))), ...features],
    marked: tappable.filter(isHandled).map((piece) => command.planned(piece)),
    idle: draft.optional ? [] : command.find(draft.able.value).filter(waits),
    picked: pick ? pointsOf(command.find(pickedFor(acts, pick.key))) : [],
  };
}
