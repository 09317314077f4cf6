/** Real dice, entered on a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { CalledDice, Thrown } from "../src/protocol.ts";
import { readFaces, whatToThrow } from "../src/table/dice/faces.ts";
import { assertFits, browserTest, PHONE, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

const dice = (count: number, sides: number, name: string | null = null): CalledDice[] => [
  { count, sides, name, reading: null },
];

test("faces are read as people type them", () => {
  for (const text of ["6553", "6 5 5 3", "6,5, 53", "６５５３"]) {
    assert.deepEqual(readFaces(text, dice(4, 6)), [6, 5, 5, 3]);
  }
  assert.deepEqual(readFaces("10 0 7", dice(3, 10)), [10, 10, 7]);
  assert.deepEqual(readFaces("0", dice(1, 6)), [0]);
  for (const text of ["six", "-1", "3x6"]) assert.equal(readFaces(text, dice(3, 6)), null);
  assert.equal(
    whatToThrow([...dice(1, 6, "red_score"), ...dice(2, 10)]),
    "a die (Red score) and 2d10",
  );
});

/** Men who can reach each other with their muskets from where they set up. */
const LONG_SHOTS = settings({ garrison: 100, tennesseans: 0, musket_range: 60, cannon_range: 0 });

const SEATS = ["north_wall", "west_wall", "gatehouse", "palisade", "chapel", "cos"];

const sheet = ({ page }: Hands) => page.getByRole("region", { name: "Real dice" });

/** Waits for a call or a prompt, and gives the call's words. */
async function called(hands: Hands): Promise<string | null> {
  await hands.page.locator("[data-call], [data-prompt]").first().waitFor();
  const call = await sheet(hands).getByRole("heading").allInnerTexts();
  return call[0] ?? null;
}

/** Does something that answers the call, and waits until it has gone. */
async function answering(hands: Hands, action: () => Promise<unknown>): Promise<void> {
  const id = await sheet(hands).getAttribute("data-call");
  await action();
  await hands.page.locator(`[data-call="${id}"]`).waitFor({ state: "detached" });
}

const enter = (hands: Hands) => answering(hands, () => hands.press(/^Enter/));
const way = (hands: Hands, name: string) => sheet(hands).getByRole("radio", { name }).check();
const countIn = (words: string) => Number(words.match(/^Throw (\d+) dice/)?.[1] ?? 1);

/** Confirms prompts, and types 3s for other calls, until a call passes the test. */
async function playUntil(hands: Hands, wanted: (words: string) => boolean): Promise<string> {
  for (let steps = 0; steps < 60; steps++) {
    const words = await called(hands);
    if (words !== null && wanted(words)) return words;
    if (words === null) await hands.confirm();
    else {
      await way(hands, "Faces");
      await sheet(hands)
        .getByRole("textbox")
        .fill("3".repeat(countIn(words)));
      await enter(hands);
    }
  }
  return assert.fail("the throw was never called for");
}

browserTest("an Alamo turn is played with real dice, through a restart", async (rig) => {
  const more = { settings: LONG_SHOTS, real_dice: [0, 1, 2, 3, 4] };
  const witness = new Witness(rig, await rig.server.createGame("alamo", SEATS, more));
  const hands = await witness.sit(SEATS, PHONE);
  const throwsOf = async (roll: string): Promise<Thrown[]> =>
    (await witness.replay()).frames
      .flatMap(({ events }) => events.flatMap(({ dice }) => dice ?? []))
      .filter((thrown) => thrown.roll === roll);

  assert.equal(await called(hands), "Throw a die: yes on 5 or more.");
  await hands.press("Add a 6");
  await screenshot(hands.page, "real-bowie");
  await enter(hands);

  await hands.tab("Log");
  await hands.sees("real dice", hands.page.getByRole("log"));
  await hands.press("Real dice: on");
  await hands.page.getByLabel("Cos").click();
  await hands.page.getByLabel("All these seats").and(hands.page.locator(":checked")).waitFor();
  await screenshot(hands.page, "real-seats");
  await hands.press("Close");
  await hands.tab("Orders");

  await playUntil(hands, (words) => words === "Throw 3 dice: add them up.");
  await sheet(hands).getByRole("textbox").fill("127");
  await hands.press(/^Enter/);
  await hands.sees("A die with 6 sides cannot show 7.", sheet(hands));
  await screenshot(hands.page, "real-refused");
  await hands.press("Rub out");
  await hands.press("Add a 4");
  await enter(hands);
  assert.deepEqual((await throwsOf("column_move")).find(({ real }) => real)?.faces, [1, 2, 4]);

  const volley = (words: string) => /4 or more kills/.test(words) && countIn(words) >= 5;
  const firers = countIn(await playUntil(hands, volley));
  await way(hands, "Counts");
  await sheet(hands)
    .getByLabel("How many show 2")
    .fill(String(firers - 3));
  await hands.press("Add a 5");

  await rig.server.stop();
  await hands.sees("Reconnecting");
  await rig.server.start();
  await hands.page.getByText("Reconnecting").waitFor({ state: "detached" });

  await hands.press("Add a 5");
  await hands.press("Add a 6");
  await hands.sees(`${firers} of ${firers}`, sheet(hands));
  await screenshot(hands.page, "real-counts");
  await assertFits(hands.page);
  await enter(hands);

  await playUntil(hands, (words) => /kills/.test(words));
  await way(hands, "Result");
  await screenshot(hands.page, "real-result");
  const kills = sheet(hands).getByRole("spinbutton").or(hands.button("1"));
  await ((await kills.getAttribute("type")) === "number" ? kills.fill("1") : kills.tap());
  await enter(hands);

  await playUntil(hands, (words) => words === "Throw 3 dice: add them up.");
  await hands.sees("2", hands.track.locator(".track-turn"));
  const volleys = (await throwsOf("musket")).filter(({ real }) => real);
  assert(volleys.some(({ faces, result }) => faces.length === firers && result[0] === 3));
  assert(volleys.some(({ faces, result }) => faces.length === 0 && result[0] === 1));

  await answering(hands, () => hands.press("Let Sandtable throw"));
  await hands.tab("Log");
  await hands.press("Every throw");
  await hands.button(/^Luck/).waitFor();
  await screenshot(hands.page, "real-log");
  await hands.press(/^Luck/);
  await hands.sees(/with real dice/, hands.page.getByRole("dialog"));
  await screenshot(hands.page, "real-luck");
});
