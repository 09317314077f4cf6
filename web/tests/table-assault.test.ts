/** One person leads an assault by pointer, from the set-up to the result. */
import assert from "node:assert/strict";
import type { Piece, Point } from "../src/protocol.ts";
import { between, distance, least, middle } from "../src/table/geometry.ts";
import { browserTest, eventually, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

const COLUMNS = ["cos", "duque", "romero", "morales"];

/** A small garrison that cannot shoot, and doors that give at once, so that no luck is needed. */
const WALKOVER = settings({
  garrison: 24,
  tennesseans: 0,
  units_per_column: 4,
  unit_men: 15,
  column_move_dice: 4,
  texian_move_dice: 0,
  cannon_range: 0,
  musket_range: 12,
  texian_needs: 7,
  crockett_needs: 7,
  infantry_breach: 1,
  regulars_per_die: 5,
});

const centreOf = (pieces: Piece[]) => middle(pieces.map(({ at }) => at.point));

/** Lets the orders stand, turn after turn, until the log has these words. */
async function marchUntil(hands: Hands, witness: Witness, words: RegExp): Promise<void> {
  for (let prompts = 0; prompts < 20; prompts++) {
    await hands.asked();
    if ((await witness.log()).some((line) => words.test(line))) return;
    await hands.confirm();
  }
  assert.fail(`the log never said ${words}`);
}

async function advance(hands: Hands, witness: Witness, goal: Point): Promise<void> {
  const column = await witness.pieces("cos");
  hands.taps = 0;
  await hands.lasso(column);
  assert.equal(await hands.selected(), column.length);
  await hands.tap(goal);
  await hands.asked();
  await screenshot(hands.page, "assault-order");
  await hands.confirm();
  assert.match((await hands.asked()) ?? "", /Move/);
  await hands.sees("2", hands.track.locator(".track-turn"));
  assert(hands.taps <= 5, `a turn took ${hands.taps} taps`);
  const gap = async () => distance(centreOf(await witness.pieces("cos")), goal);
  const first = await gap();
  assert(first < distance(centreOf(column), goal) - 2000);

  hands.taps = 0;
  await hands.confirm();
  assert.equal(hands.taps, 1);
  await hands.asked();
  assert((await gap()) < first - 1000, "the order stands into the next turn");
}

async function changeOfMind(hands: Hands, witness: Witness): Promise<void> {
  const assignments = hands.page.getByRole("list", { name: "This order" });
  const [standing, column] = [await assignments.innerText(), await witness.pieces("cos")];
  // No tag can cover the southernmost man.
  const inUnits = column.filter(({ unit }) => unit !== null);
  const man = least(inUnits, ({ at }) => -at.point.y);
  assert(man);
  await hands.tap(man.at.point);
  assert.equal(await hands.selected(), column.filter(({ unit }) => unit === man.unit).length);
  await hands.tap(man.at.point);
  assert.equal(await hands.selected(), 1);
  await hands.drag([man.at.point, { x: 5000, y: 9000 }, { x: 5000, y: 12000 }]);
  await hands.sees(man.name, assignments);
  await hands.press("Undo");
  await eventually(async () => assert.equal(await assignments.innerText(), standing));
  await hands.press("Select nobody");

  await hands.press("Confirm");
  await hands.press("Take back the order of Cos");
  await hands.page.getByRole("button", { name: "Cos", pressed: true }).waitFor();
  await eventually(async () => assert.equal(await assignments.innerText(), standing));
}

/** Halts the column, so that it may fire, and aims it at the nearest defender. */
async function fire(hands: Hands, witness: Witness): Promise<void> {
  await hands.page.getByText("Standing orders and more").click();
  await hands.page.getByLabel(/routine questions/).click();
  await hands.press(/^All/);
  await hands.press("Hold");
  await hands.confirm();
  await hands.confirmUntil(/targets/);
  const [from, cos] = [centreOf(await witness.pieces("cos")), await witness.seat("cos")];
  const defenders = (await witness.scene()).pieces.filter(
    ({ seat, symbol, at }) => seat < cos && symbol !== "gun" && at.level === "top",
  );
  const furthest = least(defenders, ({ at }) => -distance(at.point, from));
  const nearest = least(defenders, ({ at }) => distance(at.point, from));
  assert(furthest && nearest);
  await hands.press(/^All/);
  await hands.tap(furthest.at.point);
  await hands.sees(/muskets reach 12/, hands.page.getByRole("alert"));
  await hands.tap(nearest.at.point);
  await hands.asked();
  await hands.sees(/on average.*%/, hands.page.getByRole("list", { name: "Odds" }));
  await screenshot(hands.page, "assault-fire");
  await hands.confirm();
  await hands.asked();
  const throws = (await witness.replay()).frames.flatMap(({ events }) => events);
  const volley = throws.find(({ dice }) => dice?.roll === "musket" && dice.seat === cos);
  assert(volley?.dice, "the column fired");
  await hands.press("Every throw");
  const line = hands.page.getByRole("log").getByRole("listitem").filter({ hasText: volley.text });
  await line.getByLabel(`Dice: ${volley.dice.faces.join(", ")}`).waitFor();
  await hands.page.getByText("Standing orders and more").click();
  await hands.page.getByLabel(/routine questions/).click();
}

async function handOver(hands: Hands, names: string[]): Promise<void> {
  await hands.tab("Master");
  for (const name of names) {
    const seat = hands.page.getByRole("tabpanel").getByRole("listitem", { name });
    await seat.getByText(name, { exact: true }).click();
    await seat.getByRole("combobox").selectOption({ index: 1 });
    await seat.getByRole("button", { name: "Hand over" }).click();
    await hands.sees("bot", seat.locator("summary"));
  }
  await hands.tab("Log");
}

browserTest("a column is led by pointer from the set-up to a result", async (rig) => {
  const game = await rig.server.createGame("alamo", COLUMNS, { settings: WALKOVER });
  const witness = new Witness(rig, game);
  const hands = await witness.sit([...COLUMNS, "master"]);
  await hands.confirmUntil(/Move/);

  const flag = await witness.feature(/north battery's flag/);
  await advance(hands, witness, { x: flag.from.x - 4000, y: 2000 });
  await changeOfMind(hands, witness);
  await hands.confirm();
  await hands.confirm();
  await fire(hands, witness);

  await hands.press(/^All/);
  await hands.tap({ x: flag.from.x + 800, y: flag.from.y - 1200 });
  await hands.sees(/battery's flag/, hands.page.getByRole("list", { name: "This order" }));
  await hands.tap({ x: flag.from.x - 5000, y: flag.from.y - 1500 });
  await marchUntil(hands, witness, /^Cos .*ladder/);
  assert((await witness.scene()).features.some(({ look }) => look === "ladder"));

  const door = await witness.feature(/door.*north-west house/);
  await hands.asked();
  await hands.press(/^All/);
  await hands.tap(between(door.from, door.to));
  await hands.sees(/north-west house/, hands.page.getByRole("list", { name: "This order" }));
  await marchUntil(hands, witness, /^Cos breaches .*north-west house/);
  await screenshot(hands.page, "assault-breach");

  await handOver(hands, ["Duque", "Romero", "Morales"]);
  while ((await hands.asked()) !== null) {
    await hands.press("Suggest");
    await hands.confirm();
  }
  const { outcome } = await witness.replay();
  assert(outcome);
  await hands.sees(outcome.text, hands.page.getByRole("log"));
  await screenshot(hands.page, "assault-result");
});
