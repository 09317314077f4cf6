/** A person at a table: what he sees, and what he does with a mouse or a finger. */
import assert from "node:assert/strict";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Created, Feature, Piece, Point, Replay, Scene, Setting } from "../src/protocol.ts";
import { bounds, INCH } from "../src/table/geometry.ts";
import { EMPTY_SCENE, sceneAfter } from "../src/table/state/scene.ts";
import { DESKTOP, type Rig } from "./harness.ts";

export function settings(values: Record<string, number>): Setting[] {
  return Object.entries(values).map(([name, value]) => ({ name, value: String(value) }));
}

/** A game as the server has it, against which a page is checked. */
export class Witness {
  constructor(
    private readonly rig: Rig,
    readonly game: Created,
  ) {}

  replay(): Promise<Replay> {
    return this.rig.server.api<Replay>(`games/${this.game.id}/replay`);
  }

  async scene(): Promise<Scene> {
    return sceneAfter(EMPTY_SCENE, (await this.replay()).frames);
  }

  async log(): Promise<string[]> {
    return (await this.replay()).frames.flatMap(({ events }) => events.map(({ text }) => text));
  }

  async seat(key: string): Promise<number> {
    return (await this.replay()).info.about.seats.findIndex((seat) => seat.key === key);
  }

  async pieces(key: string): Promise<Piece[]> {
    const seat = await this.seat(key);
    return (await this.scene()).pieces.filter((piece) => piece.seat === seat);
  }

  async feature(name: RegExp): Promise<Feature> {
    const feature = (await this.scene()).features.find((one) => name.test(one.name));
    assert(feature, `the table has no feature called ${name}`);
    return feature;
  }

  /** Opens the table with the tokens of some seats. The key `master` is the game master's. */
  async sit(keys: string[], device = DESKTOP): Promise<Hands> {
    const { master, seats } = this.game.links;
    const tokenOf = async (key: string) =>
      key === "master" ? master.token : seats[await this.seat(key)]?.token;
    const tokens = await Promise.all(keys.map(tokenOf));
    const page = await this.rig.open(`/game/${this.game.id}#${tokens.join(",")}`, device);
    page.setDefaultTimeout(30_000);
    const hands = new Hands(page, device);
    await hands.still();
    return hands;
  }
}

export class Hands {
  /** Counts taps, presses of buttons, and drags. */
  taps = 0;

  constructor(
    readonly page: Page,
    private readonly device: BrowserContextOptions,
  ) {}

  get orders(): Locator {
    return this.page.getByRole("region", { name: "Orders" });
  }

  get track(): Locator {
    return this.page.locator(".table-track");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp): Promise<void> {
    this.taps++;
    await (this.device.hasTouch ? this.button(name).tap() : this.button(name).click());
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** How many pixels there are to the inch, once the view is still. */
  async zoom(): Promise<number> {
    const onScreen = await this.still();
    return onScreen({ x: INCH, y: 0 }).x - onScreen({ x: 0, y: 0 }).x;
  }

  /**
   * Waits until the table lies still, and tells where its places are on the screen. An answer from
   * the server can resize the canvas, and the camera may set off a frame or two after that.
   */
  async still(): Promise<(point: Point) => Point> {
    const [x = 0, y = 0, scale = 0] = await this.page
      .locator("canvas[data-view]")
      .evaluate(async (canvas: HTMLCanvasElement) => {
        for (let last = "", frames = 0; ; await new Promise(requestAnimationFrame)) {
          const { left, top, width, height } = canvas.getBoundingClientRect();
          const { view = "" } = canvas.dataset;
          const now = `${view} ${left} ${top} ${width} ${height}`;
          const checking = document.querySelector("[data-prompt][aria-busy=true]");
          // A phone puts away a map that nothing needs.
          frames = (view || width === 0) && now === last && !checking ? frames + 1 : 0;
          last = now;
          const [x = 0, y = 0, scale = 0] = view.split(" ").map(Number);
          if (frames === 3) return [left + x, top + y, scale];
        }
      });
    return (point) => ({ x: x + point.x * scale, y: y + point.y * scale });
  }

  async onScreen(point: Point): Promise<Point> {
    return (await this.still())(point);
  }

  async tap(point: Point): Promise<void> {
    this.taps++;
    const { x, y } = await this.onScreen(point);
    await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Drags through points of the table. */
  async drag(points: Point[]): Promise<void> {
    this.taps++;
    const path = points.map(await this.still());
    if (this.device.hasTouch) return this.swipe(path.map((point) => [point]));
    for (const [nth, { x, y }] of path.entries()) {
      await this.page.mouse.move(x, y, { steps: 2 });
      if (nth === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Puts fingers on the screen, moves them through some positions, and lifts them. */
  async swipe(positions: Point[][]): Promise<void> {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [nth, fingers] of positions.entries()) {
      await screen.send("Input.dispatchTouchEvent", {
        type: nth === 0 ? "touchStart" : "touchMove",
        touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await screen.detach();
  }

  async lasso(pieces: Piece[]): Promise<void> {
    const { left, top, right, bottom } = bounds(
      pieces.map(({ at }) => at.point),
      200,
    );
    await this.press("Lasso");
    await this.drag([
      { x: right, y: bottom },
      { x: left, y: bottom },
      { x: left, y: top },
      { x: right, y: top },
    ]);
  }

  async selected(): Promise<number> {
    await this.still();
    return Number(await this.page.locator("[data-selected]").getAttribute("data-selected"));
  }

  /** Waits for a prompt and its preview, and gives its words; or for the result, and gives null. */
  async asked(): Promise<string | null> {
    const ready = this.page.locator("[data-prompt][aria-busy=false] > h2, .result");
    return ready
      .first()
      .evaluate((it: HTMLElement) => (document.querySelector(".result") ? null : it.textContent));
  }

  /** Confirms the order, or those of all the seats, and waits until the prompt has gone. */
  async confirm(): Promise<void> {
    await this.asked();
    const prompt = await this.page.locator("[data-prompt]").getAttribute("data-prompt");
    const several = await this.button(/^Confirm all/).isVisible();
    await this.press(several ? /^Confirm all/ : /^(Confirm.*|Pass)$/);
    const same = `[data-prompt$=" ${prompt?.split(" ").slice(1).join(" ")}"]`;
    await this.page.locator(same).waitFor({ state: "detached" });
  }

  /** Lets the standing orders answer until a prompt has these words. */
  async confirmUntil(words: RegExp): Promise<void> {
    for (let prompts = 0; prompts < 30; prompts++) {
      const text = await this.asked();
      assert(text !== null, `the game ended before anyone was asked ${words}`);
      if (words.test(text)) return;
      await this.confirm();
    }
    assert.fail(`nobody was asked ${words}`);
  }

  async sees(text: string | RegExp, within: Locator | Page = this.page): Promise<void> {
    await within.getByText(text).first().waitFor();
  }
}
