/** Reading the actions that a game offers by name, and filling in their blanks. */

import type { Act, Action, Blank, Filling, Offer, PieceId, Point, Prompt } from "../../protocol.ts";

export type ActionsOffer = Extract<Offer, { offer: "actions" }>;

/** What fills each of an action's blanks, so far. */
export type Fillings = (Filling | undefined)[];

export function actionsIn(offers: readonly Offer[] = []): ActionsOffer | undefined {
  return offers.find((offer) => offer.offer === "actions");
}

export function isOpen({ barred }: Action): boolean {
  return barred === null;
}

export function piecesIn(fillings: Fillings): PieceId[] {
  return fillings.flatMap((it) => (it && "piece" in it ? it.piece : groupIn([it])));
}

export function groupIn(fillings: Fillings): PieceId[] {
  return fillings.flatMap((it) => (it && "pieces" in it ? it.pieces : []));
}

export function pointsIn(fillings: Fillings): Point[] {
  return fillings.flatMap((it) => (it && "point" in it ? it.point : []));
}

/** The piece that is tapped to come at an action: the one that does it, or else the one it is about. */
export function subjectOf({ piece, given }: Action): PieceId | undefined {
  return piece ?? piecesIn(given)[0];
}

/** The pieces that may begin an action: its subject, or any of a group that is yet to be chosen. */
export function actorsOf(action: Action): PieceId[] {
  const [subject, [first]] = [subjectOf(action), action.blanks];
  if (subject !== undefined) return [subject];
  return first?.blank === "pieces" ? first.pieces : [];
}

/** An action's blanks before the player has touched them. Only what has no choice is filled. */
export function begun({ blanks }: Action, group: readonly PieceId[] = []): Fillings {
  return blanks.map((blank, nth) => {
    if (blank.blank === "facing") return { facing: null };
    if (blank.blank === "number" && blank.min === blank.max) return { number: blank.min };
    if (blank.blank === "pieces" && nth === 0) {
      const pieces = group.filter((id) => blank.pieces.includes(id));
      return pieces.length > 0 ? { pieces } : undefined;
    }
    const [only, other] = blank.blank === "choice" ? blank.options : [];
    return only && !other ? { choice: only.key } : undefined;
  });
}

export function fits(blank: Blank, filling: Filling): boolean {
  if ("piece" in filling) return blank.blank === "piece" && blank.pieces.includes(filling.piece);
  return blank.blank in filling;
}

/** The acts that do an action, if all its blanks are filled. */
export function filled({ lead, key, given }: Action, fillings: Fillings): Act[] | undefined {
  const all = fillings.filter((it) => it !== undefined);
  if (all.length < fillings.length) return undefined;
  return [...lead, { act: "do", action: key, with: [...given, ...all] }];
}

/** What fills an action's blanks in some acts, if they do that action. */
export function fillingsOf(action: Action, acts: readonly Act[]): Fillings | undefined {
  const last = acts.at(-1);
  const fillings = last?.act === "do" ? last.with.slice(action.given.length) : [];
  const isSame = JSON.stringify(filled(action, fillings)) === JSON.stringify(acts);
  return isSame && fillings.length === action.blanks.length ? fillings : undefined;
}

/**
 * What a draft begins with. Where the rules name no usual answer, the default is only the first that
 * is legal, which nobody should confirm by mistake; but troops that must be set down start on the table,
 * and orders that might have been none at all are the rules' own suggestion.
 */
export function openingOf({ offers, kind, tray, default: usual }: Prompt): Act[] {
  const offer = actionsIn(offers);
  const isMeant = offer?.many && (offer.may_pass || tray.length > 0);
  return !offer || kind === "routine" || isMeant ? usual : [];
}
