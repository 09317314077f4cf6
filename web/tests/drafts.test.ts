/** Work in hand outlasts reloads, links, other tabs and slips of the finger. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { packSheet } from "../src/lab/link.ts";
import { sheetOf, specOf } from "../src/lab/spec.ts";
import { browserTest, eventually, type Rig, screenshot } from "./harness.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const editor = (page: Page) => field(page, "Dice text");

function holds(page: Page, name: string, value: string): Promise<void> {
  return eventually(async () => assert.equal(await field(page, name).inputValue(), value));
}

function reads(page: Page, text: string): Promise<void> {
  return eventually(async () => assert.equal(await editor(page).innerText(), text));
}

function labHas(page: Page, changes: string): Promise<void> {
  const card = page.getByRole("region", { name: "Your changes" });
  return eventually(async () => assert.equal(await card.locator("p").first().innerText(), changes));
}

async function write(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Makes a change in the odds lab, and waits until the address bar has followed it. */
async function changing(page: Page, change: () => Promise<void>): Promise<void> {
  const before = page.url();
  await change();
  await page.waitForURL((url) => url.href !== before);
}

/** A page of a browser that has these texts in its store already. */
async function withStored(rig: Rig, texts: Record<string, string>, address: string) {
  const page = await rig.open("/icon.svg");
  await page.evaluate((texts) => {
    for (const [key, text] of Object.entries(texts)) localStorage.setItem(`sandtable.${key}`, text);
  }, texts);
  await page.goto(address);
  return page;
}

const FRIENDS = { ...sheetOf(specOf("d10")), rolls: [specOf("d10"), specOf("d12")] };

browserTest("nothing done to a friend's link or a library link touches my sheet", async (rig) => {
  const page = await rig.open("/lab");
  await changing(page, () => write(page, "3d6 + 7"));
  await page.goto(`/lab#${await packSheet(FRIENDS)}`);
  await changing(page, () => button(page, "B d12").click());
  await page.goto("/lab");
  await reads(page, "3d6 + 7");

  await page.goto("/lab?library=alamo&roll=musket");
  await changing(page, () => field(page, "Firers").fill("9"));
  await page.reload();
  await holds(page, "Firers", "9");
  await screenshot(page, "lab-visit");
  await link(page, "Back to mine").click();
  await reads(page, "3d6 + 7");

  await button(page, "Library").click();
  await screenshot(page, "lab-other-sheets");
  await page.getByRole("link", { name: "Alamo: musket" }).click();
  await button(page, "Make this mine").click();
  await page.goto("/lab");
  await holds(page, "Firers", "9");
  await button(page, "Library").click();
  await link(page, "3d6 + 7").click();
  await reads(page, "3d6 + 7");
});

browserTest("a version that is closed comes back, even after a reload", async ({ open }) => {
  const page = await open("/lab");
  for (const text of ["d8 + 1", "d10 + 2"]) {
    await button(page, "+ Compare").click();
    await write(page, text);
  }
  await field(page, "Chance that").fill("value > 4");
  await button(page, "Remove B").click();
  await button(page, "Remove C").click();
  await page.keyboard.press("ControlOrMeta+z");
  await reads(page, "d10 + 2");
  await holds(page, "Chance that", "value > 4");
  await button(page, "C d10 + 2").waitFor();
  await button(page, "Undo closing B").click();
  await reads(page, "d8 + 1");

  await button(page, "Remove B").click();
  await page.reload();
  await button(page, "Library").click();
  await button(page, "Compare with d8 + 1").click();
  await reads(page, "d8 + 1");
});

browserTest("undoing a library text brings back the form with the text", async ({ open }) => {
  const page = await open("/lab");
  const openText = async (name: RegExp) => {
    await button(page, "Library").click();
    await page.getByRole("dialog").getByRole("button", { name }).click();
  };
  await field(page, "Firers").fill("33");
  await field(page, "Chance that").fill("hits > 9");
  await openText(/^Morale/);
  await field(page, "Quality").fill("4");
  await editor(page).press("ControlOrMeta+z");
  await holds(page, "Firers", "33");
  await holds(page, "Chance that", "hits > 9");
  await editor(page).press("ControlOrMeta+Shift+Z");
  await holds(page, "Quality", "4");
  await button(page, "Undo replacing A").click();
  await holds(page, "Firers", "33");

  // The same text again changes only the form, which the editor knows nothing of.
  await openText(/^Volley/);
  await holds(page, "Firers", "10");
  await button(page, "Undo replacing A").click();
  await holds(page, "Firers", "33");
});

