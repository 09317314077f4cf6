/** Taps that could be taken in two ways, and are taken as they were meant. */
import assert from "node:assert/strict";
import type { Point } from "../src/protocol.ts";
import { ahead, distance, INCH, least, middle } from "../src/table/geometry.ts";
import { browserTest, eventually, type Rig, SHORT_PHONE, screenshot } from "./harness.ts";
import { acceptUntil, answer, BOTH } from "./mission-hands.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";
import { RED_FIRST, REGIMENTS } from "./tma6-armies.ts";

const at = (x: number, y: number): Point => ({ x: x * INCH, y: y * INCH });
const assignments = ({ page }: Hands) => page.getByRole("list", { name: "This order" });

async function begin(rig: Rig, scenario: string, people: string[], more: object) {
  const witness = new Witness(rig, await rig.server.createGame(scenario, people, more));
  return { witness, hands: await witness.sit(people, SHORT_PHONE) };
}

browserTest("the 18-pounder keeps its big shot when it is aimed anew", async (rig) => {
  const far = { garrison: 60, cannon_range: 60, cannon_arc: 360, musket_range: 60, bowie_needs: 1 };
  const { hands } = await begin(rig, "alamo", ["west_wall"], { settings: settings(far) });
  await hands.confirmUntil(/targets/);
  const aim = async (index: number) => {
    await hands.page.getByLabel("Aim at").selectOption({ index });
    await hands.still();
  };
  const tick = hands.page.getByLabel(/^The 18-pounder: a big shot/);
  await hands.press("The 18-pounder");
  await aim(1);
  await tick.check();
  await aim(2);
  await hands.sees(/18-pounder.* 10\.5 on average/, hands.orders);
  assert(await tick.isChecked());

  await hands.press(/^All/);
  await aim(1);
  await hands.sees(/18-pounder.* 10\.5 on average/, hands.orders);
  await tick.uncheck();
  await hands.sees(/18-pounder.* 7\.0 on average/, hands.orders);
  await tick.check();
  await hands.sees(/18-pounder.* 10\.5 on average/, hands.orders);
});

browserTest("men who have just been chosen are sent to where friends stand", async (rig) => {
  const small = settings({ garrison: 40, tennesseans: 4, units_per_column: 3, bowie_needs: 7 });
  const { hands, witness } = await begin(rig, "alamo", ["cos"], { settings: small });
  await hands.confirmUntil(/Move/);
  // No tag can cover the southernmost man.
  const men = (await witness.pieces("cos")).filter(({ unit }) => unit !== null);
  const friend = least(men, ({ at }) => -at.point.y) ?? assert.fail("the column has no men");
  const mover = friend.unit === 1 ? 2 : 1;
  const held = hands.page.locator("[data-selected]");
  const holds = (unit: number | null) => hands.sees(`of unit ${unit}`, held.locator(".."));

  await hands.press(new RegExp(`^C${mover}`));
  await hands.tap(friend.at.point);
  await hands.asked();
  assert.match(await held.innerText(), new RegExp(`of unit ${mover}`));
  await hands.sees(`of unit ${mover}`, assignments(hands));
  await screenshot(hands.page, "meant-friends");
  await hands.press("Select those instead");
  await holds(friend.unit);
  assert.equal(await assignments(hands).count(), 0);

  await hands.press(new RegExp(`^C${mover}`));
  await hands.tap(ahead(friend.at.point, 135, 5 * INCH));
  await hands.tap(friend.at.point);
  await holds(friend.unit);
  await hands.press(/^Send .* here instead/);
  await holds(mover);
  await hands.confirm();
  await hands.asked();
  const moved = (await witness.pieces("cos")).filter(({ unit }) => unit === mover);
  assert(distance(middle(moved.map(({ at }) => at.point)), friend.at.point) < 2 * INCH);
});

