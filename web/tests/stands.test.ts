/** Other last stands, from the lobby to the table. */
import assert from "node:assert/strict";
import { browserTest, PHONE, screenshot } from "./harness.ts";
import { Hands } from "./table-hands.ts";

browserTest("three players split Rorke's Drift, and it never speaks of the Alamo", async (rig) => {
  const page = await rig.open("/scenario/rorkes-drift");
  page.setDefaultTimeout(30_000);
  await page.getByLabel("Redcoat players", { exact: true }).fill("3");
  await page.getByText("Hospital and Wagons").first().waitFor();
  await page.getByLabel("Rifle range", { exact: true }).fill("25cm");
  await page.getByText("Changed: redcoat players 3 and rifle range 25cm.").waitFor();
  await page.getByRole("button", { name: "Start the game", exact: true }).click();
  await page.waitForURL(/\/game\//);
  const hands = new Hands(page, {});
  for (let order = 0; order < 4; order++) {
    await hands.asked();
    await hands.press("Suggest");
    await hands.confirm();
  }
  await screenshot(page, "drift-table");
  await page.getByText("Hospital and Wagons").first().waitFor();
  for (const tab of ["Score", "Key", "Game", "Log"]) {
    await hands.tab(tab);
    assert.doesNotMatch(
      await page.locator("body").innerText(),
      /Texian|Mexican|Alamo\b(?!'s rules)|Hero/,
    );
  }
  await screenshot(await rig.open("/", PHONE), "drift-lobby");
});
