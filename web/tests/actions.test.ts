/** Giving orders in a game that is written as text: every kind of blank, by finger, mouse and keyboard. */

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import type { Piece } from "../src/protocol.ts";
import { distance, INCH } from "../src/table/geometry.ts";
import { browserTest, DESKTOP, type Rig, SHORT_PHONE, screenshot } from "./harness.ts";
import { assertLegible } from "./legible.ts";
import { type Hands, Witness } from "./table-hands.ts";

const flags = [fileURLToPath(new URL("games/field-day", import.meta.url))];

const at = (x: number, y: number) => ({ x: x * INCH, y: y * INCH });

async function begin(rig: Rig, device = DESKTOP, settings = [{ name: "pace", value: "6" }]) {
  const witness = new Witness(rig, await rig.server.createGame("field-day", ["red"], { settings }));
  const hands = await witness.sit(["red"], device);
  const piece = async (name: string): Promise<Piece> => {
    const found = (await witness.scene()).pieces.find((it) => it.name === name);
    assert(found, `${name} is not on the table`);
    return found;
  };
  await hands.asked();
  return { witness, hands, piece };
}

const within = (hands: Hands, group: string, name: string | RegExp) =>
  hands.orders.getByRole("group", { name: group, exact: true }).getByRole("button", { name });

async function listed(hands: Hands): Promise<string[]> {
  await hands.still();
  return hands.orders.locator(".assignment").allInnerTexts();
}

browserTest(
  "a unit shows what it may do, a tap gives the odds, and one more confirms",
  async (rig) => {
    const { witness, hands, piece } = await begin(rig, SHORT_PHONE);
    await hands.tap(at(6, 30));
    await hands.sees("Tap a lit piece to fire, or a place to advance.");
    await hands.sees("Left is not shaken.", hands.orders);
    await screenshot(hands.page, "actions-selected");
    await hands.tap(at(6, 26));
    await hands.sees("4″ of 6″", hands.orders);
    await hands.tap(at(8, 8));
    await hands.sees(/Hit on: 5 = 4, \+1 \(over half range\)/i, hands.orders);
    await hands.sees("Throw a die for each man.");
    await assertLegible(hands.page, "actions-odds", ".verdict, .order-buttons");
    await hands.confirm();
    assert.equal(await hands.asked(), "RRed: Give your orders.");
    assert.deepEqual((await piece("Near")).marks, ["shaken"]);
    assert.deepEqual((await piece("Left")).at.point, at(6, 30));
    assert((await witness.log()).some((line) => /Left kills \d/.test(line)));
  },
  { flags },
);

browserTest(
  "after a suggestion the expert can be asked, and says why",
  async (rig) => {
    const { hands } = await begin(rig, SHORT_PHONE);
    await hands.press("Suggest");
    await hands.press("Ask the expert");
    await hands.sees(/Played on \d+ times, it .* the next best\./, hands.orders);
    await assertLegible(hands.page, "actions-expert", ".advice, .order-buttons");
    await hands.confirm();
  },
  { flags },
);

browserTest(
  "a target that is not lit says why, and an order outlasts a reload",
  async (rig) => {
    const { hands, piece } = await begin(rig, DESKTOP, [{ name: "pace", value: "7.5" }]);
    await hands.tap(at(6, 30));
    await hands.press("Fire");
    await hands.tap(at(34, 2));
    await hands.sees("Far is out of range.");
    await hands.drag([at(12, 30), at(12, 25), at(12, 15)]);
    await hands.sees("7.5″ of 7.5″", hands.orders);
    await hands.page.reload();
    await hands.sees("7.5″ of 7.5″", hands.orders);
    await hands.confirm();
    assert(distance((await piece("Right")).at.point, at(12, 22.5)) < INCH / 10);
  },
  { flags },
);

browserTest(
  "a list of orders is made up, changed, and confirmed once",
  async (rig) => {
    const { hands, piece } = await begin(rig);
    await hands.confirm();
    await hands.asked();
    await hands.tap(at(6, 30));
    await hands.tap(at(12, 30));
    assert.equal(await hands.selected(), 2);
    await hands.tap(at(6, 27));
    await hands.tap(at(30, 24));
    await hands.press("Turn right");
    await hands.press("Turn right");
    await within(hands, "To place", "Latecomers").click();
    await hands.tap(at(20, 10));
    await hands.page.locator(".barred:not(:empty)").waitFor();
    assert(await hands.button("Confirm").isDisabled());
    await hands.tap(at(20, 33));
    await hands.still();
    await within(hands, "Select", "Left").click();
    await hands.press("Dig");
    assert.equal((await listed(hands)).length, 4);
    await screenshot(hands.page, "actions-list");

    await hands.press("Cancel for Left");
    await hands.orders.locator(".assignment").first().click();
    await hands.tap(at(6, 25));
    const [march = "", sail = "", land = "", ...rest] = await listed(hands);
    assert.match(
      `${march}|${sail}|${land}|${rest}`,
      /March.*\|Swift Sail facing 30°\|Latecomers Land.*\|$/,
    );
    await hands.confirm();
    assert(distance((await piece("Right")).at.point, at(12, 25)) < INCH / 4);
    assert(distance((await piece("Latecomers")).at.point, at(20, 33)) < INCH / 4);
    assert.equal((await piece("Swift")).facing, 30);
    assert.equal((await piece("Left")).marks, undefined);
  },
  { flags },
);

browserTest(
  "cards, dice, the wind and reserves are shown, and the keyboard answers all",
  async (rig) => {
    const { witness, hands } = await begin(rig, SHORT_PHONE);
    const { keyboard } = hands.page;
    const holding = (name: string) => hands.page.getByRole("region", { name, exact: true });
    const key = async (name: string | RegExp) => {
      await hands.asked();
      await hands.button(name).first().focus();
      await keyboard.press("Enter");
    };
    await hands.sees("to the east", holding("Wind"));
    await hands.tab("Score");
    await hands.sees("Latecomers", holding("Red: Reserves"));
    await hands.sees("face down", holding("Blue: Hand"));
    await screenshot(hands.page, "actions-score");
    await hands.tab("Orders");
    assert.deepEqual(await holding("Red: Hand").getByRole("listitem").allInnerTexts(), [
      "Ace",
      "King",
    ]);

    await key("Right");
    await keyboard.press("Enter");
    await hands.orders.getByRole("combobox", { name: "Advance: to" }).selectOption({ index: 2 });
    await hands.sees("6″ of 6″", hands.orders);
    await keyboard.press("Control+Enter");
    await hands.sees("Give your orders.");
    await hands.confirm();
    await hands.sees("Play a card.");
    assert(await hands.button("Confirm").isDisabled());
    await key("King");
    await key(/^\d$/);
    await assertLegible(hands.page, "actions-cards");
    await hands.confirm();
    await holding("Red: Hand").getByText("King").waitFor({ state: "detached" });
    assert.equal(await holding("Red: Spare").locator("i").count(), 1);
    await key("Yes");
    await key("2");
    await hands.confirm();
    assert.equal(await hands.asked(), null);
    assert.equal((await witness.scene()).counters[0]?.value, 2);
  },
  { flags },
);
