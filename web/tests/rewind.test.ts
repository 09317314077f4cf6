/** The game master's Rewind. */
import assert from "node:assert/strict";
import { browserTest, eventually, PHONE, screenshot } from "./harness.ts";
import { settings, Witness } from "./table-hands.ts";

browserTest("Rewind asks of a finished game, and then only ever goes back", async (rig) => {
  const small = { settings: settings({ garrison: 20 }) };
  const witness = new Witness(rig, await rig.server.createGame("alamo", [], small));
  await eventually(async () => assert((await witness.replay()).outcome));
  const master = await witness.sit(["master"], PHONE);
  const rewinds = async () =>
    (await witness.replay()).frames.flatMap(({ rewound_to }) => rewound_to ?? []);
  await master.tab("Master");
  const list = master.page.getByLabel("Rewind to");
  await list.waitFor();
  const names = await list.locator("option").allTextContents();
  assert(names.length > 10 && new Set(names).size === names.length, names.join("\n"));

  await master.press("Rewind");
  await master.page.getByRole("dialog", { name: "Rewind a finished game?" }).waitFor();
  await screenshot(master.page, "rewind-finished");
  await master.press("Keep the result");
  assert.deepEqual(await rewinds(), []);

  const chosen = Number(await list.locator("option").nth(3).getAttribute("value"));
  const before = Number(await list.locator("option").nth(4).getAttribute("value"));
  await list.selectOption(String(chosen));
  await master.press("Rewind");
  await master.press("Rewind it");
  await eventually(async () => assert.equal(await list.inputValue(), String(before)));
  await master.press("Rewind");
  await eventually(async () => assert.deepEqual(await rewinds(), [chosen, before]));
  const abandoned = list.locator("optgroup[label='Play that was abandoned'] option");
  await eventually(async () => assert.equal(await abandoned.count(), 4));
  await list.scrollIntoViewIfNeeded();
  await screenshot(master.page, "rewind-list");
});
