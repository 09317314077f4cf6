/** What the host sees after the saved games have been damaged. */
import assert from "node:assert/strict";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { assertFits, browserTest, PHONE, screenshot } from "./harness.ts";

browserTest("the lobby tells of a damaged file, and offers the games rescued", async (rig) => {
  const { server } = rig;
  const { id } = await server.createGame("alamo", ["cos"]);
  const page = await rig.open("/", PHONE);
  const game = page.locator(`a[href^="/game/${id}"]`).first();
  await game.waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);

  await server.stop();
  const garbage = "no database ".repeat(1000);
  await rm(join(server.data, "games.sqlite-wal"), { force: true });
  await writeFile(join(server.data, "games.sqlite"), garbage);
  await server.start();
  await page.reload();
  await game.waitFor();
  await screenshot(page, "rescue");
  const kept = join(server.data, "damaged-1");
  const notice = await page.getByRole("alert").innerText();
  assert(notice.includes(kept), notice);
  assert.equal(await readFile(join(kept, "games.sqlite"), "utf8"), garbage);
  await assertFits(page);
});
