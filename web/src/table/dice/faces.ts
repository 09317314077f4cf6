/** Real dice in words: what is to be thrown, and the faces that a player types. */

import type { CalledDice } from "../../protocol.ts";
import { capital, listed, spaced } from "../../ui/words.ts";
import { ownName } from "../words.ts";

function handful({ count, sides }: CalledDice): string {
  if (sides !== 6) return `${count === 1 ? "a " : count}d${sides}`;
  return count === 1 ? "a die" : `${count} dice`;
}

/** Such as "23 dice: 4 or more kills" or "a die (Red) and a die (Blue)". */
export function whatToThrow(dice: CalledDice[]): string {
  const [only] = dice;
  if (only && dice.length === 1) return handful(only) + (only.reading ? `: ${only.reading}` : "");
  const named = ({ name }: CalledDice) => (name ? ` (${capital(spaced(name))})` : "");
  return listed(dice.map((one) => handful(one) + named(one)));
}

/** A roll without the system that it is from, or the number that tells a rule's unnamed dice apart. */
export function rollName(roll: string): string {
  return ownName(spaced(roll.replace(/^.*\./, "").replace(/(?<=_dice)_\d+$/, "")));
}

export const diceIn = (dice: CalledDice[]) => dice.reduce((sum, { count }) => sum + count, 0);

/** The handful that the die with this place, from 0, is in. */
export function handfulAt(dice: CalledDice[], place: number): CalledDice | undefined {
  return dice.find((_, at) => place < diceIn(dice.slice(0, at + 1)));
}

/**
 * The faces in a text, or null if it holds anything else. Dice with one digit to a face need no
 * spaces, and a d10 or d100 may be read as it is marked, with 0 for its highest.
 */
export function readFaces(text: string, dice: CalledDice[]): number[] | null {
  const plain = text.normalize("NFKC");
  if (!/^[\d\s,.;+]*$/.test(plain) || /\d{16}/.test(dice.some(isLarge) ? plain : "")) return null;
  const faces = plain.match(dice.some(isLarge) ? /\d+/g : /\d/g) ?? [];
  return faces.map(Number).map((face, place) => {
    const sides = handfulAt(dice, place)?.sides ?? 0;
    return face === 0 && [10, 100].includes(sides) ? sides : face;
  });
}

const isLarge = ({ sides }: CalledDice) => sides > 9;
