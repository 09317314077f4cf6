/** The odds lab's "Chance that". */
import { browserTest, PHONE } from "./harness.ts";

browserTest("Chance that takes the example that it shows", async ({ open }) => {
  const page = await open("/lab", PHONE);
  await page.getByRole("textbox", { name: "Dice text" }).press("ControlOrMeta+a");
  await page.keyboard.insertText("d8");
  const chance = page.getByLabel("Chance that", { exact: true });
  await chance.and(page.getByPlaceholder("value >= 3")).waitFor();
  await chance.fill("value >= 3");
  await page.locator("output", { hasText: "75.00%" }).waitFor();
});
