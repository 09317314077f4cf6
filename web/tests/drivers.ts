/** Firefox and WebKit as they are installed, driven by WebDriver's commands. */
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { eventually } from "./harness.ts";
import { FIREFOX } from "./programs.ts";

/** Each command's route in WebDriver, and its name in Firefox's Marionette. */
const COMMANDS = {
  open: ["url", "Navigate"],
  run: ["execute/sync", "ExecuteScript"],
  act: ["actions", "PerformActions"],
} as const;

export type Driver = <T>(command: keyof typeof COMMANDS, body: object) => Promise<T>;

/** Starts a program, which is stopped when the test ends. */
export type Start = (program: string, words: string[], env?: object) => ChildProcess;

export function starter(started: ChildProcess[]): Start {
  return (program, words, env) => {
    const options = { env: { ...process.env, ...env }, detached: true };
    const child = spawn(program, words, { ...options, stdio: ["ignore", "pipe", "ignore"] });
    started.push(child);
    return child;
  };
}

/** Waits for what fails until a program has got going. */
async function whenReady<T>(attempt: () => Promise<T>): Promise<T> {
  let result: T | undefined;
  await eventually(async () => {
    result = await attempt().catch((error) => assert.fail(String(error)));
  });
  return result as T;
}

export async function firefox(folder: string, start: Start): Promise<Driver> {
  const preferences = { "marionette.port": 0, "network.dns.disabled": true };
  const lines = Object.entries(preferences).map(([name, it]) => `user_pref("${name}", ${it});\n`);
  await writeFile(join(folder, "user.js"), lines.join(""));
  start(FIREFOX ?? "firefox", ["--headless", "--marionette", "--profile", folder], {
    HOME: folder,
  });
  const port = await whenReady(() => readFile(join(folder, "MarionetteActivePort"), "utf8"));
  const wire = connect(Number(port), "127.0.0.1").on("error", () => {});
  let heard = Buffer.alloc(0);
  wire.on("data", (bytes: Buffer) => {
    heard = Buffer.concat([heard, bytes]);
  });
  // A message is its length, a colon, and JSON.
  const next = async () => {
    for (; ; await once(wire, "data")) {
      const from = heard.indexOf(":") + 1;
      const end = from + Number(heard.subarray(0, from - 1));
      if (from === 0 || heard.length < end) continue;
      const message = JSON.parse(heard.subarray(from, end).toString());
      heard = heard.subarray(end);
      return message;
    }
  };
  const send = async (name: string, body: object) => {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, body]);
    wire.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await next();
    if (error) throw new Error(JSON.stringify(error));
    return result?.value;
  };
  await next();
  await send("NewSession", {});
  return (command, body) => send(COMMANDS[command][1], body);
}

export async function webkit(folder: string, start: Start): Promise<Driver> {
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
  assert(screen.stdout);
  const DISPLAY = `:${Number(String((await once(screen.stdout, "data"))[0]))}`;
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  // With no graphics card, WebKit's painting through an emulated one sometimes crashes.
  const painting = { WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  start("WebKitWebDriver", [`--port=${port}`], { DISPLAY, HOME: folder, ...painting });
  const send = async (route: string, body: object) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const answer = await fetch(`http://127.0.0.1:${port}/${route}`, request);
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  await whenReady(() => fetch(`http://127.0.0.1:${port}/status`));
  const { sessionId } = await send("session", { capabilities: {} });
  return (command, body) => send(`session/${sessionId}/${COMMANDS[command][0]}`, body);
}
