/** The mission umpire at a real table: one phone is passed between the players. */
import assert from "node:assert/strict";
import { distance, INCH } from "../src/table/geometry.ts";
import { assertFits, browserTest, eventually, PHONE, screenshot } from "./harness.ts";
import { answer, BOTH, counter, notice, patrol, seatAsked } from "./mission-hands.ts";
import { type Hands, Witness } from "./table-hands.ts";

/** Its die picks the sixth mission, and nobody throws three 6s before the Countdown has run out. */
const SEED = 5;

const SIDES = ["Attacker", "Defender"];

/** The chance of so many 6s or more, found by counting every throw. */
function chanceOfSixes(needed: number, dice: number): string {
  const sixes = (roll: number) => roll.toString(6).replace(/[^5]/g, "").length;
  const throws = Array.from({ length: 6 ** dice }, (_, roll) => sixes(roll));
  return `${((100 * throws.filter((it) => it >= needed).length) / throws.length).toFixed(1)}%`;
}

async function lastThrow(witness: Witness, roll: string) {
  const events = (await witness.replay()).frames.flatMap(({ events }) => events);
  const thrown = events.filter(({ dice }) => dice?.roll === roll).at(-1)?.dice;
  return thrown ?? assert.fail(`nobody has thrown ${roll}`);
}

async function placeObjective(hands: Hands, witness: Witness): Promise<void> {
  const objective = async () => (await witness.pieces("defender"))[0] ?? assert.fail("no piece");
  const { x, y } = (await objective()).at.point;
  const wanted = { x: x + 12 * INCH, y };
  await hands.tap(wanted);
  await answer(hands, "Confirm");
  assert(distance((await objective()).at.point, wanted) < INCH / 2);
}

/** Drags an end marker at the enemy, further than it may go. */
async function overreach(hands: Hands, witness: Witness): Promise<void> {
  const side = BOTH[await seatAsked(hands)] ?? "";
  const markers = async () => (await witness.pieces(side)).filter((it) => it.symbol === "patrol");
  const [first, second] = (await markers()).map(({ at }) => at.point);
  assert(first && second);
  const onward = { x: first.x + 2 * (second.x - first.x), y: first.y + 2 * (second.y - first.y) };
  await hands.drag([first, second, onward]);
  await hands.sees("12″ of 12″", hands.orders);
  await screenshot(hands.page, "mission-patrol");
  await answer(hands, "Confirm");
  const moved = (await markers())[0]?.at.point ?? first;
  assert.equal(Math.round(distance(first, moved) / INCH), 12);
}

async function placeJumpOffPoints(hands: Hands, witness: Witness): Promise<void> {
  const enemy = BOTH[1 - (await seatAsked(hands))] ?? "";
  const marker = (await witness.pieces(enemy)).find(({ symbol }) => symbol === "patrol");
  await hands.tap(marker?.at.point ?? assert.fail("the enemy has no marker"));
  await hands.sees("not in the wedge", hands.orders);
  assert(await hands.button("Confirm").isDisabled());
  await hands.press("Undo");
  for (let points = 0; points < 6; points++) await answer(hands, "Confirm");
  await hands.asked();
  const { pieces } = await witness.scene();
  assert.equal(pieces.filter(({ symbol }) => symbol === "jump_off").length, 6);
}

/** A senior leader who routs costs 2 on a throw of up to 4, and otherwise 3. */
async function reportSetback(hands: Hands, witness: Witness): Promise<number> {
  const morale = counter(hands, "Defender", "Force Morale");
  const [before, taps] = [Number(await morale.innerText()), hands.taps];
  await hands.press("Defender setback");
  await screenshot(hands.page, "mission-setback");
  await answer(hands, "Senior leader routs");
  assert.equal(hands.taps - taps, 2);
  const [face = 0] = (await lastThrow(witness, "setback")).faces;
  const after = before - (face <= 4 ? 2 : 3);
  await eventually(async () => assert.equal(await morale.innerText(), String(after)));
  return after;
}

/** Checks the chance that is shown before the dice, and plays the phase. */
async function playPhase(hands: Hands, title: RegExp, sixes: number): Promise<void> {
  const side = SIDES[await seatAsked(hands)] ?? "";
  const dice = Number(await counter(hands, side, "Command Dice").innerText());
  const chance = notice(hands, title).locator("b").first();
  await eventually(async () => assert.equal(await chance.innerText(), chanceOfSixes(sixes, dice)));
  await answer(hands, "Throw the Command Dice");
  while (!/may end the game/.test((await hands.asked()) ?? "may end the game")) {
    await answer(hands, /^(End the phase.*|Test)$/);
  }
}

browserTest("one phone takes a mission from the roll to Sudden Death", async (rig) => {
  const witness = new Witness(rig, await rig.server.createGame("mission", BOTH, { seed: SEED }));
  const hands = await witness.sit(BOTH, PHONE);
  assert.deepEqual((await lastThrow(witness, "which_mission")).faces, [6]);
  await notice(hands, /Attack on an Objective/).waitFor();

  await placeObjective(hands, witness);
  await answer(hands, "Play on this table");
  await answer(hands, "Confirm");
  await answer(hands, "Confirm");
  await overreach(hands, witness);
  await patrol(hands);
  assert.match((await witness.log()).join(" "), /where it locks.*the patrol phase is over/);
  await placeJumpOffPoints(hands, witness);

  const { faces, seat } = await lastThrow(witness, "command_dice");
  const dice = notice(hands, new RegExp(`${SIDES[seat]}'s Command Dice`));
  await dice.getByLabel(`Dice: ${[...faces].sort().join(", ")}`).waitFor();
  await reportSetback(hands, witness);
  const length = await reportSetback(hands, witness);
  await hands.button("Captures and more").first().tap();
  await answer(hands, /^Attacker captures the objective/);
  await notice(hands, /Ticking Clock/).waitFor();
  await hands.press(`Start the Final Countdown ${length} phases`);
  await notice(hands, /^Final Countdown, from the next phase/).waitFor();
  await answer(hands, /^End the phase/);

  for (let left = length; left > 0; left--) {
    await playPhase(hands, new RegExp(`^Final Countdown: ${left} phase`), 3);
  }
  await hands.sees("Sudden Death", hands.track);
  await screenshot(hands.page, "mission-sudden-death");
  await assertFits(hands.page);
  while ((await hands.asked()) !== null) await playPhase(hands, /^Sudden Death/, 2);

  const last = await lastThrow(witness, "command_dice");
  assert(last.faces.filter((face) => face === 6).length >= 2);
  await hands.sees("Attacker", hands.page.getByRole("list", { name: "Winners" }));
  assert.deepEqual((await witness.replay()).outcome?.points, [3, 0]);
  await screenshot(hands.page, "mission-result");
});
