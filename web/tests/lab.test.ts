/** The odds lab, in a browser. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { assertFits, browserTest, eventually, PHONE, screenshot } from "./harness.ts";

const editor = (page: Page) => page.getByRole("textbox", { name: "Dice text" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });

async function write(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
}

/** The chances in one row of the table, once nothing is being solved. */
async function chances(page: Page, result: string): Promise<string[]> {
  const settled = page.locator('.lab-results[aria-busy="false"]');
  const heading = page.getByRole("rowheader", { name: result, exact: true });
  const row = settled.getByRole("row").filter({ has: heading });
  await row.waitFor();
  return (await row.getByRole("cell").allInnerTexts()).map((cell) => cell.replace(/\s+/g, " "));
}

function shows(page: Page, result: string, expected: string[]): Promise<void> {
  return eventually(async () => assert.deepEqual(await chances(page, result), expected));
}

browserTest("an expression is charted in each view, and in fractions", async ({ open }) => {
  const page = await open("/");
  await page.getByRole("link", { name: "Odds lab" }).click();
  await write(page, "2d6");
  await shows(page, "7", ["16.67%"]);
  await eventually(async () => assert.equal(await page.locator(".chart-series rect").count(), 11));
  await page.locator(".chart-series rect").nth(5).hover();
  assert.match(await page.locator(".chart-readout").innerText(), /^7\s+A\s+16.67%/);
  await screenshot(page, "lab-bars");
  await page.getByRole("radio", { name: "At least" }).check();
  await shows(page, "9 or more", ["27.78%"]);
  await page.keyboard.press("ArrowRight");
  await field(page, "Fractions").check();
  await shows(page, "4 or less", ["16.67% 1/6"]);

  await write(page, "100d6");
  await eventually(async () =>
    assert.deepEqual((await chances(page, "350 or less"))[0]?.split(" ")[0], "51.17%"),
  );
  await eventually(async () => assert.equal(await page.locator(".chart-series .line").count(), 1));
  await page.getByText("are not shown").waitFor();
  await screenshot(page, "lab-curve");

  await button(page, "+ Compare").click();
  await write(page, "d6 > 4");
  await shows(page, "no or lower", ["–", "66.67% 2/3"]);
  await eventually(async () =>
    assert.equal(await page.getByRole("img", { name: "Chart of the odds" }).count(), 2),
  );
});

browserTest("the form follows the roll, and refuses what does not fit", async ({ open }) => {
  const page = await open("/lab");
  await write(
    page,
    `const bonus: 0..3 = 0
    enum Range { near, far }
    roll fire(men: 1..20, range: Range = near, dark: bool = false) {
      let needs = (if range == near then 4 else 6) + dark - bonus
      return { hits: count(men of d6, needs+), luck: d2 }
    }`,
  );
  await field(page, "Men").waitFor();
  await shows(page, "1", ["50.00%"]);
  await field(page, "Men").press("ArrowUp");
  await shows(page, "2", ["25.00%"]);
  await field(page, "Dark").check();
  await shows(page, "2", ["11.11%"]);
  await field(page, "Range").selectOption("far");
  await shows(page, "0", ["100%"]);
  await page.locator("summary", { hasText: "Settings" }).press("Enter");
  await field(page, "Bonus").fill("1");
  await shows(page, "2", ["2.78%"]);

  await field(page, "Chance that").fill("hits >=");
  await page.getByRole("alert").waitFor();
  await shows(page, "2", ["2.78%"]);
  await field(page, "Chance that").fill("hits == 2 and luck == 1");
  await page.locator("output", { hasText: "1.39%" }).waitFor();
  await field(page, "Chance that").fill("");
  await field(page, "Chart").selectOption("luck");
  await shows(page, "2", ["50.00%"]);

  await field(page, "Men").fill("21");
  await page.getByText("Give a whole number from 1 to 20.").waitFor();
  await page.getByText("as it last worked").waitFor();
  // The changed const and arguments go with the text that declared them.
  await write(page, "d4");
  await shows(page, "4", ["25.00%"]);
});

browserTest("an error is shown in its place, and goes when it is mended", async ({ open }) => {
  const page = await open("/lab");
  await write(page, "# Béxar 🎲\nroll main(firers: 1..9 = 2) {\nreturn firer of d6\n}");
  await eventually(async () => assert.match(await page.getByRole("alert").innerText(), /firers/));
  await eventually(async () =>
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "firer"),
  );
  await eventually(async () =>
    assert.deepEqual(await page.locator(".code-keyword").allInnerTexts(), ["roll", "return", "of"]),
  );
  await eventually(async () => assert.equal(await page.locator(".code-dice").innerText(), "d6"));
  await screenshot(page, "lab-error");

  await button(page, "Go to line 3").click();
  await page.keyboard.type("firers");
  await shows(page, "7", ["16.67%"]);
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
  await eventually(async () => assert.equal(await page.getByRole("alert").count(), 0));

  await write(page, "6 / (d6 - 1)");
  await page.getByRole("alert").getByText("zero").waitFor();
  await editor(page).press("Tab");
  await eventually(async () =>
    assert.equal(await page.locator(":focus").innerText(), "Go to line 1"),
  );
  await write(page, "9007199254740992 + d2");
  await page.getByRole("alert").getByText("too large to chart").waitFor();
});

