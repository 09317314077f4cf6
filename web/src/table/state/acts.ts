/** Reading prompts, and changing the acts of an order. */

import type { Act, Angle, Offer, PieceId, Place, Prompt, Target } from "../../protocol.ts";

export type OfferOf<K extends Offer["offer"]> = Extract<Offer, { offer: K }>;

/** An act that sends pieces somewhere, or aims them at something. */
export type Assignment = Extract<Act, { act: "move" | "place" | "target" }>;
export type Journey = Extract<Act, { act: "move" | "place" }>;
export type Aim = Extract<Act, { act: "target" }>;
export type Answering = Extract<Act, { key: string }>;

export function offersOf<K extends Offer["offer"]>(prompt: Prompt, ...kinds: K[]): OfferOf<K>[] {
  const wanted = (offer: Offer): offer is OfferOf<K> => kinds.some((kind) => kind === offer.offer);
  return prompt.offers.filter(wanted);
}

export function isAssignment(act: Act): act is Assignment {
  return isJourney(act) || act.act === "target";
}

export function isJourney(act: Act): act is Journey {
  return act.act === "move" || act.act === "place";
}

export function goalOf(act: Journey): Place {
  return act.act === "move" ? act.to : act.at;
}

export function journey(kind: Journey["act"], pieces: PieceId[], goal: Place, facing?: Angle) {
  const act: Journey =
    kind === "move" ? { act: kind, pieces, to: goal } : { act: kind, pieces, at: goal };
  return facing === undefined ? act : { ...act, facing };
}

export function sameTarget(a: Target, b: Target): boolean {
  if ("piece" in a) return "piece" in b && a.piece === b.piece;
  return "feature" in b && a.feature === b.feature;
}

/** The pieces that can be given an assignment. */
export function commandable(prompt: Prompt): Set<PieceId> {
  return new Set(offersOf(prompt, "move", "place", "target").flatMap(({ pieces }) => pieces));
}

/** The pick that taps on the table answer, in a prompt that offers no assignment and no rival to it. */
export function mainPick(prompt: Prompt): OfferOf<"pick"> | undefined {
  if (offersOf(prompt, "move", "place", "target").length > 0) return undefined;
  const picks = offersOf(prompt, "pick");
  return picks.length === 1 ? picks[0] : picks.find(({ min }) => min > 0);
}

/** The picks that tell selected pieces to do something that has no place or target. */
export function drillsOf(prompt: Prompt): OfferOf<"pick">[] {
  return mainPick(prompt) ? [] : offersOf(prompt, "pick").filter(({ min }) => min === 0);
}

/** The offers under which any of some pieces may act on a target, or on any if none is named. */
export function aimsOf(prompt: Prompt, ids: readonly PieceId[], target?: Target) {
  return offersOf(prompt, "target").filter(
    ({ pieces, targets }) =>
      ids.some((id) => pieces.includes(id)) &&
      (!target || targets.some((other) => sameTarget(other, target))),
  );
}

export function assignmentOf(acts: readonly Act[], piece: PieceId): Assignment | undefined {
  return acts.filter(isAssignment).find(({ pieces }) => pieces.includes(piece));
}

/** A button is an order by itself: a default one gives way to any other act, and returns after it. */
export function unbuttoned(acts: Act[], prompt: Prompt): Act[] {
  const keys = offersOf(prompt, "buttons").map(({ key }) => key);
  const isButton = (act: Act) => act.act === "choose" && keys.includes(act.key);
  if (acts.length === 0) return prompt.default.some(isButton) ? prompt.default : acts;
  return acts.length > 1 && acts.some(isButton) ? acts.filter((act) => !isButton(act)) : acts;
}

/** Where an offer allows only so many journeys, the earliest give way. */
export function limited(acts: Act[], prompt: Prompt): Act[] {
  const surplus = offersOf(prompt, "move", "place").flatMap(({ offer, pieces, most }) => {
    const its = acts
      .filter(isJourney)
      .filter((act) => act.act === offer && act.pieces.some((id) => pieces.includes(id)));
    return its.slice(0, Math.max(its.length - (most ?? Infinity), 0));
  });
  return acts.filter((act) => !surplus.some((other) => other === act));
}

export function answerTo(acts: readonly Act[], key: string): Answering | undefined {
  return acts.find((act): act is Answering => "key" in act && act.key === key);
}

