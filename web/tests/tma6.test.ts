/** Throw Me a 6, played with a mouse and with a finger. The odds are worked out here by hand. */
import assert from "node:assert/strict";
import type { Piece, Point } from "../src/protocol.ts";
import { STALK_PIXELS } from "../src/table/draw/handle.ts";
import { ahead, between, distance, INCH, least } from "../src/table/geometry.ts";
import { assertFits, browserTest, eventually, PHONE, type Rig, screenshot } from "./harness.ts";
import { answer, ordering } from "./mission-hands.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";
import { HOSTS, RED_FIRST, REGIMENTS } from "./tma6-armies.ts";

/** The house values that the distances and odds below are reckoned from. */
const HOUSE = { stand_tenths: 10, hit_needs: 6, melee_dice: 3, turn_limit: 3 };

const percent = (chance: number) => `${Number((100 * chance).toFixed(1))}%`;
const at = (x: number, y: number): Point => ({ x: x * INCH, y: y * INCH });

/** The ways in which three dice show no 6, one, two and three. */
const SIXES = [125, 75, 15, 1].map((ways) => ways / 216);
const [NONE = 0, ONE = 0] = SIXES;

async function begin(rig: Rig, rules: string, scenario: string, people: string[], more: object) {
  const changes = { ...RED_FIRST, edits: { scenario }, settings: settings({ ...HOUSE, ...more }) };
  return new Witness(rig, await rig.server.createGame(rules, people, changes));
}

/** Keeps the words that are painted on the table in `window.painted`. */
function readTheTable({ page }: Hands): Promise<void> {
  return page.evaluate(() => {
    const [painted, { fillText }] = [new Set<string>(), CanvasRenderingContext2D.prototype];
    Object.assign(window, { painted });
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      painted.add(text);
      fillText.call(this, text, ...place);
    };
  });
}

/** Waits until some words are both in the panel and on the table. */
async function reads(hands: Hands, words: string, onTable = words): Promise<void> {
  await hands.sees(words, hands.orders);
  await hands.page.waitForFunction(
    (wanted) => [...Reflect.get(window, "painted")].some((text) => text.includes(wanted)),
    onTable,
  );
}

function carry(hands: Hands, from: Point, to: Point): Promise<void> {
  return hands.drag([from, between(from, to), to]);
}

/** Swings the handle of the selected unit, which faces north. */
async function wheel(hands: Hands, middle: Point, degrees: number): Promise<void> {
  const arm = INCH / 2 + (STALK_PIXELS * INCH) / (await hands.zoom());
  await hands.drag([0, degrees / 2, degrees].map((turn) => ahead(middle, turn, 1.1 * arm)));
}

async function named(witness: Witness, side: string, name: string): Promise<Piece> {
  const piece = (await witness.pieces(side)).find((it) => it.name === name);
  return piece ?? assert.fail(`${side} has no ${name}`);
}

/** Sends a unit at the nearest enemy each turn, and takes the first answer to all else. */
async function fightOn(hands: Hands, witness: Witness): Promise<void> {
  for (let text = await hands.asked(); text !== null; text = await hands.asked()) {
    const [red, blue] = [await witness.pieces("red"), await witness.pieces("blue")];
    const from = red.find(({ engaged, stands }) => stands && !engaged)?.at.point;
    const to = from && least(blue, (enemy) => distance(enemy.at.point, from))?.at.point;
    if (from && to && /Move and charge/.test(text)) await carry(hands, from, to);
    await hands.still();
    if (await hands.button(/^(Confirm|Pass)/).isDisabled())
      await hands.orders.locator(".options button").first().click();
    await ordering(hands, () => hands.press(/^(Confirm|Pass)/));
  }
}

