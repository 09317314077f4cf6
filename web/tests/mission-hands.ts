/** The steps of a mission, as players take them. */
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import type { Piece } from "../src/protocol.ts";
import { between, distance, least } from "../src/table/geometry.ts";
import type { Hands, Witness } from "./table-hands.ts";

export const BOTH = ["attacker", "defender"];

export function card(hands: Hands, side: string): Locator {
  return hands.page.getByRole("region", { name: side, exact: true });
}

export function notice(hands: Hands, title: RegExp): Locator {
  return hands.page.locator(".table-bulletin").getByRole("region", { name: title });
}

/** Does something that sends an order, and waits for the next prompt or the result. */
export async function ordering(hands: Hands, deed: () => Promise<void>): Promise<void> {
  await hands.asked();
  const prompt = await hands.page.locator("[data-prompt]").getAttribute("data-prompt");
  await deed();
  await hands.page.locator(`[data-prompt="${prompt}"]`).waitFor({ state: "detached" });
}

/** Presses buttons, of which the last sends an order. */
export function answer(hands: Hands, ...buttons: (string | RegExp)[]): Promise<void> {
  return ordering(hands, async () => {
    for (const name of buttons) await hands.press(name);
  });
}

export async function seatAsked(hands: Hands): Promise<number> {
  await hands.asked();
  return Number.parseInt(
    (await hands.page.locator("[data-prompt]").getAttribute("data-prompt")) ?? "",
    10,
  );
}

/** Takes what the umpire offers, for both sides, until a prompt has these words. */
export async function acceptUntil(hands: Hands, words: RegExp): Promise<void> {
  for (let prompts = 0; prompts < 30; prompts++) {
    if (words.test((await hands.asked()) ?? "")) return;
    await answer(hands, /^(Confirm|Play on this table|Pass)$/);
  }
  assert.fail(`nobody was asked ${words}`);
}

/** Drags the rearmost free marker at the enemy, side by side, until the patrol phase is over. */
export async function patrol(hands: Hands, witness: Witness, before = async () => {}) {
  for (let moves = 0; moves < 40; moves++) {
    if (!/one patrol marker/.test((await hands.asked()) ?? "")) return moves;
    const seat = await seatAsked(hands);
    const markers = (await witness.scene()).pieces.filter(({ symbol }) => symbol === "patrol");
    const enemies = markers.filter((marker) => marker.seat !== seat).map(({ at }) => at.point);
    const foe = ({ at }: Piece) => least(enemies, (point) => distance(point, at.point)) ?? at.point;
    const free = markers.filter((it) => it.seat === seat && !it.notes?.includes("Locked"));
    const marker = least(free, (it) => -distance(it.at.point, foe(it)));
    assert(marker);
    await hands.drag([marker.at.point, between(marker.at.point, foe(marker)), foe(marker)]);
    await hands.button("Confirm").waitFor();
    await hands.asked();
    await before();
    if (await hands.button("Confirm").isEnabled()) await answer(hands, "Confirm");
    else await answer(hands, "Undo", "Pass");
  }
  return assert.fail("the patrol phase never ends");
}
