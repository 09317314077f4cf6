/** What a tap, a lasso or a drag on the table means. */

import type { Piece, Place, Point, Polygon, Target } from "../../protocol.ts";
import { isOnCloth } from "../draw/features.ts";
import { showsMiniatures } from "../draw/pieces.ts";
import { between, contains, distance, inBox, least } from "../geometry.ts";
import { featureAt, pieceAt, placeAt, placeBeyond } from "../ground.ts";
import { groupOf } from "../groups.ts";
import { answered, mainPick, offersOf, toggled } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import { HAND, type Table } from "../state/table.ts";

/** A miniature's chest is this far up the screen from the middle of his base. */
const CHEST = 130;

export interface Touch {
  point: Point;
  /** How far off a tap may be and still count, in table units. */
  slop: number;
  /** Whether it adds to the selection, as with Shift. */
  adds?: boolean;
}

function baseUnder(table: Table, pieces: readonly Piece[], { point, slop }: Touch) {
  const lift = showsMiniatures(table.camera.view.peek()) ? CHEST : 0;
  return pieceAt(pieces, { x: point.x, y: point.y + lift }, slop, table.roofs.peek());
}

/** The one of some pieces that is touched, on itself or on its tag. */
function pieceUnder(table: Table, pieces: readonly Piece[], touch: Touch) {
  const spot = table.camera.onScreen(touch.point);
  const tagged = table.tags.find(({ box }) => inBox(box, spot))?.piece;
  return pieces.find(({ id }) => id === tagged?.id) ?? baseUnder(table, pieces, touch);
}

/** One browser may hold seats of both sides, so the enemy is that of the seat in command. */
function enemies({ moment, draft, livery }: Table): Piece[] {
  const { side } = livery(draft.peek()?.seat ?? null);
  return moment.peek().scene.pieces.filter(({ seat }) => livery(seat).side !== side);
}

