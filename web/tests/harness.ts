/**
 * Runs tests against the built `sandtable serve`, in real Chromium.
 *
 * SANDTABLE_BIN names the binary (by default the debug build), and CHROMIUM the browser (by
 * default one found on the PATH). With SCREENSHOTS set to a folder, `screenshot` saves pictures.
 */
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Page,
} from "playwright-core";
import type { Created, Holder, NewGame, ScenarioDetail } from "../src/protocol.ts";
import { CHROMIUM, skipWithout } from "./programs.ts";

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1440, height: 900 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
};
/** What a phone's browser leaves of its screen. */
export const SHORT_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = process.env.SANDTABLE_BIN ?? join(TARGET, "debug", "sandtable");

/** One `sandtable serve` on a free loopback port, with a data folder of its own. */
export class Server {
  /** Such as `http://127.0.0.1:41234`. */
  origin = "";
  /** The lines that it has printed. */
  printed: string[] = [];
  private process: ChildProcess | null = null;

  constructor(
    readonly data: string,
    private readonly flags: string[] = [],
  ) {}

  /** Starts it. After `stop`, it comes back at the same address with the same games. */
  async start(): Promise<void> {
    assert(existsSync(BINARY), `${BINARY} is missing: run \`cargo build\` first`);
    const listen = this.origin ? new URL(this.origin).host : "127.0.0.1:0";
    const flags = ["serve", "--listen", listen, "--data", this.data, ...this.flags];
    const child = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    this.origin = await new Promise((listening, failed) => {
      createInterface(child.stdout).on("line", (line) => {
        this.printed.push(line);
        const origin = line.match(/http:\/\/[\d.]+:\d+/)?.[0];
        if (origin) listening(origin);
      });
      child.on("error", failed);
      child.on("exit", (code) => failed(new Error(`sandtable serve ended with status ${code}`)));
    });
  }

  /** Kills it without warning. */
  async stop(): Promise<void> {
    const child = this.process;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill("SIGKILL");
    await once(child, "exit");
  }

  /** Calls a route as the host: a GET, or a POST if there is a body. */
  async api<T>(path: string, body?: object): Promise<T> {
    const post = { method: "POST", headers: { "Content-Type": "application/json" } };
    const request = body && { ...post, body: JSON.stringify(body) };
    const response = await fetch(`${this.origin}/api/${path}`, request);
    const text = await response.text();
    assert(response.ok, `${path} answered ${response.status}: ${text}`);
    return JSON.parse(text);
  }

  /** Creates a seeded game with no pauses. People hold the seats with these keys, bots the rest. */
  async createGame(scenario: string, people: string[], more: Partial<NewGame> = {}) {
    const settings = more.settings ?? [];
    const { info } = await this.api<ScenarioDetail>(`scenarios/${scenario}`, { settings });
    const seats = info.about.seats.map(
      ({ key }): Holder =>
        people.includes(key) ? { kind: "person", name: "" } : { kind: "bot", style: "" },
    );
    const timing = { pace_ms: 0, clock_seconds: null };
    return this.api<Created>("games", { scenario, settings, seats, timing, seed: 1, ...more });
  }
}

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** What a test is given. */
export type Rig = {
  server: Server;
  /** Opens a path or a whole link as a new person: nothing is shared with other pages. */
  open(address: string, options?: BrowserContextOptions): Promise<Page>;
};

/** Notes what no page may do: throw, log an error, or call on any other server. */
function watch(page: Page, origin: string, faults: string[]): void {
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    // Chromium logs every refusal and lost connection, which tests bring about on purpose.
    const expected = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
    if (message.type() === "error" && !expected) faults.push(message.text());
  });
  page.on("response", (response) => {
    if (response.status() >= 500) faults.push(`${response.url()} answered ${response.status()}`);
  });
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== origin) faults.push(`asked for ${url}`);
  });
}

/** When to give up on a test that hangs, in milliseconds. */
const PATIENCE = 240_000;

type Options = {
  /** More flags for `sandtable serve`. */
  flags?: string[];
  /** Whether presses keep their true times, so that the client may find them hasty. */
  hurried?: boolean;
  /** Whether pieces march and the camera glides, which is dear with no graphics card. */
  animated?: boolean;
};

/**
 * A test presses a button the instant that it is there, which no person can mean to. Dating each
 * event a second later makes it a player who has read the question, with no need to sit and wait.
 */
export const TAKING_TIME = `{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + 1000; } });
}`;

/** Runs a test's steps against a server of their own, noting its pages' errors in `faults`. */
async function attempt(run: (rig: Rig) => Promise<void>, faults: string[], options: Options = {}) {
  assert(CHROMIUM, "Chromium was not found: put it on the PATH, or name it in CHROMIUM");
  browser ??= chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
  const running = await browser;
  const server = new Server(await mkdtemp(join(tmpdir(), "sandtable-")), options.flags);
  const contexts: BrowserContext[] = [];
  const reducedMotion = options.animated ? "no-preference" : "reduce";
  const open = async (address: string, device = DESKTOP) => {
    const context = await running.newContext({ baseURL: server.origin, reducedMotion, ...device });
    contexts.push(context);
    context.on("page", (page) => watch(page, server.origin, faults));
    if (!options.hurried) await context.addInitScript(TAKING_TIME);
    const page = await context.newPage();
    await page.goto(address);
    return page;
  };
  const deadline = new AbortController();
  const hung = setTimeout(PATIENCE, undefined, { signal: deadline.signal });
  try {
    await Promise.race([
      server.start().then(() => run({ server, open })),
      hung.then(() => assert.fail("the test hangs")),
    ]);
  } finally {
    deadline.abort();
    // Whatever a page says as it is torn down is no fault of its own.
    const heard = faults.length;
    await Promise.all(contexts.map((context) => context.close()));
    await server.stop();
    await rm(server.data, { recursive: true, force: true });
    faults.length = heard;
  }
}

type BrowserTest = { name: string; skip: string | false; run: () => Promise<void> };

let declare = ({ name, skip, run }: BrowserTest): unknown => test(name, { skip }, run);

/** From now on, browser tests go into this list, for the caller to run. */
export function gatherTests(): BrowserTest[] {
  const tests: BrowserTest[] = [];
  declare = (one) => tests.push(one);
  return tests;
}

/** A test with a server of its own. It also fails if any of its pages has an error. */
export function browserTest(name: string, run: (rig: Rig) => Promise<void>, options?: Options) {
  const watched = async () => {
    const faults: string[] = [];
    try {
      await attempt(run, faults, options);
    } finally {
      // A page's own error says more than the timeout that it leads to.
      assert.deepEqual(faults, [], `a page had errors:\n${faults.join("\n")}`);
    }
  };
  declare({ name, skip: skipWithout("chromium"), run: watched });
}

/** Repeats a check until it passes, for what a page shows only once the server has answered. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  for (let tries = 600; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0 || !(error instanceof assert.AssertionError)) throw error;
      await setTimeout(50);
    }
  }
}

/** Saves a picture of the page, if SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
}

/** Fails if the page is wider than its window, so that it would scroll sideways. */
export async function assertFits(page: Page): Promise<void> {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize()?.width);
}
