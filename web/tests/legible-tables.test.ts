/** Each game's table can be read and played on a small phone, a usual one and a big screen. */
import assert from "node:assert/strict";
import type { NewGame, NewSeries, Piece } from "../src/protocol.ts";
import { INCH } from "../src/table/geometry.ts";
import { browserTest, eventually, type Rig } from "./harness.ts";
import { assertLegible, assertLegibleAtEachSize as look, USUAL_PHONE } from "./legible.ts";
import { acceptUntil, answer, BOTH, notice } from "./mission-hands.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";
import { HOSTS, RED_FIRST } from "./tma6-armies.ts";

const FOOT = ".order-buttons, .table-tabs";
const ODDS = `${FOOT}, .verdict li:first-child`;

async function sit(rig: Rig, scenario: string, keys: string[], more: Partial<NewGame> = {}) {
  const witness = new Witness(rig, await rig.server.createGame(scenario, keys, more));
  const hands = await witness.sit([...keys, "master"], USUAL_PHONE);
  await hands.asked();
  return { witness, hands };
}

async function lookAtEachTab(hands: Hands, name: string): Promise<void> {
  for (const tab of await hands.page.getByRole("tab").allInnerTexts()) {
    await hands.tab(tab);
    await look(hands, `${name}-${tab}`);
  }
  await hands.tab("Orders");
}

/** Fails unless a tap on a piece, or within a finger's width of it, would land on the map. */
function assertClear(hands: Hands, { at, name }: Piece): Promise<void> {
  return eventually(async () => {
    const found = await hands.page.evaluate(
      ({ x, y }) => [-12, 0, 12].map((dy) => document.elementFromPoint(x, y + dy)?.localName),
      await hands.onScreen(at.point),
    );
    assert.deepEqual(found, ["canvas", "canvas", "canvas"], `${name} is not clear`);
  });
}

/** Fails unless a mission's whole table, of 72 inches, is three quarters as wide as the phone. */
async function assertMapIsWide(hands: Hands): Promise<void> {
  const width = 72 * (await hands.zoom());
  assert(width >= 290, `the map is ${width} px wide`);
}

const TEXIANS = ["north_wall", "west_wall", "gatehouse", "palisade", "chapel"];

browserTest(
  "a gun that is selected is clear of the tools, whatever the panel's height",
  async (rig) => {
    const { witness, hands } = await sit(rig, "alamo", TEXIANS, {
      settings: settings({ bowie_needs: 1 }),
    });
    const seats = hands.page.getByRole("group", { name: "Your seats" }).getByRole("button");
    for (const [nth, key] of TEXIANS.entries()) {
      await seats.nth(nth).tap();
      const guns = (await witness.pieces(key)).filter(({ symbol }) => symbol === "gun");
      assert(guns.length > 0);
      for (const gun of guns) {
        await hands.press(gun.name);
        await assertClear(hands, gun);
        await hands.press("Taller panel");
        await assertClear(hands, gun);
        await hands.press("Taller panel");
      }
    }
  },
);

