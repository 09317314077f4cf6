/** Taps that come too soon to be meant. Each is dated by the test, so no machine is too slow for it. */
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import type { Locator } from "playwright-core";
import type { Point, Request, ScenarioDetail } from "../src/protocol.ts";
import { browserTest, eventually, type Rig, SHORT_PHONE } from "./harness.ts";
import { BOTH, ordering } from "./mission-hands.ts";
import { Hands, settings, Witness } from "./table-hands.ts";
import { RED_FIRST, REGIMENTS } from "./tma6-armies.ts";

const SMALL = settings({ garrison: 40, tennesseans: 4, units_per_column: 2, bowie_needs: 7 });
const HURRIED = { hurried: true };

/** A person who reads each question for half a second, but whose finger may bounce. */
class Bouncer {
  /** The kinds of request that his page has sent, but for those that only look. */
  readonly sent: string[] = [];
  #lastAt = 0;

  private constructor(readonly hands: Hands) {}

  static async sit(rig: Rig, witness: Witness, keys: string[]): Promise<Bouncer> {
    const page = await rig.open("/icon.svg", SHORT_PHONE);
    const bouncer = new Bouncer(new Hands(page, SHORT_PHONE));
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => {
        const { type }: Request = JSON.parse(String(payload));
        if (/order|force|dice|undo|pause/.test(type)) bouncer.sent.push(type);
      }),
    );
    const { master, seats } = witness.game.links;
    const tokenOf = async (key: string) => (seats[await witness.seat(key)] ?? master).token;
    await page.goto(`/game/${witness.game.id}#${await Promise.all(keys.map(tokenOf))}`);
    return bouncer;
  }

  async tap(button: Locator): Promise<Point> {
    await button.waitFor();
    await this.#read();
    const at = await middleOf(button);
    await this.#touch(at, this.#lastAt);
    return at;
  }

  /** His second tap is in the same place, and comes once the button has gone. */
  async tapTwice(button: Locator): Promise<void> {
    const at = await this.tap(button);
    await button.waitFor({ state: "detached" });
    await this.#touch(at, this.#lastAt + 0.15);
  }

  /** Taps 150 ms after his last press, on whatever has come since. */
  async bounceOn(thing: Locator | Point): Promise<void> {
    const at = "x" in thing ? await this.hands.onScreen(thing) : await middleOf(thing);
    await this.#touch(at, this.#lastAt + 0.15);
  }

  async enter(how: "meant" | "bounced" | "held"): Promise<void> {
    if (how !== "bounced") await this.#read();
    const timestamp = this.#lastAt + (how === "bounced" ? 0.15 : 0);
    const key = { key: "Enter", windowsVirtualKeyCode: 13, autoRepeat: how === "held", timestamp };
    const board = await this.hands.page.context().newCDPSession(this.hands.page);
    await board.send("Input.dispatchKeyEvent", { type: "keyDown", text: "\r", ...key });
    await board.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
    await board.detach();
  }

  /** What has been sent, once the page has had time to send it. */
  async requests(): Promise<string[]> {
    await this.#read();
    return this.sent;
  }

  async #read() {
    await setTimeout(500);
    this.#lastAt = Date.now() / 1000;
  }

  async #touch(at: Point, timestamp: number) {
    const screen = await this.hands.page.context().newCDPSession(this.hands.page);
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [at],
      timestamp,
    });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await screen.detach();
  }
}

async function middleOf(thing: Locator): Promise<Point> {
  await thing.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await thing.boundingBox()) ?? assert.fail("it is not shown");
  return { x: x + width / 2, y: y + height / 2 };
}

async function begin(rig: Rig, scenario: string, people: string[], more = {}): Promise<Witness> {
  return new Witness(rig, await rig.server.createGame(scenario, people, more));
}

browserTest(
  "a second tap on Confirm, or on the table, leaves the next question unanswered",
  async (rig) => {
    const witness = await begin(rig, "alamo", ["cos"], { settings: SMALL });
    const player = await Bouncer.sit(rig, witness, ["cos"]);
    const { hands } = player;
    const confirm = hands.button(/^Confirm/);
    await ordering(hands, () => player.tap(confirm));
    assert.match((await hands.asked()) ?? "", /Move: /);
    await player.bounceOn(confirm);
    assert.deepEqual(await player.requests(), ["order"]);

    await ordering(hands, () => player.tap(confirm));
    await hands.asked();
    const [man] = await witness.pieces("cos");
    await player.bounceOn(man?.at.point ?? assert.fail("the column has no men"));
    assert.deepEqual(await player.requests(), ["order", "order"]);
    assert.equal(await hands.page.locator("[data-selected]").count(), 0);
  },
  HURRIED,
);

