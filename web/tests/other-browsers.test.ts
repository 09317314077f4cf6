/** A short game from the first order to the result, in the engines of iPhones and of Firefox. */
import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import type { Point, Replay } from "../src/protocol.ts";
import { type Driver, firefox, starter, webkit } from "./drivers.ts";
import { eventually, Server, TAKING_TIME } from "./harness.ts";
import { skipWithout } from "./programs.ts";
import { settings } from "./table-hands.ts";

const PREPARE = `
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  ${TAKING_TIME}`;

type Seen = { result: string | null; prompt: string | null; suggest?: Point; confirm?: Point };

const LOOK = `
  const middle = (words, among = ".order-buttons button") => {
    const buttons = [...document.querySelectorAll(among + ":enabled")];
    const box = buttons.find((it) => it.textContent.trim().startsWith(words))?.getBoundingClientRect();
    return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  };
  return {
    result: document.querySelector(".result")?.textContent ?? null,
    prompt: document.querySelector("[data-prompt][aria-busy=false]")?.dataset.prompt ?? null,
    suggest: middle("Suggest"),
    confirm: middle("Confirm") ?? middle("", ".onward") ?? middle("", "[data-prompt] button"),
  };`;

const COUNT_COLOURS = `
  const canvas = document.querySelector("canvas[data-view]");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;`;

async function playToTheEnd(server: Server, drive: Driver): Promise<void> {
  const short = { settings: settings({ turn_limit: 3 }) };
  const { id, links } = await server.createGame("tma6-ancients", ["red"], short);
  const run = <T>(script: string) => drive<T>("run", { script, args: [] });
  const press = (at: Point) => {
    const moves = [{ type: "pointerMove", ...at }];
    const actions = [
      ...moves,
      ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })),
    ];
    return drive("act", { actions: [{ type: "pointer", id: "mouse", actions }] });
  };
  await drive("open", { url: links.seats[0]?.url });
  await run(PREPARE);

  const suggested = new Set<string>();
  await eventually(async () => {
    const { result, prompt, suggest, confirm } = await run<Seen>(LOOK);
    if (result !== null) return;
    assert(prompt !== null, "nothing is asked");
    if (suggest && !suggested.has(prompt) && suggested.add(prompt)) await press(suggest);
    else if (confirm) await press(confirm);
    assert.fail(`the game is still at ${prompt}`);
  });

  const { outcome, frames } = await server.api<Replay>(`games/${id}/replay`);
  assert(outcome && suggested.size >= 3 && frames.at(-1)?.stage.turn === 3);
  assert((await run<Seen>(LOOK)).result?.includes(outcome.text.split(/[.:]/)[0] ?? "?"));
  assert((await run<number>(COUNT_COLOURS)) > 200, "the table is drawn");
  assert.deepEqual(await run("return faults"), []);
}

for (const [name, launch] of [["webkit", webkit] as const, ["firefox", firefox] as const]) {
  test(`a game is played to its end in ${name}`, { skip: skipWithout(name) }, async (t) => {
    const [folder, started] = [await mkdtemp(join(tmpdir(), "sandtable-")), [] as ChildProcess[]];
    const [server, profile] = [new Server(join(folder, "games")), join(folder, "profile")];
    t.after(async () => {
      // Each leads a group of its own, which holds whatever it has started.
      for (const { pid, exitCode } of started) if (pid && exitCode === null) process.kill(-pid);
      await server.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    });
    await Promise.all([server.start(), mkdir(profile)]);
    await playToTheEnd(server, await launch(profile, starter(started)));
  });
}
