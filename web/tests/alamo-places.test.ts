/** A newcomer at the Alamo, on a phone: its list of places, its hints, and Bowie's room. */
import assert from "node:assert/strict";
import type { Piece } from "../src/protocol.ts";
import { INCH } from "../src/table/geometry.ts";
import { browserTest, PHONE, type Rig, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

const SMALL_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

/** Long moves, and no shooting. */
const WALKOVER = {
  garrison: 24,
  tennesseans: 0,
  units_per_column: 1,
  texian_move_dice: 20,
  column_move_dice: 20,
  musket_range: 0,
  cannon_range: 0,
  bowie_needs: 1,
};

async function begin(rig: Rig, seats: string[], values = WALKOVER, seed = 1) {
  const game = await rig.server.createGame("alamo", seats, { settings: settings(values), seed });
  return new Witness(rig, game);
}

/** The entries of the list of places, without their distances. */
async function placesOffered(hands: Hands): Promise<string[]> {
  const entries = await hands.page.getByLabel("Send to").locator("optgroup option").allInnerTexts();
  return entries.map((entry) => entry.replace(/, [\d.]+″$/, ""));
}

async function send(hands: Hands, men: Piece[], place: string): Promise<void> {
  await hands.lasso(men);
  const list = hands.page.getByLabel("Send to");
  const label = await list.locator("option", { hasText: new RegExp(`^${place},`) }).innerText();
  await list.selectOption({ label });
  await hands.asked();
  await screenshot(hands.page, `places-${place}`);
  await hands.confirm();
}

browserTest("Texians who are sent to the Chapel by name end inside it", async (rig) => {
  const witness = await begin(rig, ["palisade"]);
  const hands = await witness.sit(["palisade"], SMALL_PHONE);
  await hands.confirmUntil(/Move/);
  await send(hands, await witness.pieces("palisade"), "Chapel");
  await hands.asked();
  const crockett = (await witness.pieces("palisade")).find(({ name }) => name === "Crockett");
  const { x = 0, y = 0 } = crockett?.at.point ?? {};
  assert(x > 45.5 * INCH && x < 50 * INCH && y > 30.5 * INCH && y < 35.5 * INCH, `${x}, ${y}`);
});

browserTest("a column is told its aim, and raises ladders at the North wall", async (rig) => {
  const witness = await begin(rig, ["cos"]);
  const hands = await witness.sit(["cos"], SMALL_PHONE);
  assert.match((await hands.asked()) ?? "", /You win by taking flags/);
  await hands.lasso(await witness.pieces("cos"));
  assert.deepEqual(await placesOffered(hands), [], "a column cannot deploy at any of them");
  await screenshot(hands.page, "places-deploy");
  await hands.confirmUntil(/Take the flags\. Tap a wall's top to raise ladders/);
  await send(hands, await witness.pieces("cos"), "North wall");
  await hands.asked();
  const log = (await witness.log()).join("\n");
  assert.match(log, /Cos (puts up|forces up|tries) a ladder to the ramparts \(North wall\)/);
});

browserTest("the choice of Bowie's room does not always open on the same one", async (rig) => {
  const opened = new Set<string>();
  for (const seed of [1, 2, 3]) {
    const witness = await begin(rig, ["gatehouse"], { ...WALKOVER, bowie_needs: 7 }, seed);
    const hands = await witness.sit(["gatehouse"], SMALL_PHONE);
    await hands.asked();
    opened.add(await hands.page.getByLabel("His room").inputValue());
    await screenshot(hands.page, "places-bowie");
    await hands.page.close();
  }
  assert(opened.size > 1);
});
