/** One game from more than one device: second phones, hand-overs and imports. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { NewSeries } from "../src/protocol.ts";
import { browserTest, DESKTOP, PHONE, type Rig, screenshot } from "./harness.ts";
import { Hands, settings, Witness } from "./table-hands.ts";

const onPhone = async (rig: Rig, address: string) =>
  new Hands(await rig.open(address, PHONE), PHONE);

async function importInto(page: Page, file: object): Promise<void> {
  const buffer = Buffer.from(JSON.stringify(file));
  const upload = { name: "game.sandtable", mimeType: "application/json", buffer };
  await page.locator(".import input[type=file]").setInputFiles(upload);
}

browserTest("a tally is run from a second device, and by whoever it is handed to", async (rig) => {
  const first = await onPhone(rig, "/");
  await first.press("We throw real dice");
  await first.button("Roll for Bowie").waitFor();

  const second = await onPhone(rig, "/");
  await second.page.getByRole("link", { name: "Resume" }).tap();
  await second.press("Roll for Bowie");
  await second.sees("Throw");
  await screenshot(second.page, "tally-cancel");
  await second.press("Cancel the roll");
  await second.button("Roll for Bowie").waitFor();

  await second.tab("Master");
  const seat = second.page.getByRole("listitem", { name: "Game master" });
  await seat.locator("summary").tap();
  await seat.getByRole("button", { name: "Hand over" }).tap();
  const third = await onPhone(rig, await seat.getByRole("textbox").inputValue());
  await third.press("Roll for Bowie");
  await third.press("Add a 1");
  await third.press(/^Enter/);
  await third.button(/^Choose Bowie's room/).waitFor();
});

browserTest("an imported tally can be run, and a mere record invites nobody", async (rig) => {
  const phone = await onPhone(rig, "/");
  await phone.press("Sandtable throws");
  await phone.button("Roll for Bowie").waitFor();
  const { pathname, hash } = new URL(phone.page.url());
  const address = `${rig.server.origin}/api${pathname.replace("game", "games")}/export`;
  const exported = async (tokens: string) =>
    (await fetch(address, { headers: { "Sandtable-Tokens": tokens } })).json();

  const other = await onPhone(rig, "/");
  await importInto(other.page, await exported(""));
  await other.sees("This record can be watched, but not played on.");
  assert.equal(new URL(other.page.url()).pathname, "/");

  await importInto(other.page, await exported(hash.slice(1)));
  await other.press("Begin the game");
  await other.page.getByRole("tab", { name: "Run" }).waitFor();
  await other.button("Roll for Bowie").waitFor();
});

browserTest("a series' links lead to its next game from any device", async (rig) => {
  const series: NewSeries = { players: ["Ann", "Bob"], seats: ["first", "second"] };
  const brief = { series, settings: settings({ turn_limit: 1 }) };
  const one = new Witness(
    rig,
    await rig.server.createGame("tma6-ancients", ["red", "blue"], brief),
  );
  const [ann, bob] = [await one.sit(["red", "master"]), await one.sit(["blue"], PHONE)];
  const [bobsLink, both] = [bob.page.url(), await one.sit(["red", "blue"])];
  while ((await both.asked()) !== null) await both.confirm();
  await ann.page.goto("/");
  await bob.press("Next game");
  await bob.press("Begin the game");
  await bob.page.locator(".result").waitFor({ state: "detached" });
  await bob.orders.waitFor();

  const seatsAt = async (hands: Hands) => {
    await hands.tab("Game");
    await hands.sees("Game 2 of a series");
    return hands.page.getByLabel("Your name").inputValue();
  };
  const tablet = new Hands(await rig.open(bobsLink), DESKTOP);
  await tablet.page.getByRole("link", { name: "Go to game 2" }).first().click();
  await tablet.page.locator(".result").waitFor({ state: "detached" });
  assert.equal(await seatsAt(tablet), "Bob");

  await ann.page.reload();
  await ann.page.getByRole("link", { name: "Resume" }).click();
  assert.equal(await seatsAt(ann), "Ann");

  await ann.tab("Master");
  const seat = ann.page.getByRole("tabpanel").getByRole("listitem", { name: "Red" });
  await seat.locator("summary").click();
  await seat.getByRole("button", { name: "Hand over" }).click();
  await seat.getByRole("textbox").waitFor();
  const third = await onPhone(rig, bobsLink);
  await third.sees("Your link has no seat in that game.");
  await screenshot(third.page, "series-no-seat");
});