export function chosenFor(acts: readonly Act[], key: string): string | undefined {
  const answer = answerTo(acts, key);
  return answer?.act === "choose" ? answer.option : undefined;
}

export function pickedFor(acts: readonly Act[], key: string): PieceId[] {
  const answer = answerTo(acts, key);
  return answer?.act === "pick" ? answer.pieces : [];
}

export function unanswered(acts: readonly Act[], key: string): Act[] {
  return acts.filter((act) => !("key" in act && act.key === key));
}

export function answered(acts: readonly Act[], answer: Answering): Act[] {
  return [...unanswered(acts, answer.key), answer];
}

/** Answers a pick with these pieces, or with the latest of them if they are too many. */
export function picking(
  acts: readonly Act[],
  { key, max }: OfferOf<"pick">,
  ids: PieceId[],
): Act[] {
  return answered(acts, { act: "pick", key, pieces: ids.slice(Math.max(ids.length - max, 0)) });
}

/** Takes pieces out of a drill. A drill that is left with nobody is no part of the order. */
export function excused(
  acts: readonly Act[],
  offer: OfferOf<"pick">,
  ids: readonly PieceId[],
): Act[] {
  const rest = pickedFor(acts, offer.key).filter((id) => !ids.includes(id));
  return rest.length > 0 ? picking(acts, offer, rest) : unanswered(acts, offer.key);
}

/** Picks a piece or lets it go. */
export function toggled(acts: readonly Act[], offer: OfferOf<"pick">, piece: PieceId): Act[] {
  const picked = pickedFor(acts, offer.key);
  const pieces = picked.includes(piece) ? picked.filter((id) => id !== piece) : [...picked, piece];
  return picking(acts, offer, pieces);
}

/** Keeps the assignments of only some pieces. */
export function assignmentsOnlyFor(
  acts: readonly Act[],
  keeps: (piece: PieceId) => boolean,
): Act[] {
  return acts.flatMap((act): Act[] => {
    if (!isAssignment(act)) return [act];
    const pieces = act.pieces.filter(keeps);
    return pieces.length > 0 ? [{ ...act, pieces }] : [];
  });
}

/** As much of some acts as a prompt offers. */
export function offered(acts: readonly Act[], prompt: Prompt): Act[] {
  return acts.flatMap((act): Act[] => {
    if (act.act === "do") return offersOf(prompt, "actions").length > 0 ? [act] : [];
    // A piece that may move may also have a target that the other acts open.
    const kinds = act.act === "target" ? ["target", "move"] : [act.act];
    const offers = prompt.offers.filter((offer) =>
      "key" in act ? "key" in offer && offer.key === act.key : kinds.includes(offer.offer),
    );
    if (offers.length === 0 || !("pieces" in act)) return offers.length > 0 ? [act] : [];
    const listed = new Set(offers.flatMap((offer) => ("pieces" in offer ? offer.pieces : [])));
    const pieces = act.pieces.filter((id) => listed.has(id));
    return pieces.length > 0 || act.pieces.length === 0 ? [{ ...act, pieces }] : [];
  });
}

/** Gives pieces an assignment in place of any they had. They join others who have the very same. */
export function assigned(acts: readonly Act[], assignment: Assignment): Act[] {
  const named = new Set(assignment.pieces);
  const rest = assignmentsOnlyFor(acts, (piece) => !named.has(piece));
  const gist = (act: Assignment) =>
    JSON.stringify(act.act === "target" ? [act.target, act.option] : [goalOf(act), act.facing]);
  const twin = rest.filter(isAssignment).find((act) => gist(act) === gist(assignment));
  if (!twin) return [...rest, assignment];
  return rest.map((act) => (act === twin ? { ...twin, pieces: [...twin.pieces, ...named] } : act));
}

/** Aims pieces anew. Unless a special way is named, each keeps the one that it had. */
export function reaimed(acts: readonly Act[], aim: Aim): Act[] {
  let result = assigned(acts, aim);
  for (const act of aim.option ? [] : acts) {
    if (act.act !== "target" || !act.option) continue;
    const pieces = act.pieces.filter((id) => aim.pieces.includes(id));
    if (pieces.length > 0) result = assigned(result, { ...aim, pieces, option: act.option });
  }
  return result;
}
