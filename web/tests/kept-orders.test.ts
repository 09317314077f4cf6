/** Orders and forms that have been begun: what they outlast, and what they never stray into. */
import assert from "node:assert/strict";
import type { Point } from "../src/protocol.ts";
import { distance, INCH } from "../src/table/geometry.ts";
import { browserTest, eventually, type Rig, SHORT_PHONE, screenshot } from "./harness.ts";
import { answer, battleBegun, ordering } from "./mission-hands.ts";
import { Hands, settings, Witness } from "./table-hands.ts";

const SMALL = settings({ garrison: 40, tennesseans: 4, units_per_column: 2, bowie_needs: 7 });

const nameField = ({ page }: Hands) => page.getByLabel("Name a new counter");
const assignments = ({ page }: Hands) => page.getByRole("list", { name: "This order" });

/** Two phones in a battle with counters. It is the first's phase, and the second has some waiting. */
async function withCounters(rig: Rig, names: string[]) {
  const { witness, player, opponent } = await battleBegun(rig, SHORT_PHONE);
  const active = await witness.sit([player], SHORT_PHONE);
  const waiting = await witness.sit([opponent], SHORT_PHONE);
  await answer(active, "Captures and more", /^Play with counters/);
  for (const name of names) {
    await nameField(waiting).fill(name);
    await answer(waiting, "Confirm");
  }
  const home = (await witness.pieces(opponent))[0]?.at.point ?? assert.fail("no Jump-Off Point");
  const forward = (inches: number): Point => ({
    x: home.x,
    y: home.y + Math.sign(24 * INCH - home.y) * inches * INCH,
  });
  const placeOf = async (name: string) =>
    (await witness.scene()).pieces.find((piece) => piece.name === name)?.at.point;
  return { active, waiting, forward, placeOf };
}

browserTest(
  "a placing and a half-typed name outlast a phase, a setback and a reload",
  async (rig) => {
    const { active, waiting, forward, placeOf } = await withCounters(rig, ["Bren"]);
    await waiting.press("Bren");
    await waiting.tap(forward(4));
    await nameField(waiting).fill("Snip");
    const isKept = async () => {
      await waiting.asked();
      assert.equal(await nameField(waiting).inputValue(), "Snip");
      assert.match(await assignments(waiting).innerText(), /Bren/);
    };

    await ordering(waiting, () => answer(active, /^End the phase/));
    await isKept();
    assert.equal(await waiting.selected(), 1);
    await answer(waiting, "Defender setback", "Team wiped out");
    await isKept();
    await waiting.press("Captures and more");
    await answer(waiting, "Withdraw");
    await answer(waiting, "Fight on");
    await isKept();
    await waiting.page.reload();
    await isKept();
    await screenshot(waiting.page, "kept-counters");
    await active.asked();
    assert.equal(await nameField(active).inputValue(), "");

    await answer(waiting, "Confirm");
    assert(distance((await placeOf("Bren")) ?? forward(9), forward(4)) < INCH / 2);
    await waiting.page.reload();
    await waiting.asked();
    assert.equal(await nameField(waiting).inputValue(), "");
    assert.equal(await assignments(waiting).count(), 0);
  },
);