browserTest("a line moves without the general who has been told to join a unit", async (rig) => {
  const scenario = REGIMENTS.replace("[30, 28]", "[20, 28]");
  const more = {
    ...RED_FIRST,
    edits: { scenario },
    settings: settings({ stand_tenths: 10, line_move: 6 }),
  };
  const { hands, witness } = await begin(rig, "tma6-musket", ["red", "blue"], more);
  await hands.drag([at(20, 28), at(22, 27), at(24, 25)]);
  await hands.sees(/General joins Red Foot 3/, hands.orders);
  await hands.tap(at(17, 25));
  await hands.press("Whole line");
  await hands.tap(at(17, 20));
  await hands.sees(/^\d (units|pieces)/, assignments(hands));
  await answer(hands, "Confirm");
  const general = (await witness.pieces("red")).find(({ name }) => name === "General");
  assert(general?.notes?.includes("With Foot 3"));
  assert(general && general.at.point.y < 23 * INCH);
});

browserTest("a tap on a lit target just ahead of the caster casts his spell", async (rig) => {
  const { hands, witness } = await begin(rig, "tma6-fantasy", ["red"], RED_FIRST);
  const guards = (await witness.pieces("red")).find(({ name }) => name === "Guards");
  await hands.press("Priest");
  await hands.page.getByRole("group", { name: "Actions" }).getByRole("button").first().tap();
  await hands.tap(guards?.at.point ?? assert.fail("there are no Guards"));
  await hands.still();
  await screenshot(hands.page, "meant-spell");
  assert.deepEqual(await hands.page.locator("[data-selected]").allInnerTexts(), ["Priest"]);
  await hands.sees(/→ guards/i, assignments(hands));
});

browserTest("a suggestion to pass says so, and is confirmed like any other", async (rig) => {
  // With this seed, a last free marker comes to have nothing to gain.
  const { hands, witness } = await begin(rig, "mission-1", BOTH, { seed: 2 });
  await acceptUntil(hands, /one patrol marker/);
  for (let moves = 0; ; moves++) {
    assert(moves < 60 && /patrol marker/.test((await hands.asked()) ?? ""), "no bot ever passes");
    await hands.press("Suggest");
    await eventually(async () => assert(await hands.button("Undo").isEnabled()));
    await hands.asked();
    assert(await hands.button("Confirm").isVisible());
    if (await hands.page.getByText("Suggested: Pass.").isVisible()) break;
    await answer(hands, "Confirm");
  }
  await screenshot(hands.page, "meant-pass");
  await answer(hands, "Confirm");
  assert((await witness.log()).some((line) => /passes/.test(line)));
});

browserTest("a gun's facing outlasts a move, and a standing order a suggestion", async (rig) => {
  const small = settings({ garrison: 60, bowie_needs: 1 });
  const { hands } = await begin(rig, "alamo", ["west_wall"], { settings: small });
  await hands.press("The 18-pounder");
  await hands.press("Turn left");
  await hands.sees(/facing/, assignments(hands));
  const [facing] = (await assignments(hands).innerText()).match(/facing \d+/) ?? [];
  await hands.page.getByLabel("Send to").selectOption({ index: 3 });
  await hands.asked();
  assert.match(await assignments(hands).innerText(), new RegExp(`${facing}°`));

  await hands.page.getByText("Standing orders and more").click();
  await hands.page.getByLabel("Take losses from").selectOption("ask");
  await hands.press("Suggest");
  await hands.still();
  assert.equal(await hands.page.getByLabel("Take losses from").inputValue(), "ask");
});

browserTest("the dice that were kept last turn are offered again", async (rig) => {
  const small = settings({ garrison: 40, units_per_column: 2, bowie_needs: 1 });
  const { hands } = await begin(rig, "alamo", ["north_wall"], { settings: small });
  const kept = hands.page.getByRole("group", { name: "Dice kept" });
  await hands.confirmUntil(/How many do you keep/);
  await hands.press("4");
  await hands.confirm();
  await hands.confirmUntil(/How many do you keep/);
  assert.equal(await kept.getByRole("button", { pressed: true }).innerText(), "4");
});