browserTest("the Alamo is legible for one who holds five seats", async (rig) => {
  const far = settings({ garrison: 60, cannon_range: 60, cannon_arc: 90, bowie_needs: 1 });
  const { hands } = await sit(rig, "alamo", TEXIANS, { settings: far });
  await hands.button("Confirm all 5").waitFor();
  await look(hands, "alamo-five", FOOT);
  await lookAtEachTab(hands, "alamo");
  await hands.confirmUntil(/targets/);
  await hands.page.getByRole("group", { name: "Select" }).getByRole("button").last().tap();
  await hands.sees(/^The west wall's gun at/, hands.orders.locator(".verdict li").first());
  await look(hands, "alamo-fire", ODDS);
});

browserTest("Throw Me a 6 is legible, with the odds of an order in plain view", async (rig) => {
  const house = settings({ stand_tenths: 10, spell_range: 12, caster_points: 12, turn_limit: 1 });
  const { hands } = await sit(rig, "tma6-fantasy", ["red"], {
    ...RED_FIRST,
    edits: { scenario: HOSTS },
    settings: house,
  });
  await look(hands, "tma6-spells", FOOT);
  await hands.press("Cast Fireball");
  await hands.press("3");
  await hands.tap({ x: 43 * INCH, y: 15 * INCH });
  await hands.sees("It fizzles", hands.orders);
  await look(hands, "tma6-spell", ODDS);
  await lookAtEachTab(hands, "tma6");
  await answer(hands, "Confirm");
  await hands.asked();
  await hands.press("Whole table");
  await hands.drag([22, 20, 17].map((south) => ({ x: 24 * INCH, y: south * INCH })));
  await hands.sees("Wins the melee", hands.orders);
  await look(hands, "tma6-charge", ODDS);
});

browserTest("a mission is legible, and its map keeps its size in the Countdown", async (rig) => {
  const brief = settings({ jump_off_points: 1 });
  const series: NewSeries = {
    players: ["Maximiliana", "Bartholomew"],
    seats: ["first", "second"],
  };
  const { hands } = await sit(rig, "mission-6", BOTH, {
    settings: brief,
    seed: 5,
    series,
  });
  await look(hands, "mission-objective", FOOT);
  await answer(hands, "Confirm");
  await look(hands, "mission-terrain", FOOT);
  await acceptUntil(hands, /patrol marker/);
  await look(hands, "mission-patrol", FOOT);
  await acceptUntil(hands, /Your phase/);
  await look(hands, "mission-phase", FOOT);
  await lookAtEachTab(hands, "mission");
  await hands.press("Defender setback");
  await assertLegible(hands.page, "mission-setback");
  await answer(hands, "Senior leader routs");
  await hands.button("Captures and more").first().tap();
  await answer(hands, /^Attacker captures the objective/);
  await hands
    .button(/^Start the Final Countdown/)
    .first()
    .tap();
  await notice(hands, /^Final Countdown, from the next phase/).waitFor();
  await answer(hands, /^End the phase/);
  await answer(hands, "Throw the Command Dice");
  await look(hands, "mission-countdown", FOOT);
  await hands.press("Map");
  await assertMapIsWide(hands);
  await look(
    hands,
    "mission-countdown-map",
    `${FOOT}, .table-tools, .table-map, .table-status-bar`,
  );
  await hands.button("Captures and more").first().tap();
  await answer(hands, /^Play with counters/);
  await look(hands, "mission-countdown-counters", FOOT);
  await assertMapIsWide(hands);

  await hands.button("Captures and more").first().tap();
  await answer(hands, "Withdraw");
  await answer(hands, "Withdraw");
  await hands.button("Next game").waitFor();
  await look(hands, "mission-result", ".result");
});

browserTest("a result is in plain view, and so are a replay's controls", async (rig) => {
  const small = settings({ garrison: 24, units_per_column: 3 });
  const witness = new Witness(rig, await rig.server.createGame("alamo", [], { settings: small }));
  const hands = await witness.sit([], USUAL_PHONE);
  await hands.button("Watch again").waitFor({ timeout: 120_000 });
  await look(hands, "alamo-result", ".result");
  await hands.press("Watch again");
  await look(hands, "alamo-replay", ".table-scrubber");
});

browserTest("a call for real dice is legible, to the thrower and to an onlooker", async (rig) => {
  const more = { settings: settings({ garrison: 24 }), real_dice: [0, 1, 2, 3, 4] };
  const witness = new Witness(rig, await rig.server.createGame("alamo", TEXIANS, more));
  const hands = await witness.sit(TEXIANS, USUAL_PHONE);
  const call = hands.page.getByRole("region", { name: "Real dice" });
  await call.waitFor();
  await look(hands, "dice-call", "[data-call]");
  await hands.page.close();
  await look(await witness.sit([], USUAL_PHONE), "dice-onlooker");
});
