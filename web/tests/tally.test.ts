/** The Alamo's tally, run from a phone, with a big screen beside it. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertFits, browserTest, eventually, PHONE, type Rig, screenshot } from "./harness.ts";
import { Hands } from "./table-hands.ts";

const HALL = { viewport: { width: 1920, height: 1080 } };

/** A game master, who taps as soon as a button is there. */
class Keeper extends Hands {
  /** Taps buttons, of which the last sends an order, and waits until it has been taken. */
  async enter(...buttons: (string | RegExp)[]): Promise<void> {
    const prompt = await this.page.locator("[data-prompt]").getAttribute("data-prompt");
    for (const name of buttons) await this.tapOn(name);
    await this.page.locator(`[data-prompt="${prompt}"]`).waitFor({ state: "detached" });
  }

  /** In an open form, `Question/answer` is an answer, and any other name one of its last buttons. */
  async tapOn(name: string | RegExp): Promise<void> {
    const [question, answer] = typeof name === "string" ? name.split("/") : [];
    const form = this.page.getByRole("dialog");
    const last = (await form.isVisible()) ? form.getByRole("group").last() : this.orders;
    const within = answer ? form.getByRole("group", { name: question }) : last;
    const button = within.getByRole("button", { name: answer ?? name, exact: true });
    this.taps++;
    await button.tap();
  }

  next(): Promise<void> {
    return this.enter(/^(On to|Begin turn|Declare)/);
  }

  /** Enters a real die. */
  async throws(face: number): Promise<void> {
    await this.press(`Add a ${face}`);
    await this.press(/^Enter/);
    await this.page.locator("[data-prompt]").waitFor();
  }
}

/** Opens the spectators' link, and keeps all that the server sends down it. */
async function bigScreen(rig: Rig, link: string) {
  const [page, heard] = [await rig.open("/icon.svg", HALL), [] as string[]];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => heard.push(String(payload))),
  );
  await page.goto(link);
  await page.locator(".scoreboard").waitFor();
  return { page, heard };
}

/** Waits until a column's card shows its points, markers, dead men and waiting units. */
function cardShows(screen: Page, column: string, counts: number[]): Promise<void> {
  const numbers = screen.getByRole("region", { name: column }).locator("dd > b");
  return eventually(async () =>
    assert.deepEqual((await numbers.allInnerTexts()).map(Number), counts),
  );
}

/** Fails if the button that goes on, or a notice on the big screen, is not wholly in view. */
async function assertInView(keeper: Keeper, screen: Page): Promise<void> {
  await assertFits(keeper.page);
  const hidden = (box: Element) => box.scrollHeight - box.clientHeight;
  assert.equal(await keeper.page.getByRole("tabpanel").evaluate(hidden), 0);
  assert.equal(await screen.locator(".scoreboard .notices").evaluate(hidden), 0);
}

