/** The tally's big screen shows everything, however many columns there are, and stays awake. */
import assert from "node:assert/strict";
import type { ScenarioDetail, ScenarioFiles } from "../src/protocol.ts";
import { browserTest, eventually, type Rig } from "./harness.ts";
import { assertLegible, assertLegibleAtEachSize, BIG_SCREEN, USUAL_PHONE } from "./legible.ts";
import { Hands, settings } from "./table-hands.ts";

const NAMES = ["Cos", "Duque", "Romero", "Morales", "Castrillón", "Amat", "Ramírez y Sesma"].concat(
  ["Santa Anna", "Almonte", "Ampudia", "Andrade", "Gaona", "Tolsa", "Urrea", "Filisola", "Woll"],
);

async function begin(rig: Rig, count: number) {
  const names = NAMES.slice(0, count);
  const files = await rig.server.api<ScenarioFiles>("scenarios/alamo-tally/files");
  const columns = names.map((name, nth) => `{ key = "column_${nth}", name = "${name}" }`);
  const scenario = files.scenario.replace(/^columns = \[.*?^\]/ms, `columns = [${columns}]`);
  const rules = { edits: { scenario }, settings: settings({ bowie_needs: 1 }) };
  const { info } = await rig.server.api<ScenarioDetail>("scenarios/alamo-tally", rules);
  const seats = info.about.seats.map(() => ({ kind: "person" as const, name: "" }));
  const { id, links } = await rig.server.createGame("alamo-tally", [], { ...rules, seats });
  const tokens = [...links.seats, links.master].map((link) => link?.token);
  const keeper = new Hands(await rig.open(`/game/${id}#${tokens}`, USUAL_PHONE), USUAL_PHONE);
  return { names, keeper, screen: await rig.open(`/game/${id}`, BIG_SCREEN) };
}

/** Presses buttons, in the form if one is open, and waits until the last has sent an order. */
async function enter({ page }: Hands, ...buttons: (string | RegExp)[]): Promise<void> {
  const prompt = await page.locator("[data-prompt]").getAttribute("data-prompt");
  for (const [nth, name] of buttons.entries()) {
    const within = nth > 0 ? page.getByRole("dialog") : page;
    await within.getByRole("button", { name, exact: true }).last().tap();
  }
  await page.locator(`[data-prompt="${prompt}"]`).waitFor({ state: "detached" });
}

for (const count of [4, 8, 16]) {
  browserTest(
    `the big screen has all the orders and the winner of ${count} columns`,
    async (rig) => {
      const { names, keeper, screen } = await begin(rig, count);
      const look = async (name: string, step: string) => {
        await screen.getByRole("heading", { name: step, exact: true }).waitFor();
        await assertLegible(screen, `tally-${count}-${name}-screen`, ".scoreboard");
        await assertLegibleAtEachSize(
          keeper,
          `tally-${count}-${name}`,
          ".desk-foot > .primary, .table-tabs",
        );
      };
      await look("gather", "Before the battle");
      await enter(keeper, "Roll for Bowie");
      await enter(keeper, /^(On to|Begin turn)/);
      for (const name of names) await enter(keeper, new RegExp(`^${name}`), "30");
      await enter(keeper, /^Flag/, "Gatehouse", names.at(-1) ?? "");
      await look("move", "Texian move");
      await enter(keeper, /^Skip/);
      for (const name of names)
        await screen.getByText(`${name}: Take off the 2 Officers`).waitFor();
      await look("reserves", "Mexican reserves");
      const order = screen.locator(".news > p").last();
      const size = await order.evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));
      assert(size >= (count > 8 ? 14 : 26), `the orders are set in ${size} px`);
      await enter(keeper, /^Stop/);
      await enter(keeper, /^Declare/);
      await screen
        .getByRole("region", { name: names.at(-1) })
        .getByText("Winner")
        .waitFor();
      await look("result", "Game over");
      await keeper.tab("Score");
      await assertLegible(keeper.page, `tally-${count}-score`);
    },
  );
}

browserTest("the big screen stays awake, with a wake lock or with none", async (rig) => {
  const { screen } = await begin(rig, 4);
  await screen.addInitScript(`navigator.wakeLock.request = async (type) => {
    document.documentElement.dataset.lock = type;
    return { release() {} };
  }`);
  await screen.reload();
  await screen.locator("html[data-lock=screen]").waitFor({ state: "attached" });
  assert.equal(await screen.locator("video").count(), 0);

  // So it is over plain HTTP. Chromium then stays awake for a live video that plays in view.
  await screen.addInitScript("delete Navigator.prototype.wakeLock");
  await screen.reload();
  const video = screen.locator("video");
  const isPlaying = (it: HTMLVideoElement) => !it.paused && it.videoWidth > 0 && it.currentTime > 0;
  await eventually(async () => assert(await video.evaluate(isPlaying)));
  assert.deepEqual(await video.boundingBox(), { x: 0, y: 0, ...BIG_SCREEN.viewport });
});
