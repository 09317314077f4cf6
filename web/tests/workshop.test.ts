/** A wargamer makes a scenario of his own, with no terminal. */
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import type { Inspection, Replay, RunEntry, ScenarioDetail, Workpiece } from "../src/protocol.ts";
import { INCH } from "../src/table/geometry.ts";
import { EMPTY_SCENE, sceneAfter } from "../src/table/state/scene.ts";
import { assertFits, browserTest, eventually, type Rig, Server, screenshot } from "./harness.ts";
import { Hands } from "./table-hands.ts";

const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true };

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const settled = (page: Page) => page.locator("[data-settled=true]").waitFor();

async function begin(rig: Rig, from: string): Promise<Page> {
  const page = await rig.open("/");
  page.setDefaultTimeout(20_000);
  await page.getByLabel("Start from").selectOption(from);
  await button(page, "Make my own").click();
  await settled(page);
  return page;
}

/** Drags between two places, each given as shares of a picture; or taps one. */
async function drag(page: Page, from: number[], to = from, over = ".bare-table") {
  const box = (await page.locator(over).boundingBox()) ?? assert.fail(over);
  const move = ([x = 0, y = 0]: number[]) =>
    page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 3 });
  await move(from);
  await page.mouse.down();
  await move(to);
  await page.mouse.up();
}

async function choose(page: Page, name: string, file: string, buffer: Buffer, nth = 0) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, name).nth(nth).click();
  await (await chooser).setFiles({ name: file, mimeType: "application/octet-stream", buffer });
}

/** A wide picture, dark on the left, with a note that the phone was on its side, and where it was. */
async function phonePhoto(page: Page): Promise<Buffer> {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.fillStyle = "#9b5";
    pen.fillRect(0, 0, 4000, 3000);
    pen.fillStyle = "#241";
    pen.fillRect(0, 0, 1500, 3000);
    return canvas.toDataURL("image/jpeg");
  });
  const jpeg = Buffer.from(address.split(",")[1] ?? "", "base64");
  const turned = Buffer.from(
    "4578696600004d4d002a00000008000101120003000000010006000000000000",
    "hex",
  );
  const note = Buffer.concat([turned, Buffer.from("GPS 51N")]);
  return Buffer.concat([
    jpeg.subarray(0, 2),
    Buffer.from([0xff, 0xe1, 0, note.length + 2]),
    note,
    jpeg.subarray(2),
  ]);
}