browserTest(
  "a player casts, marches, wheels, charges and shoots, and fights on to a result",
  async (rig) => {
    const house = {
      heavy_foot_move: 6,
      bow_range: 12,
      bow_dice: 3,
      spell_range: 12,
      caster_points: 12,
    };
    const spells = { fireball_dice: 3, fireball_cost: 1, fizzles_on: 1, critical_on: 6 };
    const witness = await begin(rig, "tma6-fantasy", HOSTS, ["red"], { ...house, ...spells });
    const hands = await witness.sit(["red"]);
    await readTheTable(hands);

    await hands.press("Cast Fireball");
    await hands.press("3");
    await hands.tap(at(43, 15));
    // It works on 2 to 5 with three dice, and on a 6 with six.
    const oneHit = (4 / 6) * ONE + (1 / 6) * 2 * ONE * NONE;
    await hands.sees(`It takes 1 hit: ${percent(oneHit)}`, hands.orders);
    await hands.sees(`It fizzles: ${percent(1 / 6)}`, hands.orders);
    await screenshot(hands.page, "tma6-spell");
    await answer(hands, "Confirm");
    await hands.sees(/Wizard cast Fireball on Blue Levy 5 for 3 points/);

    await carry(hands, at(6, 24), at(6.3, 20));
    await reads(hands, "4″ of 6″");
    await carry(hands, at(6, 20), at(6, 11));
    await reads(hands, "6″ of 6″");
    await hands.tap(at(15, 24));
    await wheel(hands, at(15, 24), 30);
    await reads(hands, `${((5 * Math.PI) / 6).toFixed(1)}″ of 6″`);
    await screenshot(hands.page, "tma6-wheel");
    await carry(hands, at(24, 22), at(24, 17));
    const tie = SIXES.reduce((sum, chance) => sum + chance ** 2, 0);
    await reads(hands, `Wins the melee: ${percent((1 - tie) / 2)}`);
    await screenshot(hands.page, "tma6-charge");
    await answer(hands, "Confirm");

    assert.match((await hands.asked()) ?? "", /Shoot/);
    const marcher = await named(witness, "red", "Levy 1");
    assert.deepEqual([marcher.at.point, marcher.facing], [at(6, 18), 0]);
    assert.equal((await named(witness, "red", "Levy 2")).facing, 30);
    assert.deepEqual((await named(witness, "red", "Levy 3")).at.point, at(24, 18));
    await carry(hands, at(34, 24), at(29, 13));
    await reads(hands, `A hit: ${percent(1 - NONE)}`);
    await screenshot(hands.page, "tma6-volley");
    await answer(hands, "Confirm");

    await fightOn(hands, witness);
    const { outcome } = await witness.replay();
    await hands.sees(
      outcome?.text.split(/[.:] /)[0] ?? assert.fail("no result"),
      hands.page.locator(".result"),
    );
    assert((await witness.log()).some((line) => /Red Archers shot at Blue Levy 3/.test(line)));
    await screenshot(hands.page, "tma6-result");
  },
);

browserTest(
  "on a phone a line advances, a column forms, a general joins and a charge is answered",
  async (rig) => {
    const house = {
      line_move: 6,
      heavy_horse_move: 10,
      volley_dice: 3,
      halt_hits: 1,
      break_hits: 2,
    };
    const witness = await begin(rig, "tma6-musket", REGIMENTS, ["red", "blue"], house);
    const hands = await witness.sit(["red", "blue"], PHONE);
    await readTheTable(hands);

    const afar = await hands.zoom();
    await hands.tap(at(6, 25));
    assert((await hands.zoom()) > afar, "the view comes nearer to a unit that is tapped");
    await hands.press("Form column");
    await hands.tap(at(17, 25));
    await hands.tap(at(17, 25));
    await hands.sees("2 units", hands.orders);
    await carry(hands, at(17, 25), at(17.6, 17));
    await hands.sees(/go 6" together/, hands.orders);
    await carry(hands, at(30, 28), at(24, 19));
    await hands.sees(/General joins Red Foot 3/, hands.orders);
    await carry(hands, at(38, 20), at(38, 12));
    await hands.sees(`strikes home: ${percent(NONE)}. It halts: ${percent(ONE)}`, hands.orders);
    await assertFits(hands.page);
    await screenshot(hands.page, "tma6-phone-orders");
    await answer(hands, "Confirm");

    await hands.sees(`strikes home: ${percent(NONE)}`, hands.orders);
    await screenshot(hands.page, "tma6-phone-answer");
    const red = (name: string) => named(witness, "red", name);
    assert.deepEqual((await red("Foot 1")).stands, { files: 1, ranks: 5 });
    assert.deepEqual((await red("Foot 2")).at.point, at(17, 19));
    assert.deepEqual((await red("Foot 3")).at.point, at(23, 19));
    assert((await red("General")).notes?.includes("With Foot 3"));
    await answer(hands, "Stand and fire");
    assert((await witness.log()).some((line) => /Blue Foot 2 stood and fired/.test(line)));
  },
  { animated: true },
);

browserTest("the game master sets the hits of the unit that he taps", async (rig) => {
  const witness = await begin(rig, "tma6-musket", REGIMENTS, ["red"], {});
  const master = await witness.sit(["master"]);
  const unit = (await witness.pieces("red")).find((piece) => piece.counters);
  assert(unit);
  await master.tab("Master");
  await master.tap(unit.at.point);
  const form = master.page.locator("form").filter({ hasText: "Red: Hits" });
  await form.getByLabel("New value").fill("2");
  await form.getByRole("button", { name: "Set" }).click();
  await eventually(async () => {
    assert.equal((await named(witness, "red", unit.name)).counters?.[0]?.value, 2);
  });
  await screenshot(master.page, "tma6-hits");
});
