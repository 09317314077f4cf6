/** A mission's map in the players' hands: their own terrain, and counters for play at a distance. */
import assert from "node:assert/strict";
import type { Point } from "../src/protocol.ts";
import { contains, distance, INCH } from "../src/table/geometry.ts";
import { browserTest, eventually, PHONE, screenshot } from "./harness.ts";
import { answer, battleBegun, ordering } from "./mission-hands.ts";
import { type Hands, Witness } from "./table-hands.ts";

function at(east: number, south: number): Point {
  return { x: east * INCH, y: south * INCH };
}

/** What has been laid on a place, from the bottom up, but for the ground itself. */
async function laidOn(witness: Witness, point: Point): Promise<string[]> {
  const shapes = (await witness.scene()).terrain.filter(({ outline }) => contains(outline, point));
  return shapes.map(({ surface }) => surface).filter((surface) => surface !== "grass");
}

browserTest("a player draws his own table, and the bot plays on it", async (rig) => {
  const witness = new Witness(rig, await rig.server.createGame("mission-1", ["attacker"]));
  const hands = await witness.sit(["attacker"], PHONE);
  await answer(hands, /^Clear it/);
  assert.equal((await witness.scene()).terrain.filter((it) => it.surface !== "grass").length, 0);

  await hands.press("Building");
  await ordering(hands, () => hands.drag([at(10, 10), at(15, 14), at(20, 18)]));
  await hands.press("Hedge");
  for (const bend of [at(30, 30), at(45, 30), at(45, 40)]) await hands.tap(bend);
  await answer(hands, "Finish");
  await hands.press("Wood");
  await ordering(hands, () => hands.drag([at(50, 10), at(66, 12), at(64, 24), at(52, 22)]));
  const places = [at(19, 11), at(38, 30), at(58, 17), at(25, 25)];
  const laid = () => Promise.all(places.map((place) => laidOn(witness, place)));
  assert.deepEqual(await laid(), [["building"], ["hedge"], ["trees"], []]);
  await screenshot(hands.page, "mission-drawing");

  await hands.press("Rub out");
  await ordering(hands, () => hands.tap(at(58, 17)));
  await answer(hands, "Play on this table");
  await hands.sees(/Set out your patrol markers/, hands.orders);
  assert.deepEqual(await laid(), [["building"], ["hedge"], [], []]);
});

/** Tabs on to a button, and presses it. */
async function keyTo(hands: Hands, name: string | RegExp): Promise<void> {
  const button = hands.button(name);
  for (let tabs = 0; !(await button.evaluate((it) => it === document.activeElement)); tabs++) {
    assert(tabs < 60, `Tab never reaches ${name}`);
    await hands.page.keyboard.press("Tab");
  }
  await hands.page.keyboard.press("Enter");
}

async function name(hands: Hands, words: string): Promise<void> {
  await ordering(hands, async () => {
    await hands.page.getByLabel("Name a new counter").fill(words);
    await hands.page.keyboard.press("Enter");
  });
}

async function placeOf(witness: Witness, name: string): Promise<Point | undefined> {
  return (await witness.scene()).pieces.find((piece) => piece.name === name)?.at.point;
}

browserTest("two phones deploy and move named counters, by finger and by keyboard", async (rig) => {
  const { witness, player, opponent } = await battleBegun(rig, PHONE);
  const [near, far] = [await witness.sit([player], PHONE), await witness.sit([opponent], PHONE)];
  const [home, away] = await Promise.all(
    [player, opponent].map(async (side) => (await witness.pieces(side))[0]?.at.point),
  );
  assert(home && away);
  const forward = (from: Point, inches: number) => ({
    x: from.x,
    y: from.y + Math.sign(24 * INCH - from.y) * inches * INCH,
  });

  await answer(near, "Captures and more", /^Play with counters/);
  await name(near, "1st <Section>");
  await near.tap(forward(home, 20));
  await near.sees(/deploy within 6"/, near.orders);
  await near.tap(forward(home, 4));
  await answer(near, "Confirm");
  const deployed = (await placeOf(witness, "1st <Section>")) ?? assert.fail("it is not deployed");
  assert(distance(deployed, forward(home, 4)) < INCH / 2);

  await near.drag([deployed, forward(deployed, 5), forward(deployed, 10)]);
  await near.sees(/^1st <Section> would move (9\.[5-9]|10(\.[0-5])?)"/, near.orders);
  await screenshot(near.page, "mission-counters");
  await answer(near, "Confirm");
  const moved = (await placeOf(witness, "1st <Section>")) ?? deployed;
  assert(distance(moved, forward(deployed, 10)) < INCH / 2);

  // It is not his phase, but he may still deploy, as for an ambush, and report a setback.
  await name(far, "Sniper");
  await ordering(far, async () => {
    await keyTo(far, "Sniper");
    const lair = forward(away, 3);
    for (const [axis, mils] of Object.entries({ east: lair.x, south: lair.y })) {
      await far.page.getByLabel(`Inches ${axis}`).fill(String(mils / INCH));
      await far.page.keyboard.press("Enter");
    }
    await keyTo(far, "Confirm");
  });
  assert.deepEqual(await placeOf(witness, "Sniper"), forward(away, 3));
  await ordering(far, async () => {
    await keyTo(far, "Defender setback");
    await keyTo(far, "Team wiped out");
  });
  await near.tab("Log");
  await near.sees(/deploys Sniper/, near.page.getByRole("log"));
  await near.sees(/Team wiped out: the Defender's/, near.page.getByRole("log"));

  await near.tab("Orders");
  await near.press("1st <Section>");
  await answer(near, "Take off the table", "Confirm");
  await eventually(async () => assert.equal(await placeOf(witness, "1st <Section>"), undefined));
});
