/** Where a draft would leave its pieces. */

import type { Piece, PieceId, Prompt, Spent } from "../../protocol.ts";
import { distance, middle, shifted } from "../geometry.ts";
import { isHandled } from "../groups.ts";
import { actionsIn, piecesIn, pointsIn, subjectOf } from "./actions.ts";
import { assignmentOf, goalOf, isJourney, type Journey, offersOf } from "./acts.ts";
import type { Draft } from "./draft.ts";

export interface Ghost {
  /** The piece as it would stand or, if that is barred, as it was asked to. */
  piece: Piece;
  spent: Spent | null;
  barred: boolean;
}

/** The tray's pieces, each reckoned to be where it would go by default, so that the view can go there. */
export function trayOf(prompt: Prompt): Piece[] {
  return prompt.tray.map((piece) => {
    const usual = assignmentOf(prompt.default, piece.id);
    if (usual && isJourney(usual)) return { ...piece, at: goalOf(usual) };
    const [place] = (actionsIn(prompt.offers)?.actions ?? [])
      .filter((action) => subjectOf(action) === piece.id)
      .flatMap(({ blanks }) => blanks.filter((it) => it.blank === "point"));
    if (place) return { ...piece, at: { ...piece.at, point: place.usual } };
    const offer = offersOf(prompt, "place").find(({ pieces }) => pieces.includes(piece.id));
    if (!offer) return piece;
    const { x, y } = middle(offer.zone);
    return { ...piece, at: { ...piece.at, point: { x: Math.round(x), y: Math.round(y) } } };
  });
}

/** A journey's pieces at its goal, each as far from the first as it is now. */
function asAsked(act: Journey, pieces: Map<PieceId, Piece>): Piece[] {
  const going = act.pieces.flatMap((id) => pieces.get(id) ?? []).filter(isHandled);
  const [goal, from] = [goalOf(act), going[0]?.at.point];
  return going.map((piece) => ({
    ...piece,
    at: { ...goal, point: shifted(piece.at.point, from ?? goal.point, goal.point) },
    facing: act.facing ?? piece.facing,
  }));
}

/** When a draft is barred, the assignments that were allowed before keep their ghosts. */
export function ghostsOf(draft: Draft, pieces: Map<PieceId, Piece>): Map<PieceId, Ghost> {
  const [verdict, allowed] = [draft.verdict.value, draft.allowed.value];
  const ghosts = new Map<PieceId, Ghost>();
  if (!verdict || (verdict !== allowed && draft.actions.value?.many === false)) return ghosts;
  const tray = new Set(draft.ask.value.prompt.tray.map(({ id }) => id));
  const assignment = (acts: typeof verdict.acts, id: PieceId) =>
    JSON.stringify(assignmentOf(acts, id));
  const holds = (id: PieceId) =>
    verdict === allowed || assignment(verdict.acts, id) === assignment(allowed?.acts ?? [], id);
  for (const { piece: id, at, facing, spent = null, formed } of allowed?.ends ?? []) {
    const piece = pieces.get(id);
    if (!piece || !holds(id)) continue;
    const stays = facing === piece.facing && distance(at.point, piece.at.point) === 0;
    if (stays && !formed && !tray.has(id)) continue;
    ghosts.set(id, { piece: { ...(formed ?? piece), at, facing }, spent, barred: false });
  }
  for (const piece of verdict.acts.filter(isJourney).flatMap((act) => asAsked(act, pieces))) {
    const barred = !holds(piece.id);
    const unseen = tray.has(piece.id) && !ghosts.has(piece.id);
    if (barred || unseen) ghosts.set(piece.id, { piece, spent: null, barred });
  }
  // A piece that is set down in secret has no ending.
  for (const act of verdict.acts.filter((act) => act.act === "do")) {
    const [[id = -1], [point]] = [piecesIn(act.with), pointsIn(act.with)];
    const piece = tray.has(id) && !ghosts.has(id) ? pieces.get(id) : undefined;
    if (!piece || !point) continue;
    const placed = { ...piece, at: { ...piece.at, point } };
    ghosts.set(id, { piece: placed, spent: null, barred: verdict !== allowed });
  }
  return ghosts;
}