/** Moves a unit as Blue deploys, and then sends each forward, by taps. Red's range is too short to pin any first. */
async function playATurn({ server }: Rig, hands: Hands): Promise<void> {
  const id = new URL(hands.page.url()).pathname.split("/").at(-1);
  for (;;) {
    await hands.asked();
    const { frames } = await server.api<Replay>(`games/${id}/replay`);
    const turn = frames.at(-1)?.stage.turn;
    if (turn === 2) return;
    const { pieces } = sceneAfter(EMPTY_SCENE, frames);
    const next = pieces.find(({ seat, notes }) => seat === 1 && !/acted/i.test(String(notes)));
    await hands.press("Whole table");
    if (turn === 0) await hands.tap({ x: 4 * INCH, y: 3 * INCH });
    else {
      const from = next?.at.point ?? assert.fail("no unit is left to act");
      await hands.tap(from);
      await hands.tap({ x: from.x, y: from.y + 3 * INCH });
    }
    assert.doesNotMatch(await hands.page.locator("body").innerText(), /\d["″]/);
    await hands.confirm();
  }
}

const filesOf = async (server: Server, name: string) =>
  (await server.api<Workpiece>(`workshop/${name}`)).files;

browserTest(
  "a photo is traced, an army read in centimetres, a rule added, playtested, played and carried",
  async (rig) => {
    const page = await begin(rig, "starter");
    await screenshot(page, "workshop-map");
    await tab(page, "Details");
    await tab(page, "Centimetres");
    await settled(page);

    await tab(page, "Map");
    await choose(page, "Lay a photo…", "table.jpg", await phonePhoto(page));
    const upright = (await page.locator(".photo-dialog canvas").boundingBox()) ?? assert.fail();
    assert(upright.height > upright.width);
    await drag(page, [0.08, 0.08], [0.2, 0.1], ".photo-dialog canvas");
    await screenshot(page, "workshop-photo");
    await button(page, "Lay it beneath the map").click();
    await page.getByAltText("The real table").waitFor();
    assert(
      !(await readFile(join(rig.server.data, "scenarios/my-starter/photo.jpg"))).includes("GPS"),
    );
    await button(page, "Wood").click();
    await drag(page, [0.1, 0.2], [0.25, 0.3]);
    await settled(page);
    await screenshot(page, "workshop-traced");

    await tab(page, "Armies");
    const army =
      "Name;Type;Count;x;y;Range\r\nJäger;Scouts;1;30,5;85;60 cm\r\n;Rifles;2;;;50 cm\r\n";
    await choose(page, "Read a spreadsheet…", "red.csv", Buffer.from(army, "latin1"));
    await page.getByText("3 units, 21 points").waitFor();
    await screenshot(page, "workshop-armies");
    await settled(page);
    const { scenario } = await filesOf(rig.server, "my-starter");
    assert.match(scenario, /\{ kind = "wood", shape = \[\[12, 18\], \[30, 27\]\] \},\n\]/);
    assert.match(scenario, /name = "Jäger", type = "scouts".*at = \[30.5, 85\]/);
    assert.match(scenario, /# Each piece of terrain, and each marker/);

    await tab(page, "Versions");
    await button(page, "Keep a version now").click();
    await page.getByText("2. Kept by you").waitFor();
    await tab(page, "Rules");
    const trial = page.getByRole("complementary", { name: "Try two units" });
    await trial.getByText(/\d%/).first().waitFor();
    await page.getByRole("textbox", { name: "rules.dice" }).click();
    await page.keyboard.press("Control+End");
    await page.keyboard.type("\n## Point blank.\nmodify hit_on: -1 if dista");
    await page.getByText("From edge to edge.").waitFor();
    await screenshot(page, "workshop-rules");
    await page.getByRole("option", { name: /^distance/ }).click();
    await page.keyboard.type('(u, target) < 12"');
    await trial
      .getByText(/point blank/)
      .first()
      .waitFor();
    await trial.getByRole("button", { name: "First unit" }).focus();
    for (let step = 0; step < 16; step++) await page.keyboard.press("ArrowRight");
    await trial
      .getByText(/point blank/)
      .first()
      .waitFor({ state: "detached" });

    await button(page, "Playtest the change").click();
    await page.locator("iframe").waitFor({ timeout: 90_000 });
    await rig.server.stop();
    await rig.server.start();
    await page.reload();
    await page
      .frameLocator("iframe")
      .getByText(/Point blank/)
      .first()
      .waitFor({ state: "attached" });

    await page.goto("/workshop/my-starter");
    await button(page, "Play").click();
    await button(page, "Start the game").click();
    await page.waitForURL(/\/game\//);
    const hands = new Hands(page, {});
    await hands.asked();
    await page.getByRole("button", { name: "Photo", pressed: true }).waitFor();
    await screenshot(page, "workshop-on-the-photo");
    await playATurn(rig, hands);
    await screenshot(page, "workshop-played");
    assert.doesNotMatch(await page.locator("body").innerText(), /\d["″]/);

    await page.goto("/workshop/my-starter");
    const download = page.waitForEvent("download");
    await button(page, "Save as one file").click();
    const friend = new Server(await mkdtemp(join(tmpdir(), "sandtable-")));
    const theirs = await page.context().browser()?.newPage();
    try {
      await friend.start();
      await theirs?.goto(friend.origin);
      await choose(
        theirs ?? assert.fail(),
        "Open a friend's…",
        "farm.zip",
        await readFile(await (await download).path()),
      );
      await theirs?.getByAltText("The real table").waitFor();
      assert.deepEqual(
        await filesOf(friend, "my-the-farm"),
        await filesOf(rig.server, "my-starter"),
      );
    } finally {
      await theirs?.close();
      await friend.stop();
      await rm(friend.data, { recursive: true });
    }
  },
);

browserTest(
  "a small fort is drawn, its fault is shown on the map, and bots storm it",
  async (rig) => {
    const page = await begin(rig, "alamo");
    await screenshot(page, "workshop-alamo");
    const draw = async (tool: string, ...places: number[][]) => {
      await button(page, tool).click();
      const [from = [], to] = places.map(([x = 0, y = 0]) => [x / 72, y / 48]);
      await drag(page, from, to);
      await settled(page);
    };
    await button(page, "Clear the map").click();
    await draw("Walled yard", [26, 16], [46, 32]);
    await draw("Flag", [36, 24]);
    await draw("Garrison", [28, 18], [44, 18]);
    await page.getByText(/Nobody can reach flag 1/).waitFor();
    await page.locator(".faulty").waitFor();
    await screenshot(page, "workshop-fault");
    await draw("Gate", [36, 32.5], [36, 31]);
    await draw("Breach", [25.5, 24], [27, 24]);
    assert.equal(await page.getByRole("alert").count(), 0);
    await tab(page, "Details");
    await page.getByLabel("For “Texian”").fill("Legionnaire");
    await page.keyboard.press("Tab");
    await settled(page);
    await screenshot(page, "workshop-names");
    await page.goto("/playtest/my-alamo");
    await page.getByLabel("Garrison", { exact: true }).fill("40");
    await page.getByLabel("Legionnaire move dice", { exact: true }).waitFor();
    await page.getByLabel("Games", { exact: true }).fill("4");
    await page.getByLabel("Seed", { exact: true }).fill("1");
    await page.getByLabel(/Pace/).fill("4, 15");
    await button(page, "Run the playtest").click();
    const report = page.frameLocator("iframe");
    await report.getByText(/that is \d+ minutes/).waitFor({ timeout: 90_000 });
    await report
      .getByText(/Legionnaire major victory/)
      .first()
      .waitFor({ state: "attached" });
    const [run] = await rig.server.api<RunEntry[]>("playtests");
    const results = await rig.server.api<{ games: number; unfinished: number }>(
      `playtests/${run?.id}/results`,
    );
    assert.deepEqual([results.games, results.unfinished], [4, 0]);
    const tablet = await rig.open("/workshop/my-alamo", TABLET);
    await settled(tablet);
    await assertFits(tablet);
    await screenshot(tablet, "workshop-tablet");
  },
);

browserTest("no work is lost to a reload, a restart or a second browser", async (rig) => {
  const first = await begin(rig, "starter");
  const second = await rig.open("/workshop/my-starter#rules");
  const type = async (page: Page, words: string) => {
    await page.getByRole("textbox", { name: "rules.dice" }).click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(`\n# ${words}`);
  };
  await settled(second);
  await tab(first, "Rules");
  await rig.server.stop();
  await type(first, "While it was down.");
  await first.getByText("The server cannot be reached.").first().waitFor();
  await rig.server.start();
  await first.reload();
  await settled(first);
  assert.match((await filesOf(rig.server, "my-starter")).rules, /While it was down/);

  await type(second, "From elsewhere.");
  await second.getByText(/changed somewhere else/).waitFor();
  await tab(second, "Versions");
  await second.locator("del", { hasText: "While it was down." }).waitFor();
  await screenshot(second, "workshop-versions");
  await button(second, "Go back to it").click();
  await second.getByText(/Before going back/).waitFor();
  await settled(second);
  assert.match((await filesOf(rig.server, "my-starter")).rules, /While it was down/);
});

browserTest("two tabs keep each other's work", async (rig) => {
  const first = await begin(rig, "starter");
  const second = await first.context().newPage();
  await second.goto("/workshop/my-starter#rules");
  await settled(second);
  await rig.server.stop();
  await second.getByRole("textbox", { name: "rules.dice" }).click();
  await second.keyboard.press("Control+End");
  await second.keyboard.insertText("\n# From the second tab.");
  await tab(first, "Rules");
  await first.getByRole("textbox", { name: "rules.dice" }).click();
  await first.keyboard.press("Control+End");
  await first.keyboard.insertText("\n# From the first tab.");
  for (const page of [first, second])
    await page.getByText("The server cannot be reached.").first().waitFor();
  await rig.server.start();
  for (const page of [second, first]) {
    await page.reload();
    await settled(page);
  }
  const { files, versions } = await rig.server.api<Workpiece>("workshop/my-starter");
  const earlier = versions.map(({ number }) =>
    rig.server.api<Workpiece["files"]>(`workshop/my-starter/versions/${number}`),
  );
  const kept = [files, ...(await Promise.all(earlier))].map(({ rules }) => rules).join();
  assert(kept.includes("From the first tab.") && kept.includes("From the second tab."));
});

browserTest("a stranger's rules read no other file, and his words run no script", async (rig) => {
  await rig.server.api("workshop", { from: "starter" });
  const [folder, files] = [
    join(rig.server.data, "scenarios/my-starter"),
    await filesOf(rig.server, "my-starter"),
  ];
  await writeFile(join(rig.server.data, "scenarios/private.dice"), "const leak = = 1");
  for (const name of [
    "private",
    "../private",
    "scenarios.private",
    `"${join(folder, "../private")}"`,
  ]) {
    const { problem } = await rig.server.api<Inspection>("workshop/my-starter/inspect", {
      ...files,
      rules: `use ${name}\n${files.rules}`,
    });
    assert(problem && !problem.report.includes("leak"), name);
  }
  const markup = "<img src=x onerror=alert(1)>";
  await writeFile(
    join(folder, "scenario.toml"),
    files.scenario.replace("The farm", markup).replace("the farmhouse", markup),
  );
  const page = await rig.open("/");
  await page.getByRole("link", { name: markup, exact: true }).click();
  await page.getByLabel("Choose a shape").selectOption({ label: markup });
  assert.equal(await page.getByRole("heading", { name: markup }).count(), 2);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

browserTest("a map of 2,000 shapes is edited, and a change is undone", async (rig) => {
  const page = await begin(rig, "starter");
  const woods = Array.from({ length: 2000 }, (_, nth) => {
    const [x, y] = [(nth % 50) * 0.9, 6 + Math.floor(nth / 50) * 0.6];
    return `{ kind = "wood", shape = [[${x.toFixed(1)}, ${y.toFixed(1)}], [${(x + 0.7).toFixed(1)}, ${(y + 0.4).toFixed(1)}]] },`;
  });
  const { scenario } = await filesOf(rig.server, "my-starter");
  const many = scenario.replace(/mirrored = true.*?\n\]/s, `terrain = [\n${woods.join("\n")}\n]`);
  await writeFile(join(rig.server.data, "scenarios/my-starter/scenario.toml"), many);
  await page.reload();
  await settled(page);
  await drag(page, [0.35 / 48, 6.2 / 36], [0.35 / 48, 3.2 / 36]);
  await settled(page);
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal(
    (await filesOf(rig.server, "my-starter")).scenario,
    many.replace("[[0.0, 6.0], [0.7, 6.4]]", "[[0, 3], [0.7, 3.4]]"),
  );
  await page.keyboard.press("Control+z");
  await eventually(async () =>
    assert.equal((await filesOf(rig.server, "my-starter")).scenario, many),
  );
});

browserTest("a generated table keeps the objectives that were mirrored", async (rig) => {
  const page = await begin(rig, "starter");
  await button(page, "Generate").click();
  await eventually(async () =>
    assert.doesNotMatch((await filesOf(rig.server, "my-starter")).scenario, /^mirrored/m),
  );
  const { scene } = await rig.server.api<ScenarioDetail>("scenarios/my-starter", {});
  assert.deepEqual(
    scene.pieces.map(({ at }) => at.point.x).sort((a, b) => a - b),
    [9000, 24_000, 39_000],
  );
});
