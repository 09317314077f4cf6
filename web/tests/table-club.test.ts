/** Several browsers at one table: opponents, a lost line, the game master, and watching again. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Request } from "../src/protocol.ts";
import { distance, INCH } from "../src/table/geometry.ts";
import { browserTest, eventually, PHONE, type Rig, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

const SMALL = settings({ garrison: 40, tennesseans: 4, units_per_column: 2, bowie_needs: 7 });

async function begin(rig: Rig, people: string[]): Promise<Witness> {
  return new Witness(rig, await rig.server.createGame("alamo", people, { settings: SMALL }));
}

const turnOf = (hands: Hands) => hands.track.locator(".track-turn");

browserTest(
  "a mouse and a phone play each other, before a spectator",
  async (rig) => {
    const witness = await begin(rig, ["gatehouse", "cos"]);
    const texian = await witness.sit(["gatehouse"]);
    const mexican = await witness.sit(["cos"], PHONE);
    const spectator = await witness.sit([]);

    const name = "<b>Ann</b>";
    await texian.tab("Game");
    await texian.page.getByLabel("Your name").fill(name);
    await texian.page.keyboard.press("Enter");
    await mexican.sees(`Waiting for Gatehouse (${name})`, mexican.track);
    await texian.sees("Waiting for you", texian.track);
    await texian.page.getByLabel("His room").selectOption({ label: "the sacristy" });
    await texian.confirm();
    await texian.tab("Log");
    await texian.sees(/Known only to.*sacristy/);
    assert.doesNotMatch(await spectator.page.getByRole("log").innerText(), /sacristy/);
    await texian.confirm();

    await mexican.asked();
    await mexican.press(/^C1/);
    await mexican.tap({ x: 12 * INCH, y: 12 * INCH });
    await mexican.sees(/within .* inches of its corner/, mexican.orders);
    await eventually(async () => assert(await mexican.button(/^Confirm/).isDisabled()));
    await screenshot(mexican.page, "club-barred");
    await mexican.press("Undo");
    await mexican.confirm();
    while (!(await mexican.page.locator("[data-prompt]").isVisible())) {
      if (await texian.page.locator("[data-prompt]").isVisible()) await texian.confirm();
    }

    const column = await witness.pieces("cos");
    await mexican.lasso(column);
    assert.equal(await mexican.selected(), column.length);
    await mexican.tap({ x: 12 * INCH, y: 9 * INCH });
    await spectator.sees("Waiting for Cos", spectator.track);
    await mexican.confirm();
    await texian.sees(new RegExp(`^Cos: ${column.length} men move`));
    await spectator.sees(new RegExp(`^Cos: ${column.length} men move`));

    const before = await mexican.zoom();
    const fingers = (gap: number) => [-gap, gap].map((dx) => ({ x: 195 + dx, y: 250 }));
    await mexican.swipe([40, 50, 60, 80].map(fingers));
    assert.equal(Math.round((10 * (await mexican.zoom())) / before), 20);
    assert.equal(await mexican.page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
  { animated: true },
);

browserTest("a column is commanded by keyboard alone", async (rig) => {
  const witness = await begin(rig, ["cos"]);
  const hands = await witness.sit(["cos"]);
  const { keyboard } = hands.page;
  const tabTo = async (words: RegExp) => {
    const focused = () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent;
    for (let tabs = 0; !words.test((await hands.page.evaluate(focused)) ?? ""); tabs++) {
      assert(tabs < 60, `Tab never reaches ${words}`);
      await keyboard.press("Tab");
    }
  };
  await hands.asked();
  await tabTo(/^Confirm/);
  await keyboard.press("Enter");
  await hands.sees(/Move: /, hands.orders);
  await tabTo(/^C2/);
  await keyboard.press("Space");
  await tabTo(/^Send to/);
  await keyboard.type("Plaza");
  await hands.sees(/unit 2.*Plaza/, hands.orders);
  await tabTo(/^Confirm/);
  await keyboard.press("Enter");
  await hands.sees(/^Cos: 16 men move/);

  // On the table itself, the first Enter shows the cursor, in the middle of the view.
  await hands.asked();
  await keyboard.press("a");
  await tabTo(/^The table/);
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"]) await keyboard.press(key);
  await hands.sees(/\d+ pieces/, hands.page.getByRole("list", { name: "This order" }));
  await hands.asked();
  await keyboard.press("Control+Enter");
  await hands.sees("3", turnOf(hands));
});

browserTest("a lost line mends itself, and an order sent twice is applied once", async (rig) => {
  const witness = await begin(rig, ["cos"]);
  const hands = await witness.sit(["cos"]);
  const orders: string[] = [];
  await hands.page.routeWebSocket(/socket/, (browser) => {
    const server = browser.connectToServer();
    browser.onMessage((text) => {
      const request: Request = JSON.parse(String(text));
      // The second order reaches the server, but the line breaks before any answer comes back.
      if (request.type === "order" && orders.push(request.id) === 2) {
        server.onMessage(() => void Promise.all([browser.close(), server.close()]));
      }
      server.send(text);
    });
  });
  await hands.page.reload();
  await hands.confirmUntil(/Move/);
  await hands.press(/^All/);
  await hands.tap({ x: 14 * INCH, y: 14 * INCH });
  await hands.confirm();
  await hands.asked();
  assert.deepEqual(orders.slice(1), [orders[1], orders[1]]);
  assert.equal((await witness.log()).filter((line) => /^Cos: .* move/.test(line)).length, 1);
  await eventually(async () => assert.equal(await hands.page.getByRole("alert").count(), 0));

  await hands.press(/^C1/);
  await hands.press("Hold");
  const draft = await hands.page.getByRole("list", { name: "This order" }).innerText();
  await rig.server.stop();
  await hands.sees(/Reconnecting/);
  await rig.server.start();
  await hands.page.getByText(/Reconnecting/).waitFor({ state: "detached" });
  assert.equal(await hands.page.getByRole("list", { name: "This order" }).innerText(), draft);
  await hands.confirm();
  await hands.sees("3", turnOf(hands));
});

browserTest("the game master edits, forces, hands over and rewinds", async (rig) => {
  const witness = await begin(rig, ["cos"]);
  const [player, master] = [await witness.sit(["cos"]), await witness.sit(["master"])];
  await player.confirmUntil(/Move/);
  const start = await witness.scene();
  const [man, spot] = [(await witness.pieces("cos"))[0], { x: 12_250, y: 12_250 }];
  assert(man);
  const placeOfMan = async () => (await witness.scene()).pieces.find(({ id }) => id === man.id)?.at;

  await master.tab("Master");
  await master.press("Pause");
  await player.sees("The game is paused.");
  await master.tap(man.at.point);
  await master.press("Move");
  await master.tap(spot);
  await player.sees(/game master moves/);
  assert(distance((await placeOfMan())?.point ?? man.at.point, spot) < INCH / 2);
  await master.press("Remove");
  await player.sees(/game master removes/);
  assert.equal(await placeOfMan(), undefined);
  await master.press("Restore…");
  await master.press(`${man.name} (Cos)`);
  await master.tap(spot);
  await player.sees(/game master restores/);
  assert(await placeOfMan());

  await master.page.getByLabel("Counter", { exact: true }).selectOption("markers.cos");
  await master.page.getByLabel("New value").fill("51");
  await master.press("Set");
  await player.track.getByLabel(/Casualty markers: 51,/).waitFor();
  await master.press("Resume");
  await master.press(/^Force/);
  await player.sees("2", turnOf(player));
  await screenshot(master.page, "club-master");

  const marks = master.page.getByLabel("Rewind to");
  const first = marks.getByRole("option", { name: "Turn 1: Mexican move" }).last();
  await marks.selectOption(await first.getAttribute("value"));
  await master.press("Rewind");
  await player.sees("1", turnOf(player));
  await player.track.getByLabel(/Casualty markers: 0,/).waitFor();
  assert.deepEqual(await placeOfMan(), start.pieces.find(({ id }) => id === man.id)?.at);
  await master.press("Resume");
  await player.page.getByText("The game is paused.").waitFor({ state: "detached" });
  await player.confirm();
  await player.sees("2", turnOf(player));

  const seat = master.page.getByRole("tabpanel").getByRole("listitem", { name: "Cos" });
  await seat.getByText("Cos", { exact: true }).click();
  await master.press("Hand over");
  await player.orders.waitFor({ state: "detached" });
  const newcomer = await rig.open(await seat.getByLabel("Link for Cos").inputValue());
  await newcomer.getByRole("button", { name: /^Confirm/ }).waitFor();
});

browserTest(
  "a finished game is watched again and exported",
  async (rig) => {
    const witness = await begin(rig, []);
    const hands = await witness.sit([]);
    await hands.page.getByRole("region", { name: "Result" }).waitFor({ timeout: 90_000 });
    const picture = () =>
      hands.page.locator("canvas").evaluate((it: HTMLCanvasElement) => it.toDataURL());
    const [ending, score] = [await picture(), await hands.page.getByLabel("Score").innerText()];

    await hands.press("Watch again");
    await hands.sees("up", turnOf(hands));
    await hands.track.getByLabel(/Casualty markers: 0,/).waitFor();
    assert.notEqual(await hands.page.getByLabel("Score").innerText(), score);
    await hands.press("Play");
    await hands.sees("1", turnOf(hands));
    await hands.press("Pause");
    await eventually(async () => assert.notEqual(await picture(), ending));
    await hands.page.getByRole("slider").press("End");
    await eventually(async () =>
      assert.equal(await hands.page.getByLabel("Score").innerText(), score),
    );
    await screenshot(hands.page, "club-replay");

    await hands.press("To the result");
    const saved = hands.page.waitForEvent("download");
    await hands.press("Export");
    const body = await readFile(await (await saved).path());
    const imported = await fetch(`${rig.server.origin}/api/import`, { method: "POST", body });
    assert.deepEqual(await new Witness(rig, await imported.json()).log(), await witness.log());
  },
  { animated: true },
);

browserTest("a link to no game says so", async ({ open }) => {
  const page = await open("/game/nonesuch");
  await page.getByRole("heading", { name: "There is no table here" }).waitFor();
});