browserTest(
  "Confirm all is guarded against a second tap, and Confirm against a second or a held Enter",
  async (rig) => {
    const seats = ["cos", "duque"];
    const player = await Bouncer.sit(
      rig,
      await begin(rig, "alamo", seats, { settings: SMALL }),
      seats,
    );
    const { hands } = player;
    await player.tap(hands.button("Confirm all 2"));
    await hands.sees(/Move: /, hands.orders);
    await player.bounceOn(hands.button("Confirm all 2"));
    assert.equal((await player.requests()).length, 2);

    await hands.button("Confirm").focus();
    await ordering(hands, () => player.enter("meant"));
    await hands.asked();
    await player.enter("bounced");
    await player.enter("held");
    assert.equal((await player.requests()).length, 3);
  },
  HURRIED,
);

browserTest(
  "on a shared phone, a second tap does not confirm the opponent's pieces",
  async (rig) => {
    const player = await Bouncer.sit(rig, await begin(rig, "mission-1", BOTH), BOTH);
    const { hands } = player;
    await player.tap(hands.button("Play on this table"));
    await hands.sees(/patrol markers/, hands.orders);
    await ordering(hands, () => player.tap(hands.button("Confirm")));
    await hands.asked();
    await player.bounceOn(hands.button("Confirm"));
    assert.equal((await player.requests()).length, 3);
  },
  HURRIED,
);

browserTest(
  "the tally's steps, forms and real dice each take one tap of two",
  async (rig) => {
    const { info } = await rig.server.api<ScenarioDetail>("scenarios/alamo-tally", {
      settings: [],
    });
    const seats = info.about.seats.map(({ key }) => key);
    const more = { real_dice: [...seats.keys()] };
    const keeper = await Bouncer.sit(rig, await begin(rig, "alamo-tally", seats, more), seats);
    const { hands } = keeper;
    await keeper.tap(hands.button("Roll for Bowie"));
    await keeper.bounceOn(hands.button(/^Let Sandtable throw/));
    await keeper.tap(hands.button("Add a 6"));
    await keeper.tap(hands.button(/^Enter/));
    const onward = hands.button(/^(On to|Begin turn)/);
    await keeper.bounceOn(onward);
    assert.deepEqual(await keeper.requests(), ["order", "enter_dice"]);

    await keeper.tap(onward);
    await hands.sees("Texian move", hands.track);
    await keeper.bounceOn(onward);
    await keeper.tap(hands.button(/^Cos/));
    await keeper.bounceOn(hands.page.getByRole("dialog").getByRole("button", { name: "12" }));
    assert.deepEqual(await keeper.requests(), ["order", "enter_dice", "order"]);

    // The form's last button lies over the tabs.
    await keeper.tap(hands.page.getByRole("group", { name: "Officers" }).getByText("1"));
    await keeper.tapTwice(hands.button("No men"));
    assert.equal((await keeper.requests()).length, 4);
    assert.equal(await hands.page.getByRole("tab", { selected: true }).innerText(), "Run");
  },
  HURRIED,
);

browserTest(
  "the game master's second tap neither forces another order nor undoes his pause",
  async (rig) => {
    const witness = await begin(rig, "alamo", ["cos"], { settings: SMALL });
    const master = await Bouncer.sit(rig, witness, ["master"]);
    const { hands } = master;
    await hands.tab("Master");
    await master.tap(hands.button(/^Force/));
    await hands.sees("Mexican move", hands.track);
    await master.bounceOn(hands.button(/^Force/));
    await master.tap(hands.button("Pause"));
    await master.bounceOn(hands.button("Play on"));
    assert.deepEqual(await master.requests(), ["force_default", "pause"]);
  },
  HURRIED,
);

browserTest(
  "a second tap spares the button that slides under it, but counts on one that stays",
  async (rig) => {
    const witness = await begin(rig, "tma6-musket", ["red"], {
      ...RED_FIRST,
      edits: { scenario: REGIMENTS },
    });
    const player = await Bouncer.sit(rig, witness, ["red"]);
    const { hands } = player;
    const assignments = hands.page.getByRole("list", { name: "This order" }).getByRole("listitem");
    for (const unit of ["Foot 1", "Foot 2", "Foot 3"]) {
      await player.tap(hands.button(unit));
      await player.tap(hands.button("Turn left"));
      await player.tap(hands.button("Select nobody"));
    }
    await hands.asked();
    await player.tapTwice(hands.button("Cancel for Foot 1"));
    await hands.asked();
    assert.equal(await assignments.count(), 2);

    await player.tap(hands.button("Undo"));
    await player.bounceOn(hands.button("Undo"));
    await player.bounceOn(hands.button("Undo"));
    await eventually(async () => assert.equal(await assignments.count(), 1));
  },
  HURRIED,
);
