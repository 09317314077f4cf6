/** A guest scans the code on the host's screen, and joins from another machine of the network. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { BINARY, DESKTOP, PHONE, TAKING_TIME } from "./harness.ts";
import { CHROMIUM, skipWithout } from "./programs.ts";
import { Hands } from "./table-hands.ts";

const ip = (words: string) => execFileSync("ip", words.split(" "));

const skip = skipWithout("chromium", "networks");

test("the QR code on the screen lets in a phone from the network", { skip }, async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "sandtable-"));
  const stops: (() => unknown)[] = [() => rm(folder, { recursive: true, force: true })];
  t.after(async () => {
    for (const stop of stops.reverse()) await stop();
  });

  // Two machines with a cable between them, and no way out.
  const [laptop, phone] = [`sandtable-${process.pid}-laptop`, `sandtable-${process.pid}-phone`];
  for (const machine of [laptop, phone]) {
    ip(`netns add ${machine}`);
    stops.push(() => ip(`netns delete ${machine}`));
  }
  ip(`link add cable netns ${laptop} type veth peer name cable netns ${phone}`);
  for (const [nth, machine] of [laptop, phone].entries()) {
    ip(`-n ${machine} address add 192.168.18.${36 + nth}/24 dev cable`);
    for (const device of ["lo", "cable"]) ip(`-n ${machine} link set ${device} up`);
  }
  const browserOn = async (machine: string, address: string, device = DESKTOP) => {
    const executablePath = join(folder, machine);
    const script = `#!/bin/sh\nexec ip netns exec ${machine} '${CHROMIUM}' "$@"\n`;
    await writeFile(executablePath, script, { mode: 0o755 });
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
    stops.push(() => browser.close());
    const page = await browser.newPage(device);
    await page.addInitScript(TAKING_TIME);
    await page.goto(address);
    return new Hands(page, device);
  };

  // The server names its address on the network only once the cable is live.
  while (!String(ip(`-n ${laptop} link show cable`)).includes("state UP"));
  const serve = [BINARY, "serve", "--listen", "0.0.0.0", "--data", join(folder, "games")];
  const server = spawn("ip", ["netns", "exec", laptop, ...serve]);
  stops.push(() => server.kill());
  await once(server.stdout, "data");

  const host = await browserOn(laptop, "http://127.0.0.1:1836/scenario/tma6-ancients");
  await host.press("Blue: all to guests");
  await host.page.getByLabel("Name of guest 1").fill("Bob");
  await host.press("Invite the players");
  const card = host.page.getByRole("listitem", { name: "Bob" });
  const picture = join(folder, "code.png");
  await card.getByRole("img", { name: "QR code for Bob" }).screenshot({ path: picture });
  const link = String(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", picture])).trim();
  assert.match(link, /^http:\/\/192\.168\.18\.36:1836\/game\/\w+#\w+$/);

  const guest = await browserOn(phone, link, PHONE);
  await host.sees("At the table", card);
  await host.press(/^(Begin the game|Play on)$/);
  await guest.tab("Game");
  assert.equal(await guest.page.getByLabel("Your name").inputValue(), "Bob");
  const asHost = await guest.page.evaluate(async () => (await fetch("/api/games")).status);
  assert.equal(asHost, 403, "a guest from another machine is not the host");
});