browserTest("a refused deployment is corrected by the next tap", async (rig) => {
  const { waiting, forward, placeOf } = await withCounters(rig, ["Bren", "Mortar", "Sniper"]);
  await waiting.press("Bren");
  await waiting.tap(forward(20));
  await waiting.sees(/deploy within 6"/, waiting.orders);
  await waiting.tap(forward(5));
  await waiting.page.getByRole("button", { name: "Mortar", pressed: true }).waitFor();

  // On a phone, the first counter hides most of the ground that is open to the next.
  await waiting.tap(forward(5));
  await waiting.page.getByRole("button", { name: "Sniper", pressed: true }).waitFor();
  await answer(waiting, "Confirm");
  assert(distance((await placeOf("Bren")) ?? forward(9), forward(5)) < INCH / 2);
  assert(distance((await placeOf("Mortar")) ?? forward(20), forward(5)) < 3 * INCH);
  assert.equal(await placeOf("Sniper"), undefined);
});

browserTest(
  "a move outlasts a reload, and strays into no other question, seat or game",
  async (rig) => {
    const begin = async () =>
      new Witness(rig, await rig.server.createGame("alamo", ["cos", "duque"], { settings: SMALL }));
    const [witness, other] = [await begin(), await begin()];
    const hands = await witness.sit(["cos", "duque", "master"], SHORT_PHONE);
    const { page } = hands;
    const table = page.url();
    const tokens = other.game.links.seats.flatMap((link) => link?.token ?? []);
    const elsewhere = `/game/${other.game.id}#${tokens}`;
    await page.goto(elsewhere);
    await hands.confirmUntil(/Move/);
    await page.goto(table);
    await hands.confirmUntil(/Move/);
    await hands.press(/^C1/);
    await page.getByLabel("Send to").selectOption({ index: 1 });
    await hands.asked();
    const order = await assignments(hands).innerText();

    await page.reload();
    await hands.asked();
    await eventually(async () =>
      assert.deepEqual(await assignments(hands).allInnerTexts(), [order]),
    );
    await hands.press("Duque");
    await hands.sees("Duque: ", hands.orders);
    assert.equal(await assignments(hands).count(), 0);
    await page.goto(elsewhere);
    await hands.asked();
    assert.equal(await assignments(hands).count(), 0);

    await page.goto(table);
    await hands.tab("Master");
    await hands.press("Force the default of Cos");
    await hands.press("Force the default of Duque");
    await hands.sees("2", hands.track.locator(".track-turn"));
    await hands.tab("Orders");
    assert.match((await hands.asked()) ?? "", /Cos: Move/);
    assert.equal(await assignments(hands).count(), 0);
  },
);

browserTest(
  "a half-filled form outlasts a reload and another entry, and is sent once",
  async (rig) => {
    const hands = new Hands(await rig.open("/scenario/alamo-tally", SHORT_PHONE), SHORT_PHONE);
    await hands.page.getByLabel("Bowie needs", { exact: true }).fill("1");
    await hands.press("Start the game");
    await hands.press("Roll for Bowie");
    await hands.press("Begin turn 1");
    await hands.sees("The Texians move.");
    const helper = new Hands(await rig.open(hands.page.url(), SHORT_PHONE), SHORT_PHONE);
    const form = hands.page.getByRole("dialog");
    const oneOfficer = form
      .getByRole("group", { name: "Officers" })
      .getByRole("button", { name: "1" });
    await hands.press(/^Cos/);
    await oneOfficer.tap();

    await hands.page.reload();
    assert.equal(await oneOfficer.getAttribute("aria-pressed"), "true");
    await helper.press(/^Duque/);
    await helper.press("17");
    await hands.sees(/Duque's 17 men/);
    assert.equal(await oneOfficer.getAttribute("aria-pressed"), "true");

    await hands.press("12");
    await hands.sees(/Cos's 12 men/);
    await hands.page.reload();
    await hands.sees(/Cos's 12 men/);
    assert.equal(await form.count(), 0);
  },
);

browserTest(
  "half-entered real dice outlast a reload, and the next call begins blank",
  async (rig) => {
    const more = { settings: SMALL, real_dice: [5] };
    const witness = new Witness(rig, await rig.server.createGame("alamo", ["cos"], more));
    const hands = await witness.sit(["cos"], SHORT_PHONE);
    const faces = hands.page.getByRole("textbox", { name: "Faces" });
    await hands.confirm();
    await hands.press("Add a 6");
    await hands.press("Add a 5");
    await hands.page.reload();
    assert.equal(await faces.inputValue(), "6 5");
    await hands.press("Add a 4");
    await hands.press("Enter 3 of 3");
    await hands.sees(/may go 15 inches/, hands.orders);
    await hands.confirm();
    assert.equal(await faces.inputValue(), "");
  },
);