browserTest("rolls are compared, and a link shares the lot", async ({ open }) => {
  const page = await open("/lab");
  await write(page, "2d6");
  await button(page, "+ Compare").click();
  await write(page, "d12");
  await button(page, "Library").click();
  await page.getByRole("searchbox").fill("pool and save");
  await button(page, "Compare with Pool and save").click();
  await field(page, "Dice").fill("12");
  await field(page, "Needs").fill("1");
  await page.getByRole("radio", { name: "At least" }).check();
  const expected = ["58.33%", "50.00%", "100%"];
  await shows(page, "7 or more", expected);
  await screenshot(page, "lab-compared");

  await button(page, "Share").click();
  const link = await field(page, "Link for these odds").inputValue();
  const phone = await open(link, PHONE);
  await shows(phone, "7 or more", expected);
  assert.equal(await field(phone, "Dice").inputValue(), "12");
  await assertFits(phone);

  await page.keyboard.press("Escape");
  await page.waitForURL(link);
  await button(page, "Remove B").click();
  await page.waitForURL((url) => url.href !== link);
  await page.reload();
  await shows(page, "7 or more", ["58.33%", "100%"]);

  await page.goto(link.slice(0, -20));
  await page.getByRole("alert").getByText("This link is damaged").waitFor();
  await shows(page, "7 or more", ["58.33%", "100%"]);
});

browserTest("everything in the library opens and is solved", async ({ open }) => {
  const page = await open("/lab");
  await button(page, "Library").click();
  await page.getByRole("heading", { name: "Shooting systems" }).waitFor();
  const texts = page.locator(".lab-groups li > :first-child");
  const titles = await texts.locator("strong").allInnerTexts();
  assert(titles.length > 20);
  for (const [at, title] of titles.entries()) {
    await texts.nth(at).click();
    await page.locator('.lab-results[aria-busy="false"]').waitFor();
    await eventually(async () =>
      assert.equal(await page.locator(".chart-series.solved").count(), 1, title),
    );
    await button(page, "Library").click();
  }
});

browserTest("a file is opened and saved, and opening can be undone", async ({ open }) => {
  const page = await open("/lab");
  await write(page, "d8");
  await button(page, "Library").click();
  const choose = (name: string, buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  await choose("huge.dice", Buffer.alloc(2 << 20, " "));
  await page.getByRole("alert").getByText("limit of 1 MB").waitFor();
  await choose("mine.dice", Buffer.from("## <img src=x>\r\nroll main() { return d5 }\r\n"));
  await shows(page, "5", ["20.00%"]);
  await page.getByRole("region", { name: "The roll" }).getByText("<img src=x>").waitFor();

  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  assert.equal(saved.suggestedFilename(), "mine.dice");
  assert.match(await readFile(await saved.path(), "utf8"), /return d5/);
  await editor(page).press("ControlOrMeta+z");
  await shows(page, "8", ["12.50%"]);
});

browserTest("a guessed code page is told of, however a file is opened", async ({ open }) => {
  const saved = (word: string, encoding: BufferEncoding) => ({
    name: "mine.dice",
    mimeType: "text/plain",
    buffer: Buffer.from(`# ${word}\r\nroll main() { return d5 }\r\n`, encoding),
  });
  const page = await open("/lab");
  const note = page.getByRole("status").filter({ hasText: "is not in UTF-8" });
  const choose = (file: ReturnType<typeof saved>) =>
    page.locator("input[type=file]").setInputFiles(file);
  await button(page, "Library").click();
  await choose(saved("Liège", "latin1"));
  await note.getByText(/windows-1250, so line 1 has Ličge.*save it as UTF-8/).waitFor();
  await screenshot(page, "lab-code-page");
  await button(page, "Library").click();
  await choose(saved("Liège", "utf8"));
  await editor(page).getByText("Liège").waitFor();
  assert.equal(await note.count(), 0);

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const carried = new DataTransfer();
      carried.items.add(new File([new Uint8Array(bytes)], "mine.dice"));
      return carried;
    },
    Array.from(saved("Béxar", "latin1").buffer),
  );
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await note.getByText("Béxar").waitFor();
  await editor(page).getByText("# Béxar").waitFor();

  await page.goto("/playtest/starter");
  await page.getByRole("radio", { name: "rules.dice" }).check();
  await choose(saved("Béxar", "latin1"));
  await note.getByText("windows-1252").waitFor();
  await screenshot(page, "playtest-code-page");
});

browserTest("a solve that is overtaken is cancelled", async ({ open }) => {
  const page = await open("/lab");
  await chances(page, "1");
  // The first solve is held back, as a slow one would be.
  const held = new Promise((hold) => page.route("**/api/lab/solve", hold, { times: 1 }));
  await write(page, "d20");
  await held;
  const cancelled = page.waitForEvent("requestfailed");
  await write(page, "d4");
  assert.equal((await cancelled).postDataJSON().text, "d20");
  await shows(page, "4", ["25.00%"]);
});

browserTest("the lab outlasts its server", async ({ open, server }) => {
  const page = await open("/lab");
  await chances(page, "1");
  await server.stop();
  await write(page, "d10");
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();
  await server.start();
  await button(page, "Try again").click();
  await shows(page, "10", ["10.00%"]);
});

browserTest("a roll takes any dice, and its best play is a table", async ({ open }) => {
  const page = await open("/");
  await page.getByRole("link", { name: "Odds lab" }).click();
  await write(
    page,
    `roll again(dice: pool = 1d4) { me wants most result
let worst = ask me for up to 1 of dice, "Which goes again?"
return reroll(dice, worst) }`,
  );
  await shows(page, "4", ["37.50%"]);
  const play = page.locator(".lab-play");
  await play.getByRole("row", { name: "3 none" }).waitFor();
  await screenshot(page, "lab-play");
  await page.getByRole("textbox", { name: /^dice$/i }).fill("d2 + d4");
  await play.getByRole("row", { name: "1(d2) 1(d4) 1(d4)" }).waitFor();
});
