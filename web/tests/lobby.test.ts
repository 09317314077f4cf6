/** The lobby, in a browser. */
import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import type { Locator, Page } from "playwright-core";
import type { GameEntry, Message, Replay, Welcome } from "../src/protocol.ts";
import { assertFits, browserTest, PHONE, type Server, screenshot } from "./harness.ts";

const MARKUP = `<img src=x onerror="throw 1">&amp;`;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const card = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });

/** What the server tells the page of the table that `act` takes it to. */
async function sitDown(page: Page, act: () => Promise<unknown>): Promise<Welcome> {
  const welcome = new Promise<Welcome>((heard) => {
    page.once("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => {
        const message: Message = JSON.parse(String(payload));
        if (message.type === "welcome") heard(message.table);
      });
    });
  });
  await act();
  return welcome;
}

const seatsHeld = ({ you, info }: Welcome) =>
  you.seats.map(({ seat }) => info.about.seats[seat]?.key);

async function onlyGame(server: Server): Promise<GameEntry> {
  const [game, ...others] = await server.api<GameEntry[]>("games");
  assert(game && others.length === 0, "there should be just one game");
  return game;
}

browserTest("one click commands a column against bots, and one resumes", async (rig) => {
  const page = await rig.open("/");
  await button(page, "Command Duque").waitFor();
  await page.waitForFunction(() => {
    const pen = document.querySelector("canvas")?.getContext("2d");
    const pixels = pen?.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer;
    return pixels && new Set(new Uint32Array(pixels)).size > 100;
  });
  await screenshot(page, "lobby");

  const table = await sitDown(page, () => button(page, "Command Duque").dblclick());
  assert.deepEqual(seatsHeld(table), ["duque"]);
  assert.equal(table.status.paused, false);
  assert(table.you.master);
  const { seats } = await onlyGame(rig.server);
  assert.equal(seats.filter(({ holder }) => holder.kind === "bot").length, seats.length - 1);

  await page.goto("/");
  const resumed = await sitDown(page, () => link(page, "Resume").press("Enter"));
  assert.deepEqual(seatsHeld(resumed), ["duque"]);
  await page.goBack();
  const watched = await sitDown(page, () => link(page, "Watch").click());
  assert.deepEqual(watched.you, { seats: [], master: null });
});

browserTest("a group's scenarios share one card, and any of them can be played", async (rig) => {
  const page = await rig.open("/", PHONE);
  const missions = page.getByRole("article").filter({ hasText: "Mission 2" });
  await page.getByRole("navigation", { name: "Choose a game" }).getByText("Platoon missions").tap();
  assert(await missions.evaluate((card) => card.contains(document.activeElement)));
  await missions.getByRole("combobox", { name: "scenarios" }).selectOption("mission-2");
  await missions.getByRole("heading", { name: "Mission 2" }).waitFor();
  await assertFits(page);
  const table = await sitDown(page, () => button(page, "Share this device").tap());
  assert.deepEqual([table.info.name, seatsHeld(table)], ["mission-2", ["attacker", "defender"]]);
});

browserTest("settings, seats, styles and the clock all reach the game", async ({ open }) => {
  const page = await open("/");
  await link(page, "Invite friends or change the rules").first().click();
  await field(page, "Garrison").fill("100");
  await field(page, "Search the rules").fill("promote");
  await field(page, "Promote officers").check();
  await field(page, "Search the rules").fill("");
  await field(page, "Source").selectOption("printed");
  await field(page, "Bowie needs").fill("3");
  const marks = await page.locator(".dial .source-mark").allInnerTexts();
  assert.deepEqual([...new Set(marks)], ["printed"]);

  await field(page, "Romero").selectOption({ label: "You" });
  await field(page, "Morales").selectOption({ label: "Bot: siege" });
  await field(page, "Your name").fill("Ann");
  await field(page, "Clock for each order").selectOption({ label: "2 minutes" });

  await field(page, "Source").selectOption("");
  await page.getByRole("radio", { name: "Rules" }).check();
  await page.getByText(/fit to fight on a roll of 3 or more.*house/).waitFor();
  await screenshot(page, "rules");

  // The lab is given the changed settings, and the form is as it was left on coming back.
  await page.getByRole("radio", { name: "Dice" }).check();
  await link(page, "See the odds of bowie fit").click();
  await page.getByRole("row", { name: "yes 66.67%" }).waitFor();
  await field(page, "Roll").selectOption("melee");
  await page.waitForFunction(() => {
    const name = [...document.querySelectorAll(".code-item")].find(
      (it) => it.textContent === "melee",
    );
    const { x = 0, y = 0 } = name?.getBoundingClientRect() ?? {};
    return name && document.elementFromPoint(x + 4, y + 4) === name;
  });
  await page.goBack();

  const table = await sitDown(page, () => button(page, "Start the game").click());
  const setting = (name: string) => table.info.rules.settings.find((it) => it.name === name)?.value;
  assert.deepEqual(["garrison", "promote_officers"].map(setting), ["100", "true"]);
  assert.deepEqual(seatsHeld(table), ["cos", "romero"]);
  assert.equal(table.status.timing.clock_seconds, 120);
  assert.deepEqual(
    table.status.seats.slice(-2).map(({ holder }) => holder),
    [
      { kind: "person", name: "Ann" },
      { kind: "bot", style: "siege" },
    ],
  );
});

