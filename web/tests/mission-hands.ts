/** The steps of a mission, as players take them. */
import assert from "node:assert/strict";
import type { BrowserContextOptions, Locator } from "playwright-core";
import type { Rig } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

export const BOTH = ["attacker", "defender"];

/** What a player is told while a bot plays its phase. */
const OTHERS_PHASE = /It is the \w+'s phase/;

/** One of the numbers on a side's card. */
export function counter(hands: Hands, side: string, label: string): Locator {
  const card = hands.page.getByRole("region", { name: side, exact: true });
  return card.locator("dl > div").filter({ hasText: label }).locator("b");
}

export function notice(hands: Hands, title: RegExp): Locator {
  return hands.page.locator(".table-status-bar").getByRole("region", { name: title });
}

/** Does something that sends an order, and waits for the next prompt or the result. */
export async function ordering(hands: Hands, action: () => Promise<unknown>): Promise<void> {
  await hands.asked();
  const prompt = await hands.page.locator("[data-prompt]").getAttribute("data-prompt");
  await action();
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
    const text = (await hands.asked()) ?? "";
    if (words.test(text)) return;
    if (OTHERS_PHASE.test(text))
      await hands.orders.getByText(OTHERS_PHASE).waitFor({ state: "detached" });
    else await answer(hands, /^(Confirm|Play on this table|Pass)$/);
  }
  assert.fail(`nobody was asked ${words}`);
}

/** Takes the bot's suggestion for every move that is left of the patrol phase. */
export async function patrol(hands: Hands): Promise<void> {
  for (let moves = 0; moves < 60; moves++) {
    if (!/one patrol marker/.test((await hands.asked()) ?? "")) return;
    await hands.press("Suggest");
    await hands.asked();
    await answer(hands, /^(Confirm|Pass)$/);
  }
  assert.fail("the patrol phase never ends");
}

/** A mission that is set up, with one Jump-Off Point a side. `player` has the first phase. */
export async function battleBegun(rig: Rig, device: BrowserContextOptions) {
  const brief = { settings: settings({ jump_off_points: 1 }) };
  const witness = new Witness(rig, await rig.server.createGame("mission-1", BOTH, brief));
  const both = await witness.sit(BOTH, device);
  await acceptUntil(both, /Your phase/);
  const seat = await seatAsked(both);
  await both.page.close();
  return { witness, player: BOTH[seat] ?? "", opponent: BOTH[1 - seat] ?? "" };
}
