/** People fight a platoon mission: one against the bot on a phone, and two against each other. */
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { ahead, INCH } from "../src/table/geometry.ts";
import { assertFits, browserTest, PHONE, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

const SUGGEST = '[data-prompt][aria-busy=false] ~ .order-buttons button:text-is("Suggest")';

/** Waits until the player is asked something, and gives its words; or null at the result. */
async function question(hands: Hands): Promise<string | null> {
  await hands.page.locator(`${SUGGEST}, .result`).first().waitFor();
  return hands.asked();
}

async function takeSuggestion(hands: Hands): Promise<void> {
  await hands.press("Suggest");
  await hands.confirm();
}

async function middleOf(locator: Locator) {
  await locator.scrollIntoViewIfNeeded();
  const box = (await locator.boundingBox()) ?? assert.fail("it is not shown");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Taps the ground a few inches in front of the Jump-Off Point that is offered first. */
async function comeOn(hands: Hands, witness: Witness, side: string): Promise<void> {
  const from = hands.orders.getByRole("button", { name: /Jump off \d/ }).first();
  const name = (await from.innerText()).match(/Jump off \d/)?.[0];
  await from.click();
  const point = (await witness.pieces(side)).find((it) => it.name === name) ?? assert.fail(name);
  const { size } = (await witness.replay()).info.backdrop;
  const inward = point.at.point.y < size.y / 2 ? 180 : 0;
  await hands.press("Whole table");
  await hands.tap(ahead(point.at.point, inward, 5 * INCH));
}

browserTest("a mission is played on a phone, from the roll to a result", async (rig) => {
  const short = { settings: settings({ nightfall: 8 }), seed: 3 };
  const witness = new Witness(rig, await rig.server.createGame("platoon", ["attacker"], short));
  const hands = await witness.sit(["attacker"], PHONE);
  await hands.press("Buy Machine gun (3)");
  await hands.sees("Buy Machine gun (3)", hands.page.getByLabel("This order"));
  await screenshot(hands.page, "platoon-support");
  let dragged = false;
  for (let words = await question(hands); words !== null; words = await question(hands)) {
    const two = hands.button("Spend the 2").first();
    if (dragged || !/Spend your Command Dice/.test(words) || !(await two.isVisible())) {
      await takeSuggestion(hands);
      continue;
    }
    await screenshot(hands.page, "platoon-dice");
    await assertFits(hands.page);
    const to = await middleOf(hands.orders.getByRole("button", { name: "Rifle team 2" }));
    const from = await middleOf(two);
    await hands.swipe([[from], [{ x: from.x + 20, y: from.y + 20 }], [to]]);

    await comeOn(hands, witness, "attacker");
    await hands.asked();
    await screenshot(hands.page, "platoon-deploying");
    await hands.confirm();
    assert((await witness.log()).some((it) => /Rifle team 2 and .* come on/.test(it)));
    dragged = true;
  }
  assert(dragged, "no 2 was thrown");
  assert.match((await witness.log()).join("\n"), /The mission is .* wins/s);
  await hands.sees(/ wins/, hands.page.locator(".result"));
});

async function ambush(hands: Hands, witness: Witness, side: string): Promise<boolean> {
  const standing = (await witness.pieces(side)).map(({ name }) => name);
  const offered = await hands.orders.locator("[data-piece]").allInnerTexts();
  const hidden = offered
    .map((it) => it.trim())
    .find((it) => /team/.test(it) && !standing.includes(it));
  if (!hidden) return false;
  await hands.orders.getByRole("button", { name: hidden }).click();
  await comeOn(hands, witness, side);
  await hands.confirm();
  return true;
}

/** Looks through the units on the table for one that can fire, and reads its odds. */
async function interruptWithFire(hands: Hands, witness: Witness, side: string): Promise<boolean> {
  for (const { name } of await witness.pieces(side)) {
    const unit = hands.orders.locator("[data-piece]").and(hands.button(name));
    if (!(await unit.isVisible())) continue;
    await unit.click();
    await hands.asked();
    const fire = hands.button("Fire");
    if ((await fire.isVisible()) && (await fire.isEnabled())) {
      await fire.click();
      await hands.orders.getByRole("group", { name: "Target" }).getByRole("button").first().click();
      await hands.sees(/\d%/, hands.orders);
      await screenshot(hands.page, "platoon-interrupt");
      await hands.confirm();
      return true;
    }
    await hands.page.keyboard.press("Escape");
  }
  return false;
}

browserTest("two people play an ambush and an interrupt", async (rig) => {
  const sides = ["attacker", "defender"];
  const rich = {
    settings: [...settings({ points_per_die: 1 }), { name: "theatre", value: "desert" }],
    seed: 2,
  };
  const witness = new Witness(rig, await rig.server.createGame("platoon-1", sides, rich));
  const players = await Promise.all(sides.map((side) => witness.sit([side])));
  const wanted = new Set(["Ambush", "Interrupt"]);
  for (let prompts = 0; wanted.size > 0; prompts++) {
    assert(prompts < 120, `there was no chance of ${[...wanted]}`);
    const asked = await Promise.all(players.map(({ page }) => page.locator(SUGGEST).isVisible()));
    const hands = players[asked.indexOf(true)];
    if (!hands) continue;
    if (!/Spend a CoC die\?/.test((await hands.asked()) ?? "")) {
      await takeSuggestion(hands);
      continue;
    }

    const side = sides[players.indexOf(hands)] ?? "";
    if (wanted.has("Interrupt") && (await interruptWithFire(hands, witness, side))) {
      wanted.delete("Interrupt");
    } else if (wanted.has("Ambush") && (await ambush(hands, witness, side))) {
      wanted.delete("Ambush");
    } else {
      await hands.confirm();
    }
  }
  const log = (await witness.log()).join("\n");
  assert.match(log, /springs an ambush/);
  assert.match(log, /(\w+ [\w -]+) interrupts\.\n.* fires on /);
  for (const hands of players) await hands.sees(/interrupts\./);
});