browserTest("the tally is run from a phone to a result, and a big screen shows it", async (rig) => {
  const keeper = new Keeper(await rig.open("/", PHONE), PHONE);
  const card = keeper.page.getByRole("article", { name: "The Alamo on a real table" });
  await card.getByRole("button", { name: "We throw real dice" }).scrollIntoViewIfNeeded();
  await screenshot(keeper.page, "tally-lobby");
  await keeper.press("We throw real dice");
  const link = await keeper.page.getByLabel("Link for spectators").inputValue();
  const { page: screen, heard } = await bigScreen(rig, link);
  const look = async (name: string, step: string) => {
    await screen.getByRole("heading", { name: step, exact: true }).waitFor();
    await screenshot(keeper.page, `tally-${name}-phone`);
    await screenshot(screen, `tally-${name}-screen`);
    await assertInView(keeper, screen);
  };
  assert.equal(await screen.locator("canvas").count(), 0);
  await look("0-gather", "Before the battle");

  await keeper.enter("Roll for Bowie");
  await keeper.throws(2);
  await look("0-bowie", "Bowie");
  await keeper.tapOn(/^Choose Bowie's room/);
  await keeper.tapOn("Where does he lie?/The granary");
  await screenshot(keeper.page, "tally-form-room");
  await keeper.enter("Seal it");
  await look("0-deploy", "Deployment");

  keeper.taps = 0;
  await keeper.next();
  await look("1", "Texian move");
  await keeper.next();
  await look("2", "Mexican move");
  await keeper.next();
  await look("3", "Texian reaction move");
  await keeper.next();
  await look("4", "Texian fire");
  await keeper.enter(/^18-pounder/, "Count the shot");
  await keeper.tapOn(/^Cos/);
  await keeper.tapOn("Officers/1");
  await screenshot(keeper.page, "tally-form-dead");
  await keeper.enter("30");
  await keeper.enter(/^Duque/, "17");
  await look("4-dead", "Texian fire");
  await keeper.next();
  await look("5", "Mexican fire");
  await keeper.next();
  await look("6", "Mano-a-Mano");
  await keeper.next();
  assert.equal(keeper.taps, 14);
  await keeper.sees("Cos: Take off the Officer nearest the corner. Place 2 markers. Bring on 2");
  await cardShows(screen, "Duque", [0, 1, 2, 1]);
  await look("7", "Mexican reserves");

  await keeper.next();
  await keeper.enter(/^Romero/, "21");
  await cardShows(screen, "Romero", [0, 0, 21, 0]);
  await keeper.enter("Take back Romero's 21 men");
  await cardShows(screen, "Romero", [0, 0, 0, 0]);
  await keeper.enter(/^Room/, "Which room/The workshop", "Look inside");
  await keeper.sees("Bowie is not in the workshop.", screen);

  await rig.server.stop();
  await keeper.sees("Reconnecting");
  await rig.server.start();
  await keeper.page.getByText("Reconnecting").waitFor({ state: "detached" });

  await keeper.tab("Master");
  await keeper.page.getByLabel("Counter").selectOption({ label: "Morales: Markers" });
  await keeper.page.getByLabel("New value").fill("45");
  await keeper.press("Set");
  await cardShows(screen, "Morales", [0, 45, 0, 0]);
  await screenshot(keeper.page, "tally-master");
  await keeper.tab("Log");
  await keeper.sees("Bowie's room is sealed.");
  const id = new URL(link).pathname.split("/").at(-1);
  const record = JSON.stringify(await rig.server.api(`games/${id}/replay`));
  const told = [await keeper.page.content(), await screen.content(), record, ...heard];
  assert(heard.some((message) => message.includes("workshop")));
  assert(told.every((text) => !/granary|"room"/.test(text)));
  await keeper.tab("Run");
  await keeper.enter(/^Room/, "Which room/The granary", "Look inside");
  await keeper.sees("Bowie is found in his bed, in the granary.", screen);

  await keeper.tapOn(/^Flag/);
  await keeper.tapOn("Which flag?/North battery");
  await screenshot(keeper.page, "tally-form-flag");
  await keeper.enter("Duque");
  await keeper.enter(/^Flag/, "Which flag?/South-west", "Morales");
  await keeper.enter(/^Flag/, "Which flag?/Gatehouse", "Morales");
  await keeper.enter(/^Hero/, "Which Hero?/Travis", "Duque");
  await keeper.enter(/^Texians/, "30");
  await look("prizes", "Texian move");
  await keeper.tab("Score");
  await screenshot(keeper.page, "tally-score-phone");
  await keeper.tab("Run");
  await keeper.enter(/^Flag/, "Which flag?/Convento", "Duque");
  await keeper.enter(/^Flag/, "Romero");
  await keeper.enter(/^Hero/, "Which Hero?/Bowie", "Morales");
  await keeper.enter(/^Hero/, "Cos");
  await keeper.enter(/^Morales/, "Officers/2", "30");
  await keeper.enter(/^Skip/);
  await screenshot(keeper.page, "tally-roll-phone");
  await screenshot(screen, "tally-roll-screen");
  await keeper.throws(4);
  await keeper.sees("Morales: Place 2 markers. The roll fails: 2 units wait.", screen);
  await look("fallen", "Mexican reserves");

  await keeper.next();
  for (const page of [keeper.page, screen]) {
    await page.getByRole("heading", { name: "Texian minor victory" }).waitFor();
    await keeper.sees("Duque wins with 3 points and the fewest markers", page);
  }
  await keeper.sees("Winner", screen.getByRole("region", { name: "Duque" }));
  await look("result", "Game over");
});

browserTest("the tally follows house rules from the lobby, and rolls when asked", async (rig) => {
  const small = { ...PHONE, viewport: { width: 360, height: 640 } };
  const keeper = new Keeper(await rig.open("/scenario/alamo-tally", small), small);
  await keeper.page.getByLabel("Bowie needs", { exact: true }).fill("1");
  await keeper.page.getByLabel("Unit men", { exact: true }).fill("2");
  await keeper.page.getByLabel("Units per column", { exact: true }).fill("6");
  await screenshot(keeper.page, "tally-setup");
  await keeper.press("Start the game");
  await keeper.enter("Roll for Bowie");
  await keeper.sees("each of 2 men and an Officer");
  await keeper.next();
  await keeper.enter("Move", /^4 dice/);
  await keeper.sees(/Texians: move up to \d+"/);
  await keeper.next();
  await keeper.enter("Move");
  await keeper.sees(/Morales: move up to \d+"/);
  await screenshot(keeper.page, "tally-small-move");
  await keeper.tapOn(/^Cos/);
  const form = keeper.page.getByRole("dialog");
  await keeper.sees("The tally has 12 on the table", form);
  assert.equal(await form.getByRole("button", { name: "13", exact: true }).count(), 0);
  await screenshot(keeper.page, "tally-small-dead");
  await keeper.enter("4");
  for (let step = 3; step <= 6; step++) await keeper.next();
  await keeper.tapOn("Melee");
  await keeper.tapOn("Against/Cos");
  await screenshot(keeper.page, "tally-small-melee");
  await keeper.enter("5");
  await keeper.sees(/Cos: \d Texians? and \d Mexicans? die/);
  await screenshot(keeper.page, "tally-small-6");
  await keeper.next();
  await keeper.sees("Place 2 markers. Bring on 2 units.");
  await keeper.enter(/^Stop/);
  await keeper.next();
  await keeper.sees("The assault has failed");
});