browserTest("two tabs work on one sheet, and neither undoes the other", async ({ open }) => {
  const first = await open("/lab");
  await changing(first, () => write(first, "2d6"));
  const second = await first.context().newPage();
  await second.goto("/lab");
  await reads(second, "2d6");
  await first.keyboard.type(" + 1 + 2 + 3 + 4");
  await reads(second, "2d6 + 1 + 2 + 3 + 4");
  await changing(second, () => button(second, "+ Compare").click());
  await first.reload();
  await button(first, "B 2d6 + 1 + 2 + 3 + 4").waitFor();
});

browserTest("a set-up outlasts a reload, and resetting it can be undone", async ({ open }) => {
  const page = await open("/scenario/alamo");
  await field(page, "Garrison").fill("150");
  await field(page, "Duque").selectOption("new");
  await field(page, "Name of guest 1").fill("Inés");
  await field(page, "Your name").fill("Sam");
  await field(page, "Clock for each order").selectOption("120");
  await field(page, "The players throw real dice").check();
  await page.reload();
  await holds(page, "Garrison", "150");
  await holds(page, "Duque", "person:1");
  await holds(page, "Name of guest 1", "Inés");
  await holds(page, "Your name", "Sam");
  await holds(page, "Clock for each order", "120");
  assert(await field(page, "The players throw real dice").isChecked());

  await button(page, "Reset all").click();
  await page.getByText("The rules are unchanged.").waitFor();
  await button(page, "Undo").click();
  await holds(page, "Garrison", "150");
});

browserTest("a setting that is reset on the way to a table stays reset", async ({ open }) => {
  const page = await open("/playtest/alamo");
  await field(page, "Garrison").fill("150");
  await field(page, "Musket range").fill("9");
  await button(page, "Start a table").click();
  await page.getByText("This table has your changes").waitFor();
  await button(page, "Reset Garrison").click();
  await link(page, "Back to the lab").click();
  await labHas(page, "Changed: musket range 9.");
});

const OLD_WORK = {
  format: 1,
  settings: [{ name: "garrison", value: "150" }],
  edits: {},
  bases: {},
};

browserTest("playtesting a page's rules gives the lab those and no others", async (rig) => {
  const stored = { "playtest.work.alamo": JSON.stringify(OLD_WORK) };
  const page = await withStored(rig, stored, "/scenario/alamo");
  await field(page, "Musket range").fill("9");
  await link(page, "Playtest these rules with bots").click();
  await page.getByRole("dialog").getByText("would be lost: garrison 150.").waitFor();
  await button(page, "Replace them").click();
  await labHas(page, "Changed: musket range 9.");
});

browserTest("what a browser holds already is read, and rubbish is passed over", async (rig) => {
  const seating = { sitters: { cos: { style: "gone" }, duque: { person: -1 } }, names: [7] };
  const stored = {
    lab: await packSheet(FRIENDS),
    "lab.sheets": '{"own":"x","sheets":[null,{"id":"x","sheet":{"rolls":3}}]}',
    "lab.aside": "{not json",
    "playtest.work.alamo": JSON.stringify(OLD_WORK),
    "playtest.plan.alamo": '{"format":1,"kind":"compare","games":"77","over":5}',
    "setup.alamo": JSON.stringify({ seating, settings: [{ name: "gone", value: "1" }], timing: 4 }),
    stale: '{"format":1,"expires":1}',
  };
  const page = await withStored(rig, stored, "/lab");
  await button(page, "B d12").waitFor();
  await page.goto("/playtest/alamo");
  await labHas(page, "Changed: garrison 150.");
  await holds(page, "Games", "77");
  assert.equal(await page.evaluate(() => localStorage.getItem("sandtable.stale")), null);
  await page.goto("/scenario/alamo");
  await holds(page, "Pace of the bots", "700");
  await button(page, "Watch the bots play").click();
  await page.waitForURL(/\/game\//);
});

browserTest("a full store is told of, and the work still outlasts a reload", async ({ open }) => {
  const page = await open("/scenario/alamo");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await field(page, "Garrison").fill("150");
  await page.getByText("storage is full or switched off").waitFor();
  await screenshot(page, "storage-full");
  await page.reload();
  await holds(page, "Garrison", "150");

  await field(page, "Garrison").fill("151");
  await page.evaluate(() => localStorage.clear());
  await field(page, "Garrison").fill("152");
  await page.getByText("storage is full").waitFor({ state: "detached" });
});

browserTest("with storage barred, work lasts as long as the tab", async ({ open }) => {
  const page = await open("/icon.svg");
  await page.addInitScript(`for (const store of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, store, { get() { throw new DOMException("", "SecurityError"); } });
  }`);
  await page.goto("/lab");
  await changing(page, () => write(page, "3d6 + 7"));
  await page.getByText("storage is full or switched off").waitFor();
  await page.reload();
  await reads(page, "3d6 + 7");
  await changing(page, () => write(page, "3d6 + 8"));
  await link(page, "Games").click();
  await link(page, "Odds lab").first().click();
  await reads(page, "3d6 + 8");
});
