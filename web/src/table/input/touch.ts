/** What a finger or the mouse is on. */

import type { Piece, Place, Point, Target } from "../../protocol.ts";
import { isOnCloth } from "../draw/features.ts";
import { handleOf, KNOB_PIXELS } from "../draw/handle.ts";
import { toTable } from "../draw/pen.ts";
import { showsMiniatures } from "../draw/pieces.ts";
import { asSeen } from "../draw/tokens.ts";
import { between, distance, inBox, least } from "../geometry.ts";
import { featureAt, gapToPiece, pieceAt, placeAt, placeBeyond } from "../ground.ts";
import { isHandled } from "../groups.ts";
import { offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";

/** A miniature's chest is this far up the screen from the middle of his base. */
const CHEST = 130;
/** A unit is thin on the screen, so this many pixels round it count as on it. */
const FRINGE = 5;

export interface Touch {
  point: Point;
  /** How far off a tap may be and still count, in table units. */
  slop: number;
  /** Whether it adds to the selection, as with Shift. */
  adds?: boolean;
}

/** A touch at a point of the screen, which may be so many pixels off. */
export function touchAt(table: Table, at: Point, pixels: number, adds = false): Touch {
  const view = table.camera.view.peek();
  return { point: toTable(view, at), slop: pixels / view.scale, adds };
}

export function baseUnder(table: Table, pieces: readonly Piece[], { point, slop }: Touch) {
  const [view, roofs] = [table.camera.view.peek(), table.roofs.peek()];
  const chest = { x: point.x, y: point.y + (showsMiniatures(view) ? CHEST : 0) };
  const figure = pieceAt(
    pieces.filter((piece) => !isHandled(piece)),
    chest,
    slop,
    roofs,
  );
  // Of units whose bases all hold the point, the smallest is on top, as a general is on his troops.
  const unit = least(pieces.filter(isHandled), (piece) => {
    const gap = gapToPiece(asSeen(piece, view), point);
    if (gap > Math.max(slop, FRINGE / view.scale)) return Infinity;
    return gap + (piece.width + piece.depth + distance(piece.at.point, point)) / 1000;
  });
  return figure ?? unit;
}

/** The piece whose tag is touched. */
export function tagUnder({ camera, tags }: Table, { point }: Touch): Piece | undefined {
  return tags.find(({ box }) => inBox(box, camera.onScreen(point)))?.piece;
}

/** The one of some pieces that is touched, on itself or on its tag. */
export function pieceUnder(table: Table, pieces: readonly Piece[], touch: Touch) {
  const tagged = tagUnder(table, touch);
  return pieces.find(({ id }) => id === tagged?.id) ?? baseUnder(table, pieces, touch);
}

/** One browser may hold seats of both sides, so the enemy is that of the seat in command. */
export function enemies({ moment, draft, livery }: Table): Piece[] {
  const { side } = livery(draft.peek()?.seat ?? null);
  return moment.peek().scene.pieces.filter(({ seat }) => livery(seat).side !== side);
}

export function featureUnder(table: Table, { point, slop }: Touch) {
  const { features } = table.moment.peek().scene;
  const flag = features.find((feature) => isOnCloth(feature, table.camera.view.peek(), point));
  return flag ?? featureAt(features, point, slop);
}

/** The piece or feature that is touched: whichever has its middle nearer. */
export function thingUnder(table: Table, touch: Touch): Target | null {
  const piece = pieceUnder(table, table.moment.peek().scene.pieces, touch);
  const feature = featureUnder(table, touch);
  const things: [Target, Point][] = [];
  if (piece) things.push([{ piece: piece.id }, piece.at.point]);
  if (feature) things.push([{ feature: feature.id }, between(feature.from, feature.to)]);
  return least(things, ([, at]) => distance(at, touch.point))?.[0] ?? null;
}

/** The piece that is touched, among those that the selection can be aimed at. */
export function targetUnder(table: Table, touch: Touch): Piece | undefined {
  const { command } = table;
  const targets = command.targetPieces.peek();
  // A friend may be pointed at where he is bound.
  const bound = targets.flatMap(({ id }) => command.ghosts.peek().get(id)?.piece ?? []);
  const { id } = baseUnder(table, bound, touch) ?? pieceUnder(table, targets, touch) ?? {};
  return targets.find((target) => target.id === id);
}

/** Where pieces that are sent to a touch make for: beyond a feature, at an enemy, or just there. */
export function goalUnder(table: Table, touch: Touch): Place {
  const { backdrop } = table.game.info;
  const close = { ...touch, slop: touch.slop / 2 };
  const feature = featureUnder(table, close);
  if (feature) return placeBeyond(backdrop, feature, table.command.selected.peek());
  const men = enemies(table).filter((piece) => !isHandled(piece));
  const piece = pieceUnder(table, men, { ...touch, slop: 0 });
  return piece?.at ?? placeAt(backdrop, touch.point, table.roofs.peek());
}

export function isOnSelection(table: Table, touch: Touch): boolean {
  const prompt = table.draft.peek()?.ask.peek().prompt;
  if (!prompt || offersOf(prompt, "move", "place").length === 0) return false;
  const close = { ...touch, slop: touch.slop / 2 };
  const led = table.command.selected.peek().filter((piece) => !isHandled(piece));
  return pieceUnder(table, led, close) !== undefined;
}

interface Owner {
  draft: Draft;
  pieces: Piece[];
}

/** The pieces that can be commanded now, by any seat of this browser. */
export function commandable({ command }: Table): Owner[] {
  return command.drafts.peek().map((draft) => ({ draft, pieces: command.find(draft.able.peek()) }));
}

/** The piece to command that is touched, on itself or on its ghost. */
export function commandableUnder(table: Table, touch: Touch) {
  const { command } = table;
  const all = commandable(table);
  const able = all.flatMap(({ pieces }) => pieces);
  const ghosts = able
    .filter(isHandled)
    .flatMap(({ id }) => command.ghosts.peek().get(id)?.piece ?? []);
  const standing = able.filter((piece) => !command.inTray(piece));
  const [bound, stands] = [baseUnder(table, ghosts, touch), pieceUnder(table, standing, touch)];
  const gap = (piece: Piece | undefined) => (piece ? gapToPiece(piece, touch.point) : Infinity);
  const ghost = gap(bound) <= gap(stands) ? bound : undefined;
  const piece = ghost ? able.find(({ id }) => id === ghost.id) : stands;
  const owner = all.find(({ pieces }) => piece && pieces.includes(piece));
  return piece && owner && { piece, owner, ghost };
}

/** The unit or marker that a drag from here would pick up. */
export function graspUnder(table: Table, touch: Touch) {
  const found = commandableUnder(table, touch);
  return found && (isHandled(found.piece) || found.owner.draft.actions.peek()) ? found : undefined;
}

/** The handle that wheels the selection, if it is touched. */
export function handleUnder(table: Table, { point, slop }: Touch) {
  const view = table.camera.view.peek();
  const handle = handleOf(table, view);
  const reach = KNOB_PIXELS / view.scale + slop / 2;
  return handle && distance(handle.knob, point) <= reach ? handle : undefined;
}

/** The mouse's pointer over something that can be dragged, or else nothing. */
export function cursorFor(table: Table, touch: Touch): string {
  if (table.tool.peek().kind !== "hand" || !table.draft.peek()) return "";
  return handleUnder(table, touch) || graspUnder(table, touch) ? "move" : "";
}