browserTest("a game is set up by keyboard alone", async ({ open }) => {
  const page = await open("/");
  const tabTo = async (control: Locator) => {
    await control.waitFor();
    for (let presses = 0; presses < 300; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches ${control}`);
  };
  await tabTo(link(page, "Invite friends or change the rules").first());
  await page.keyboard.press("Enter");
  await tabTo(field(page, "Cos"));
  const passed = [];
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp", "ArrowUp"]) {
    await page.keyboard.press(key);
    passed.push(await field(page, "Cos").locator(":checked").textContent());
  }
  assert.deepEqual(passed, ["Guest 1", "Bot: storm", "Bot: rush", "Bot: storm", "Guest 1", "You"]);
  await tabTo(field(page, "Garrison"));
  const garrison = Number(await field(page, "Garrison").inputValue()) + 1;
  await page.keyboard.press("ArrowUp");
  await page.getByText(`Changed: garrison ${garrison}.`).waitFor();
  await tabTo(button(page, "Start the game"));
  assert.deepEqual(seatsHeld(await sitDown(page, () => page.keyboard.press("Enter"))), ["cos"]);
});

browserTest("a set-up that cannot be played says why, and loses nothing", async (rig) => {
  const page = await rig.open("/scenario/alamo", PHONE);
  const refused = async (why: RegExp) => {
    await page.getByRole("alert").filter({ hasText: why }).waitFor();
    await page.locator(".start-bar button:disabled").waitFor();
  };
  await field(page, "Ladders per column").fill("9");
  for (const wrong of ["19", "", "100.5", "1e2", "9".repeat(30)]) {
    await field(page, "Garrison").fill(wrong);
    await refused(/Garrison.*from 20 to 2000/s);
  }
  // Each of these is within its own bounds, so only the scenario can tell.
  await field(page, "Garrison").fill("20");
  await field(page, "Tennesseans").fill("500");
  await refused(/Tennesseans/i);
  await assertFits(page);
  await screenshot(page, "setup-refused");
  await button(page, "Reset Garrison").click();
  await button(page, "Reset Tennesseans").click();

  await field(page, "Duque").selectOption({ label: "A new guest" });
  await field(page, "Your name").fill("Ann");
  await field(page, "Name of guest 1").fill(" Ann ");
  await refused(/Two people are called “Ann”/);
  await field(page, "Name of guest 1").fill("Bob");

  // The server is lost while a setting is checked, and then again as the game is started.
  await rig.server.stop();
  const unanswered = page.waitForEvent("requestfailed", (it) => /"8"/.test(it.postData() ?? ""));
  await field(page, "Ladders per column").fill("8");
  await unanswered;
  await refused(/The server cannot be reached/);
  await rig.server.start();
  await page.locator(".start-bar").getByText("Changed:").waitFor();
  await rig.server.stop();
  await button(page, "Invite the players").click();
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();
  await rig.server.start();
  const table = await sitDown(page, () => button(page, "Invite the players").click());
  const ladders = table.info.rules.settings.find(({ name }) => name === "ladders_per_column");
  assert.equal(ladders?.value, "8");
});

browserTest("each guest has one link for all his seats, and names stay text", async ({ open }) => {
  const page = await open("/scenario/alamo");
  await button(page, "Mexicans: all to guests").click();
  await field(page, "Name of guest 1").fill(MARKUP);
  await field(page, "Morales").selectOption({ label: MARKUP });
  await field(page, "North wall").selectOption({ label: "You" });
  await button(page, "Invite the players").click();

  await card(page, MARKUP).getByRole("img", { name: "QR code" }).waitFor();
  const names = await page.locator(".invitation h2").allInnerTexts();
  assert.deepEqual(names, ["You", MARKUP, "Guest 2", "Guest 3", "Spectators", "Game master"]);
  await screenshot(page, "invitations");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, `Copy the link for ${MARKUP}`).click();
  await button(page, `Copied the link for ${MARKUP}`).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());

  const guest = await open("/", PHONE);
  const seated = await sitDown(guest, () => guest.goto(copied));
  assert.deepEqual(seatsHeld(seated), ["cos", "morales"]);
  assert.deepEqual([seated.status.paused, seated.you.master], [true, null]);
  await card(page, MARKUP).getByText("At the table").waitFor();

  const begun = await sitDown(page, () => button(page, "Begin the game").click());
  assert.deepEqual([seatsHeld(begun), begun.status.paused], [["north_wall"], false]);
  await page.goto("/");
  await page.getByText(`${MARKUP} (Cos and Morales)`).waitFor();
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

browserTest("a finished game is exported, deleted and imported", async ({ open, server }) => {
  const settings = Object.entries({ garrison: "60", units_per_column: "2" });
  const { id } = await server.createGame("alamo", [], {
    settings: settings.map(([name, value]) => ({ name, value })),
  });
  while (!(await onlyGame(server)).outcome) await new Promise((wake) => setTimeout(wake, 200));
  const played = await server.api<Replay>(`games/${id}/replay`);

  const page = await open("/");
  const finished = page.getByRole("region", { name: "Finished games" });
  await finished.getByText(played.outcome?.text ?? "no result").waitFor();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  assert.match(file.suggestedFilename(), /\.sandtable$/);
  const exported = await readFile(await file.path());

  await button(page, "Delete").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await button(page, "Delete it").waitFor();
  assert.equal((await onlyGame(server)).id, id);
  await button(page, "Delete it").click();
  await finished.waitFor({ state: "detached" });

  const choose = (name: string, buffer: Buffer) =>
    page
      .locator(".import input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer });
  for (const wrong of [
    Buffer.from("a shopping list"),
    exported.subarray(0, 200),
    Buffer.from(""),
  ]) {
    await Promise.all([page.waitForResponse("**/api/import"), choose("wrong.sandtable", wrong)]);
    await page.getByRole("alert").waitFor();
  }
  assert.deepEqual(await server.api("games"), []);

  await choose("ours.sandtable", exported);
  await link(page, "Watch again").waitFor();
  const imported = await server.api<Replay>(`games/${(await onlyGame(server)).id}/replay`);
  assert.deepEqual(imported.outcome, played.outcome);
  const story = ({ frames }: Replay) => frames.map(({ change, events }) => ({ change, events }));
  assert.deepEqual(story(imported), story(played));
});

browserTest("an unfinished game is taken up from its file", async ({ open }) => {
  const page = await open("/scenario/alamo");
  await field(page, "North wall").selectOption({ label: "You" });
  await field(page, "Your name").fill("Ann");
  await sitDown(page, () => button(page, "Start the game").click());
  await page.goto("/");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);

  const other = await open("/");
  await other.locator(".import input[type=file]").setInputFiles(await file.path());
  await card(other, "Ann").getByLabel("Plays on this device").check();
  const table = await sitDown(other, () => link(other, "Go to the table").click());
  assert.deepEqual([seatsHeld(table), table.status.trouble], [["north_wall", "cos"], null]);
});

browserTest(
  "another machine needs the host's key, which leaves the address bar",
  async ({ open, server }) => {
    await server.createGame("alamo", ["cos"], { paused: true });
    // The server takes a request that has been passed on as one from another machine.
    const elsewhere = { ...PHONE, extraHTTPHeaders: { Via: "1.1 club" } };
    const page = await open("/", elsewhere);
    await link(page, "Read the rules").first().waitFor();
    assert.equal(await page.getByText("Resume").or(page.getByText("Play now")).count(), 0);
    await screenshot(page, "guest");
    for (const wrong of ["mistyped", "clé ⚿"]) {
      await page.getByPlaceholder("The host's key").fill(wrong);
      await Promise.all([page.waitForResponse("**/api/server"), page.keyboard.press("Enter")]);
      await page.getByRole("alert").getByText("not this server's key").waitFor();
    }
    const key = server.printed.join("\n").match(/#key=(\S+)/)?.[1] ?? "";
    await page.getByPlaceholder("The host's key").fill(key);
    await page.keyboard.press("Enter");
    await link(page, "Links").click();
    const url = await field(page, "Link for the spectators").inputValue();
    assert.match(url, /^http:\/\/club\.example\/game\//);

    const second = await open(`/#key=${key}`, elsewhere);
    await link(second, "Resume").waitFor();
    assert.equal(second.url(), `${server.origin}/`);
    await second.reload();
    await link(second, "Resume").waitFor();
  },
  { flags: ["--origin", "http://club.example"] },
);

browserTest("an address that leads nowhere says so", async ({ open, server }) => {
  const page = await open("/no/such/page");
  await page.getByRole("heading", { name: "There is no such page" }).waitFor();
  await page.goto("/scenario/nowhere");
  await page.getByRole("alert").getByText("nowhere").waitFor();
  const { id } = await server.createGame("alamo", ["cos"], { paused: true });
  await page.goto(`/invite/${id}#mistyped`);
  await page.getByRole("alert").getByText("needs the game master's link").waitFor();
  assert.equal(await page.getByRole("textbox").count(), 0);
});

const folder = await mkdtemp(join(tmpdir(), "sandtable-scenario-"));
after(() => rm(folder, { recursive: true }));
await cp(new URL("../../library/scenarios/alamo", import.meta.url), folder, { recursive: true });

async function rewrite(file: string, from: string, to: string): Promise<void> {
  const text = await readFile(join(folder, file), "utf8");
  assert(text.includes(from), `${file} should hold ${from}`);
  await writeFile(join(folder, file), text.replace(from, to));
}

browserTest(
  "a user's scenario is offered, its words stay text, and its errors are shown",
  async ({ open }) => {
    await rewrite("scenario.toml", '"The Alamo, 1836"', `'${MARKUP}'`);
    await rewrite("scenario.toml", 'name = "Cos"', `name = '${MARKUP}'`);
    await rewrite("rules.dice", "How far a musket reaches.", MARKUP);
    const page = await open("/", PHONE);
    await button(page, `Command ${MARKUP}`).waitFor();
    await assertFits(page);
    await page.getByRole("article", { name: MARKUP }).getByText("Invite friends").click();
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    await page.locator(".dial-doc", { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator('img[src="x"]').count(), 0);

    await rewrite("rules.dice", "d6 >= bowie_needs", "d6 >= bowie_neds");
    await page.goto("/");
    await page.locator(".broken-scenario pre", { hasText: "bowie_neds" }).waitFor();
    await button(page, "Command Cos").waitFor();
    await assertFits(page);
  },
  { flags: [folder] },
);

/** The name and the contents of the file that a button saves. */
async function saved(page: Page, pressed: Locator): Promise<[string, string]> {
  const [file] = await Promise.all([page.waitForEvent("download"), pressed.click()]);
  return [file.suggestedFilename(), await readFile(await file.path(), "latin1")];
}

browserTest("the sheet and the ruler are saved, and follow the settings", async (rig) => {
  const page = await rig.open("/", { ...PHONE, locale: "en-US" });
  const alamo = page.getByRole("article", { name: "The Alamo, 1836" });
  const [name, usual] = await saved(page, alamo.getByRole("button", { name: "Rules sheet" }));
  assert.equal(name, "alamo-rules.pdf");
  assert.match(usual, /^%PDF-.*MediaBox \[0 0 612 792\]/s);
  const missions = page.getByRole("article").filter({ hasText: "Mission 2" });
  await missions.getByRole("button", { name: "Rules sheet" }).waitFor();
  assert.equal(await missions.getByRole("button", { name: "Ruler" }).count(), 0);
  await assertFits(page);

  await page.goto("/scenario/alamo");
  await field(page, "Paper").selectOption("A4");
  await field(page, "Garrison").fill("150");
  await page.getByText("Changed: garrison").waitFor();
  const [rulerName, ruler] = await saved(page, button(page, "Ruler"));
  assert.equal(rulerName, "alamo-ruler.pdf");
  const settings = [{ name: "garrison", value: "150" }];
  const asked = await fetch(`${rig.server.origin}/api/scenarios/alamo/sheet`, {
    method: "POST",
    body: JSON.stringify({ settings, ruler: true }),
  });
  assert(ruler === Buffer.from(await asked.arrayBuffer()).toString("latin1"));
  await screenshot(page, "printing");
});
