/** Every page but a table can be read on a small phone, a usual one and a big screen. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { browserTest, eventually, type Rig } from "./harness.ts";
import { assertLegible, SCREENS } from "./legible.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });

function onEachScreen(name: string, address: string, run: (page: Page, rig: Rig) => Promise<void>) {
  browserTest(name, async (rig) => {
    for (const screen of SCREENS) {
      const page = await rig.open(address, screen);
      await run(page, rig);
      await page.close();
    }
  });
}

onEachScreen("the lobby, a set-up and its invitations are legible", "/", async (page) => {
  await page.getByRole("article").first().waitFor();
  for (const scenario of ["alamo-tally", "mission", "tma6-fantasy", "alamo"]) {
    await page.goto(`/scenario/${scenario}`);
    await page.getByRole("region", { name: "Seats" }).waitFor();
    await assertLegible(page, `setup-${scenario}`, ".start-bar");
  }
  for (const part of ["Dice", "Rules", "Settings"]) {
    await page.getByRole("radio", { name: part, exact: true }).check();
    await assertLegible(page, `setup-${part}`);
  }
  await field(page, "Garrison").fill("150");
  await field(page, "Duque").selectOption("new");
  await field(page, "Name of guest 1").fill("Maximiliana Featherstonehaugh");
  await assertLegible(page, "setup-changed", ".start-bar");
  await button(page, "Invite the players").click();
  await page.getByRole("img", { name: /code/i }).first().waitFor();
  await assertLegible(page, "invitations");
  await page.goto("/");
  await page.getByText("Maximiliana").first().waitFor();
  await assertLegible(page, "lobby");
});

const ODDS = ".lab-plot";

async function inView(page: Page, words: string): Promise<boolean> {
  const box = await page.getByText(words).filter({ visible: true }).first().boundingBox();
  return box !== null && box.y + box.height <= (page.viewportSize()?.height ?? 0);
}

onEachScreen("the odds lab is legible, with its odds in plain view", "/lab", async (page) => {
  await page.locator(".chart").waitFor();
  await assertLegible(page, "lab", ODDS);
  await eventually(async () => assert(await inView(page, "average 4.17")));
  await field(page, "Chance that").fill("hits >= 3");
  await page.getByText("94.53%").filter({ visible: true }).first().waitFor();
  await assertLegible(page, "lab-chance", `${ODDS}, .lab-condition`);
  await button(page, "Library").click();
  await page.getByRole("heading", { name: "Shooting systems" }).waitFor();
  await assertLegible(page, "lab-library");
  await button(page, "Compare with 2d6 + 1").click();
  await page.locator(".chart-series.solved").nth(1).waitFor();
  await assertLegible(page, "lab-compared", ODDS);
  await button(page, "Share").click();
  await field(page, "Link for these odds").waitFor();
  await assertLegible(page, "lab-share");
  await page.goto("/lab?library=alamo&roll=musket");
  await page.locator(".chart").waitFor();
  await assertLegible(page, "lab-alamo", ODDS);
});

onEachScreen("the playtest lab is legible", "/playtest", async (page) => {
  await page.getByRole("heading", { name: "Choose a scenario" }).waitFor();
  await assertLegible(page, "playtest-front");
  await page.goto("/playtest/tma6-musket");
  await page.getByRole("radio", { name: "rules.dice" }).check();
  await page.getByRole("radio", { name: "Sweep" }).check();
  await field(page, "Setting").selectOption("musket_range");
  await field(page, "Games").fill("1");
  await assertLegible(page, "playtest-workbench");
  await button(page, "Run the sweep").click();
  await button(page, "Watch").waitFor();
  await assertLegible(page, "playtest-run");
  await button(page, "Watch").click();
  await page.getByRole("slider", { name: "Moment of the game" }).waitFor();
  await assertLegible(page, "playtest-watch", ".table-scrubber");
});