function featureUnder(table: Table, { point, slop }: Touch) {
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

/** Where pieces that are sent to a touch make for: beyond a feature, at an enemy, or just there. */
export function goalUnder(table: Table, touch: Touch): Place {
  const { backdrop } = table.game.info;
  const close = { ...touch, slop: touch.slop / 2 };
  const feature = featureUnder(table, close);
  if (feature) return placeBeyond(backdrop, feature, table.command.selected.peek());
  const piece = pieceUnder(table, enemies(table), { ...touch, slop: 0 });
  return piece?.at ?? placeAt(backdrop, touch.point, table.roofs.peek());
}

export function isOnSelection(table: Table, touch: Touch): boolean {
  const prompt = table.draft.peek()?.ask.peek().prompt;
  if (!prompt || offersOf(prompt, "move", "place").length === 0) return false;
  const close = { ...touch, slop: touch.slop / 2 };
  return pieceUnder(table, table.command.selected.peek(), close) !== undefined;
}

/** The pieces that can be commanded now, by any seat of this browser. */
function commandable(table: Table): { draft: Draft; pieces: Piece[] }[] {
  const { command } = table;
  return command.drafts.peek().map((draft) => ({ draft, pieces: command.find(draft.able.peek()) }));
}

/** A first tap takes a piece's group, a second the piece alone, and a third lets it go. */
function selectUnder(table: Table, touch: Touch): boolean {
  const { command } = table;
  const all = commandable(table);
  const able = all.flatMap(({ pieces }) => pieces);
  const piece = pieceUnder(table, able, touch);
  const owner = all.find(({ pieces }) => piece && pieces.includes(piece));
  if (!piece || !owner) return false;
  const selected = owner.draft === command.draft.peek() ? command.selected.peek() : [];
  const [group, had] = [groupOf(piece, owner.pieces), selected.includes(piece)];
  let pieces = had ? (selected.length > 1 ? [piece] : []) : group;
  if (touch.adds) {
    pieces = had
      ? selected.filter((other) => other !== piece)
      : [...new Set([...selected, ...group])];
  }
  command.select(pieces, owner.draft);
  return true;
}

/** Aims at what is touched. A target that is not listed is tried too, so that the rules say why. */
function aimUnder(table: Table, draft: Draft, touch: Touch): boolean {
  const { command } = table;
  const offers = offersOf(draft.ask.peek().prompt, "target");
  if (offers.length === 0) return false;
  const others = enemies(table);
  const marks = offers.flatMap(({ targets }) =>
    targets.flatMap((it) => ("piece" in it ? it.piece : [])),
  );
  const listed = pieceUnder(table, command.find(marks), touch);
  const [piece, feature] = [listed ?? pieceUnder(table, others, touch), featureUnder(table, touch)];
  const targets: Target[] = [];
  if (feature) targets.push({ feature: feature.id });
  if (piece) targets.push({ piece: piece.id });
  const moves = offersOf(draft.ask.peek().prompt, "move", "place").length > 0;
  const tried = !moves && command.selected.peek().length > 0 ? targets.at(-1) : undefined;
  const target = targets.find((target) => command.offers(target)) ?? tried;
  if (target) command.aim(target);
  return target !== undefined;
}

/** Gives the selection an order, even where a tap would have selected something else. */
export function order(table: Table, touch: Touch): boolean {
  const draft = table.draft.peek();
  if (!draft) return false;
  return aimUnder(table, draft, touch) || table.command.send(goalUnder(table, touch));
}

function command(table: Table, draft: Draft, touch: Touch): boolean {
  const pick = mainPick(draft.ask.peek().prompt);
  if (pick) {
    const piece = baseUnder(table, table.command.find(pick.pieces), touch);
    if (piece) draft.set(toggled(draft.acts.peek(), pick, piece.id));
    return piece !== undefined;
  }
  if (table.command.selected.peek().length === 0) {
    const squarely = selectUnder(table, { ...touch, slop: 0 });
    return squarely || aimUnder(table, draft, touch) || selectUnder(table, touch);
  }
  // With pieces in hand, only a tap squarely on a friend changes the selection.
  const square = { ...touch, slop: 0 };
  const thing = thingUnder(table, square);
  const reselected = !(thing && "feature" in thing) && selectUnder(table, square);
  return reselected || order(table, touch) || selectUnder(table, touch);
}

export function tap(table: Table, touch: Touch): void {
  const [tool, draft] = [table.tool.peek(), table.draft.peek()];
  table.game.notice.value = null;
  if (tool.kind === "pointer") {
    table.tool.value = HAND;
    tool.take(placeAt(table.game.info.backdrop, touch.point, table.roofs.peek()));
  } else if (tool.kind === "tape") {
    const tape = table.tape.peek();
    const from = tape && tape.from === tape.to ? tape.from : touch.point;
    table.tape.value = { from, to: touch.point };
  } else {
    const used = draft && !draft.busy.peek() && command(table, draft, touch);
    table.inspected.value = used ? null : thingUnder(table, touch);
  }
}

/** Selects what a loop holds. If that is several seats' pieces, the seat with most is taken. */
export function lasso(table: Table, loop: Polygon, adds: boolean): void {
  const [draft, { command }] = [table.draft.peek(), table];
  if (!draft) return;
  const held = (pieces: Piece[]) => pieces.filter(({ at }) => contains(loop, at.point));
  const pick = mainPick(draft.ask.peek().prompt);
  if (pick) {
    const pieces = held(command.find(pick.pieces))
      .slice(0, pick.max)
      .map(({ id }) => id);
    draft.set(answered(draft.acts.peek(), { act: "pick", key: pick.key, pieces }));
    return;
  }
  const hauls = commandable(table).map((owner) => ({ ...owner, pieces: held(owner.pieces) }));
  const best = least(hauls, ({ pieces }) => -pieces.length);
  if (!best?.pieces.length) {
    table.game.tell("The lasso holds none of the pieces that you can command now.");
    return;
  }
  const kept = adds && best.draft === draft ? command.selected.peek() : [];
  command.select([...new Set([...kept, ...best.pieces])], best.draft);
}
