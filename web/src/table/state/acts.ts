/** Reading prompts, and changing the acts of an order. */

import type { Act, Angle, Offer, PieceId, Place, Prompt, Target } from "../../protocol.ts";

export type OfferOf<K extends Offer["offer"]> = Extract<Offer, { offer: K }>;

/** An act that sends pieces somewhere, or aims them at something. */
export type Errand = Extract<Act, { act: "move" | "place" | "target" }>;
export type Journey = Extract<Act, { act: "move" | "place" }>;
export type Answering = Extract<Act, { key: string }>;

export function offersOf<K extends Offer["offer"]>(prompt: Prompt, ...kinds: K[]): OfferOf<K>[] {
  const wanted = (offer: Offer): offer is OfferOf<K> => kinds.some((kind) => kind === offer.offer);
  return prompt.offers.filter(wanted);
}

export function isErrand(act: Act): act is Errand {
  return !("key" in act);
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

/** The pieces that can be given an errand. */
export function commandable(prompt: Prompt): Set<PieceId> {
  return new Set(offersOf(prompt, "move", "place", "target").flatMap(({ pieces }) => pieces));
}

/** The pick that taps on the table answer: the first, in a prompt that offers no errand. */
export function mainPick(prompt: Prompt): OfferOf<"pick"> | undefined {
  const errands = offersOf(prompt, "move", "place", "target");
  return errands.length === 0 ? offersOf(prompt, "pick")[0] : undefined;
}

export function answerTo(acts: readonly Act[], key: string): Answering | undefined {
  return acts.find((act): act is Answering => "key" in act && act.key === key);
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

/** Picks a piece or lets it go. If too many are then picked, the earliest are let go. */
export function toggled(acts: readonly Act[], offer: OfferOf<"pick">, piece: PieceId): Act[] {
  const { key, max } = offer;
  const picked = pickedFor(acts, key);
  const pieces = picked.includes(piece) ? picked.filter((id) => id !== piece) : [...picked, piece];
  return answered(acts, {
    act: "pick",
    key,
    pieces: pieces.slice(Math.max(pieces.length - max, 0)),
  });
}

/** Keeps the errands of only some pieces. */
export function errandsOnlyFor(acts: readonly Act[], keeps: (piece: PieceId) => boolean): Act[] {
  return acts.flatMap((act): Act[] => {
    if (!isErrand(act)) return [act];
    const pieces = act.pieces.filter(keeps);
    return pieces.length > 0 ? [{ ...act, pieces }] : [];
  });
}

/** Gives pieces an errand in place of any they had. They join others who have the very same. */
export function assigned(acts: readonly Act[], errand: Errand): Act[] {
  const named = new Set(errand.pieces);
  const rest = errandsOnlyFor(acts, (piece) => !named.has(piece));
  const gist = (act: Errand) =>
    JSON.stringify(act.act === "target" ? [act.target, act.option] : [goalOf(act), act.facing]);
  const twin = rest.filter(isErrand).find((act) => gist(act) === gist(errand));
  if (!twin) return [...rest, errand];
  return rest.map((act) => (act === twin ? { ...twin, pieces: [...twin.pieces, ...named] } : act));
}
