/** The playtest lab, in a browser. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import type { Page } from "playwright-core";
import type { RunEntry, RunGame } from "../src/protocol.ts";
import { assertFits, browserTest, eventually, PHONE, screenshot } from "./harness.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const report = (page: Page) => page.frameLocator('iframe[title="Report"]');

/** Waits until the server has checked the changes, and the page lists them so. */
async function changed(page: Page, words: string): Promise<void> {
  await page.locator('[aria-label="Your changes"][aria-busy="false"]').getByText(words).waitFor();
}

/** Replaces the line of the musket's roll that throws its dice. */
async function rewriteShots(page: Page, line: string): Promise<void> {
  await page.locator(".cm-line", { hasText: "let shots =" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText(line);
}

async function saved(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await file.path(), "utf8");
}

async function makeTheBattleSmall(page: Page): Promise<void> {
  await field(page, "Garrison").fill("30");
  await field(page, "Units per column").fill("2");
  await changed(page, "garrison 30 and units per column 2");
}

browserTest("a rule is edited, run, cancelled, run again, watched and played", async (rig) => {
  const page = await rig.open("/");
  const card = page.getByRole("article", { name: "The Alamo, 1836" });
  await card.getByRole("link", { name: "Playtest it with bots" }).click();
  await makeTheBattleSmall(page);
  await choose(page, "rules.dice");
  await field(page, "Go to a roll").selectOption("musket");
  await rewriteShots(page, "let shots = fyrers of d6");
  await page.locator(".cm-lintRange-error", { hasText: "fyrers" }).waitFor();
  await page.locator("button:disabled", { hasText: "Run the playtest" }).waitFor();
  await screenshot(page, "playtest-fault");
  await rewriteShots(page, "let shots = firers of d8");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.reload();
  await changed(page, "rules.dice, garrison 30");

  // A million games take hours, so this run is sure to be cancelled.
  await field(page, "Games").fill("1,000,000");
  await field(page, "Seed").fill("7");
  await button(page, "Run the playtest").click();
  await page.getByText(/^[1-9][\d,]* of 1,000,000 games/).waitFor();
  // On many cores later games may end before the first does, and a report needs the first.
  await eventually(async () => {
    const [run] = await rig.server.api<RunEntry[]>("playtests");
    assert((run?.played ?? 0) > 5 * availableParallelism());
  });
  await screenshot(page, "playtest-running");
  await button(page, "Cancel").click();
  await page.getByText("This run was cancelled after").waitFor();
  await report(page).getByText("These results are partial").waitFor();

  await button(page, "Edit these rules").click();
  await page.getByRole("region", { name: "Recent runs" }).getByText("partial").first().waitFor();
  await choose(page, "Compare");
  await field(page, "Judge by").selectOption("turns");
  await field(page, "Games").fill("3");
  await button(page, "Run the comparison").click();
  const links = report(page).locator('a[href^="/playtest/run/"]');
  await links.first().waitFor();
  await report(page).locator(".lead", { hasText: "“turns played”" }).waitFor();
  await report(page).getByRole("insertion").getByText("let shots = firers of d8").waitFor();
  await screenshot(page, "playtest-report");
  assert.match(await saved(page, "Save the report"), /replay alamo-edited --seed 7/);

  const path = (await links.last().getAttribute("href")) ?? "";
  const [viewer] = await Promise.all([page.context().waitForEvent("page"), links.last().click()]);
  await viewer.getByRole("slider", { name: "Moment of the game" }).press("End");
  await button(viewer, "To the result").click();
  const [id, batch, game] = path.split("/").slice(-3);
  const route = `playtests/${id}/batches/${batch}/games/${game}`;
  const { outcome } = (await rig.server.api<RunGame>(route)).replay;
  const ending = outcome?.text.slice(-30) ?? "counted as unfinished";
  await viewer.locator(".banner", { hasText: ending }).first().waitFor();
  await viewer.close();

  await button(page, "Start a table").click();
  await page.getByText("Changed: rules.dice, garrison 30").waitFor();
  await page.getByText("This table has your changes").waitFor();
  await button(page, "Start the game").click();
  await page.waitForURL(/\/game\//);
  const table = new URL(page.url()).pathname.split("/").at(-1);
  const { charter } = await rig.server.api<{ charter: { rules: string } }>(`games/${table}/export`);
  assert.match(charter.rules, /let shots = firers of d8/);
});

browserTest("on a phone, a sweep is run, and changes are saved and reset", async (rig) => {
  const page = await rig.open("/playtest", PHONE);
  await page.getByRole("link", { name: "The Alamo" }).click();
  await makeTheBattleSmall(page);
  await choose(page, "Sweep");
  await button(page, "Run the sweep").click();
  await page.getByRole("alert").getByText("Choose a setting to sweep.").waitFor();
  await field(page, "Setting").selectOption("musket_range");
  await field(page, "Values of musket range").fill("4..12:8");
  await field(page, "Games").fill("2");
  await assertFits(page);
  await button(page, "Run the sweep").click();
  await report(page).getByRole("heading", { name: "Point by point" }).waitFor();
  await assertFits(page);
  const [run] = await rig.server.api<RunEntry[]>("playtests");
  assert.deepEqual([run?.played, run?.planned], [4, 4]);

  await field(page, "Game").fill("1");
  await field(page, "Version of the rules").selectOption("Musket_range=12");
  await button(page, "Watch").click();
  await page.getByText(`Game 1 of seed ${run?.seed} · musket_range=12`).waitFor();
  await page.getByRole("slider", { name: "Moment of the game" }).waitFor();
  await screenshot(page, "playtest-watch-phone");

  await page.goto("/playtest/alamo");
  await button(page, "Save…").click();
  assert.match(await saved(page, "Save rules.dice"), /^const garrison: 20\.\.2000 = 30$/m);
  await button(page, "Close").click();
  await button(page, "Reset…").click();
  await button(page, "Reset").click();
  await changed(page, "None yet");
});

browserTest("a game is audited, balanced and priced, with a ban", async (rig) => {
  const page = await rig.open("/playtest/starter", PHONE);
  const ask = async (action: string, heading: string, name: string) => {
    await assertFits(page);
    await screenshot(page, `playtest-${name}-form`);
    await button(page, action).click();
    await report(page).getByText(heading).first().waitFor();
    await assertFits(page);
    await screenshot(page, `playtest-${name}`);
  };
  await field(page, "Turn limit").fill("2");
  await changed(page, "turn limit 2");
  await choose(page, "Price");
  assert.equal(await field(page, "Games").inputValue(), "2000");
  await field(page, "Games").fill("2");
  await ask("Find the prices", "between random armies", "price");

  await page.goto("/playtest/starter");
  await choose(page, "Audit");
  await field(page, "Games").fill("1");
  await field(page, "Ban").selectOption("blue=rally");
  await ask("Run the audit", "Without each action", "audit");
  await report(page).getByText("banned: blue=rally").waitFor();

  await page.goto("/playtest/starter");
  await choose(page, "Balance");
  await field(page, "Setting").selectOption("turn_limit");
  await field(page, "Values of turn limit").fill("1..3");
  await button(page, "Find the balance").click();
  await page.getByRole("alert").getByText("Choose a target.").waitFor();
  await field(page, "Target").selectOption("turns");
  await field(page, "Wanted average").fill("1");
  await field(page, "Second target").selectOption("wins.red");
  await field(page, "Wanted share, in %").fill("50");
  await ask("Find the balance", "To play it, add --set turn_limit=1", "balance");
  await button(page, "Watch").click();
  await page.getByRole("slider", { name: "Moment of the game" }).waitFor();
});
