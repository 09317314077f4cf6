/** What a page offers is what the game will do. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Point } from "../src/protocol.ts";
import { INCH } from "../src/table/geometry.ts";
import { assertFits, browserTest, eventually, PHONE, screenshot } from "./harness.ts";
import { acceptUntil, answer, BOTH } from "./mission-hands.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";
import { RED_FIRST, REGIMENTS } from "./tma6-armies.ts";

const SMALL_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

const at = (x: number, y: number): Point => ({ x: x * INCH, y: y * INCH });

async function mayCharge(hands: Hands): Promise<boolean> {
  return (await hands.button("Charge").getAttribute("aria-disabled")) === "false";
}

browserTest(
  "a mission's card and set-up say that bots do not fight, and seat none",
  async (rig) => {
    const page = await rig.open("/", SMALL_PHONE);
    const card = page.getByRole("article").filter({ hasText: "Mission 2" });
    await card.getByText("Play now").scrollIntoViewIfNeeded();
    assert.match((await card.textContent()) ?? "", /it does not fight/);
    assert.doesNotMatch((await card.textContent()) ?? "", /bots take all the others/);
    await assertFits(page);
    await screenshot(page, "mission-card");

    await card.getByRole("link", { name: /^Invite friends/ }).tap();
    const seats = page.getByRole("region", { name: "Seats" });
    await seats.getByText(/it does not fight/).scrollIntoViewIfNeeded();
    for (const name of ["Attacker", "Defender"]) {
      assert.equal(
        await seats.getByRole("combobox", { name, exact: true }).inputValue(),
        "person:0",
      );
    }
    await screenshot(page, "mission-seats");
  },
);

browserTest("a charge is offered only once the friend in its way is sent aside", async (rig) => {
  const scenario = REGIMENTS.replace('"foot", at = [6, 25]', '"horse", at = [38, 16]');
  const house = settings({ stand_tenths: 10, heavy_horse_move: 10 });
  const more = { ...RED_FIRST, edits: { scenario }, settings: house };
  const witness = new Witness(
    rig,
    await rig.server.createGame("tma6-musket", ["red", "blue"], more),
  );
  const hands = await witness.sit(["red", "blue"]);
  await hands.tap(at(38, 20));
  assert.equal(await hands.selected(), 1);
  assert(!(await mayCharge(hands)));

  await hands.drag([at(38, 16), at(34, 16), at(30, 16)]);
  await hands.tap(at(38, 20));
  await eventually(async () => assert(await mayCharge(hands)));
  await hands.tap(at(38, 12));
  await hands.sees("It strikes the front", hands.orders);
  await answer(hands, "Confirm");
  await hands.button(/^Stand and fire/).waitFor();
});

browserTest("the game master is offered no total, and no figure who is not dead", async (rig) => {
  const witness = new Witness(rig, await rig.server.createGame("alamo", ["cos"]));
  const master = await witness.sit(["master"]);
  await master.tab("Master");
  const counters = master.page.getByLabel("Counter", { exact: true });
  await counters.waitFor();
  const labels = await counters.locator("option").allTextContents();
  assert.deepEqual(
    labels.filter((label) => !label.includes(": ") || label.startsWith("Cos: ")).sort(),
    ["Big shots of the 18-pounder", "Cos: Ladders", "Cos: Markers", "Cos: Points"],
  );
  await master.press("Restore…");
  await master.sees("No piece can be put back.");
  await screenshot(master.page, "master-edits");
});

browserTest("a setback that both report is tested once, and a name stays secret", async (rig) => {
  const witness = new Witness(rig, await rig.server.createGame("mission-1", BOTH));
  await acceptUntil(await witness.sit(BOTH), /Your phase/);
  const ann = await witness.sit(["attacker"], SMALL_PHONE);
  const bob = await witness.sit(["defender"], SMALL_PHONE);
  await bob.press("Defender setback");
  await answer(ann, "Defender setback", "Team breaks");
  await bob.press("Team breaks");
  await bob.sees(/Attacker has already reported “Team breaks”/, bob.orders);
  await screenshot(bob.page, "mission-second-report");
  await answer(bob, /^The same one/);
  assert.equal((await witness.log()).filter((line) => line.startsWith("Team breaks")).length, 1);

  await answer(ann, "Captures and more", /^Play with counters/);
  await ann.page.getByLabel("Name a new counter").fill("Flamethrower");
  await answer(ann, "Confirm");
  await answer(ann, "Attacker setback", "Team wiped out");
  for (const hands of [ann, bob]) {
    await hands.tab("Log");
    await hands.press("Every throw");
    const log = hands.page.getByRole("log");
    await hands.sees("Team wiped out", log);
    assert.equal(await log.getByText("Flamethrower").count(), hands === ann ? 1 : 0);
  }
});

/** A setting's line of the form. */
function dialOf(page: Page, name: string) {
  const field = page.getByRole("spinbutton", { name, exact: true });
  const line = page.locator(".dial").filter({ has: field });
  const button = (label: string) => line.getByRole("button", { name: label });
  return {
    field,
    button,
    /** Taps faster than the server answers, and with no regard to whether the button is lit. */
    hammer: (label: string, times: number) =>
      button(label).evaluate((it: HTMLElement, times) => {
        for (let tap = 0; tap < times; tap++) it.click();
      }, times),
    async stopsAt(value: string, label: string, why: RegExp) {
      await line.getByText(why).waitFor();
      assert.equal(await field.inputValue(), value);
      assert(await button(label).isDisabled());
    },
  };
}

browserTest("a minor victory cannot be stepped above the major, from either end", async (rig) => {
  const page = await rig.open("/scenario/alamo", SMALL_PHONE);
  const [minor, major] = [dialOf(page, "Minor victory"), dialOf(page, "Major victory")];
  await minor.field.fill("74");
  await minor.button("More").tap();
  await minor.stopsAt("75", "More", /no higher.*more markers \(76\) than a major one \(75\)/);
  await assertFits(page);
  await screenshot(page, "setting-at-its-limit");
  await major.button("Less").tap();
  await major.stopsAt("75", "Less", /no lower/);

  await major.hammer("More", 2);
  await minor.hammer("More", 5);
  await minor.stopsAt("77", "More", /no higher/);
  await major.stopsAt("77", "Reset", /cannot be reset/);

  await page.getByRole("button", { name: "Start the game" }).tap();
  await page.waitForURL(/\/game\//);
});

browserTest(
  "a setting stops where its game would refuse it, and a typed one can step back",
  async (rig) => {
    const page = await rig.open("/playtest/mission", SMALL_PHONE);
    const fewest = dialOf(page, "Fewest markers");
    await fewest.hammer("More", 3);
    await fewest.stopsAt("4", "More", /no higher/);
    await fewest.field.fill("6");
    await page
      .getByText(/must be from 6 to 6/)
      .first()
      .waitFor();
    await fewest.hammer("Less", 4);
    await fewest.stopsAt("3", "Less", /no lower.*each Jump-Off Point needs a marker/);
  },
);
