/** A person plays each built-in game that is written as text to its result. */
import assert from "node:assert/strict";
import type {
  Act,
  Message,
  NewGame,
  Request,
  ScenarioDetail,
  ScenarioEntry,
  ScenarioFiles,
} from "../src/protocol.ts";
import { between, distance, INCH, least } from "../src/table/geometry.ts";
import { grouped } from "../src/table/groups.ts";
import {
  type ActionsOffer,
  actionsIn,
  isOpen,
  pointsIn,
  subjectOf,
} from "../src/table/state/actions.ts";
import { EMPTY_SCENE, sceneAfter } from "../src/table/state/scene.ts";
import { assertFits, browserTest, type Rig, SHORT_PHONE, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

/** The first scenario of each group whose rules have a `game` of their own, of so many turns. */
async function textGames({ server }: Rig): Promise<string[]> {
  const entries = await server.api<ScenarioEntry[]>("scenarios");
  const names: string[] = [];
  for (const [first] of grouped(entries, ({ group, name }) => group || name).values()) {
    const files = await server.api<ScenarioFiles>(`scenarios/${first?.name}/files`);
    if (first && /^game \{/m.test(files.rules) && /^const turn_limit/m.test(files.rules))
      names.push(first.name);
  }
  assert(names.length > 0, "no game is written as text");
  return names;
}

/** Sits a person in the first seat, for a game of one turn. */
async function sitDown(rig: Rig, name: string, more: Partial<NewGame> = {}) {
  const { info } = await rig.server.api<ScenarioDetail>(`scenarios/${name}`, { settings: [] });
  const people = info.about.seats.slice(0, 1).map(({ key }) => key);
  const short = { settings: settings({ turn_limit: 1 }), ...more };
  const witness = new Witness(rig, await rig.server.createGame(name, people, short));
  return { witness, hands: await witness.sit(people, SHORT_PHONE) };
}

const CALL = "[data-call]";
/** A prompt that the game does not wait for has no Suggest. */
const QUESTION = '[data-prompt][aria-busy=false] ~ .order-buttons button:text-is("Suggest")';

/** Waits for what is wanted of the player next. */
function next({ page }: Hands): Promise<"dice" | "order" | "result"> {
  return page
    .locator(`${CALL}, ${QUESTION}, .result`)
    .first()
    .evaluate(() => {
      if (document.querySelector(".result")) return "result";
      return document.querySelector("[data-call]") ? "dice" : "order";
    });
}

async function suggest(hands: Hands): Promise<void> {
  await hands.press("Suggest");
  await hands.asked();
}

/** Types a 1 for each die, and gives the words that called for them. */
async function enterOnes({ page }: Hands): Promise<string> {
  const sheet = page.locator(CALL);
  const [id, words] = [await sheet.getAttribute("data-call"), await sheet.innerText()];
  const enter = sheet.getByRole("button", { name: /^Enter/ });
  await sheet.getByRole("textbox").fill("1");
  const count = Number((await enter.getByText(/1 of \d+/).innerText()).split(" ").at(-1));
  await sheet.getByRole("textbox").fill("1 ".repeat(count));
  await enter.tap();
  await page.locator(`[data-call="${id}"]`).waitFor({ state: "detached" });
  return words;
}

/** What passes between a page and the server, from the next time that it connects. */
class Wire {
  offer: ActionsOffer | undefined;
  sent: Act[] = [];

  constructor({ page }: Hands) {
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => {
        const message: Message = JSON.parse(String(payload));
        const you = "table" in message ? message.table.you : "you" in message && message.you;
        if (you) this.offer = actionsIn(you.seats[0]?.ask?.prompt.offers);
      });
      socket.on("framesent", ({ payload }) => {
        const request: Request = JSON.parse(String(payload));
        if (request.type === "order") this.sent = request.order.acts;
      });
    });
  }
}

/** Taps a piece and then a place, for each piece that must move. Says whether any could. */
async function moveByTaps(hands: Hands, witness: Witness, wire: Wire): Promise<boolean> {
  const { offer } = wire;
  const { info, frames } = await witness.replay();
  const centre = between({ x: 0, y: 0 }, info.backdrop.size);
  const moves = sceneAfter(EMPTY_SCENE, frames).pieces.flatMap(({ id, at }) => {
    const own = offer?.actions.filter((action) => isOpen(action) && subjectOf(action) === id);
    const way = own?.flatMap(({ blanks }) => blanks).find((blank) => blank.blank === "point");
    const furthest = least(way?.ground ?? [], (point) => distance(point, centre));
    return furthest ? { from: at.point, to: between(at.point, furthest, 0.8) } : [];
  });
  const made = offer?.many && !offer.may_pass ? moves : moves.slice(0, 1);
  if (made.length === 0) return false;
  // Where names go, and so what a tap meets, depends on their font.
  await hands.page.evaluate(() => document.fonts.ready);
  for (const { from, to } of made) {
    await hands.press("Whole table");
    await hands.tap(from);
    await hands.tap(to);
    await hands.still();
  }
  await hands.confirm();
  const goals = wire.sent.flatMap((act) => (act.act === "do" ? pointsIn(act.with) : []));
  assert.equal(goals.length, made.length);
  assert(made.every(({ to }) => goals.some((goal) => distance(goal, to) < INCH / 2)));
  return true;
}

/** Kills the server while a question waits, and comes back to the same question. */
async function restart({ server }: Rig, hands: Hands): Promise<void> {
  const question = () => hands.page.locator("[data-prompt] > h2").innerText();
  const before = await question();
  await server.stop();
  await server.start();
  await hands.page.reload();
  assert.equal(await question(), before);
}

browserTest(
  "each game is played to a result, with a move by taps and a restart in the middle of a question",
  async (rig) => {
    for (const name of await textGames(rig)) {
      const { witness, hands } = await sitDown(rig, name);
      const wire = new Wire(hands);
      let [restarted, tapped] = [false, false];
      while ((await next(hands)) === "order") {
        if (!restarted && (await witness.replay()).frames.some(({ stage }) => stage.turn > 0)) {
          await screenshot(hands.page, `text-${name}`);
          await assertFits(hands.page);
          await restart(rig, hands);
          restarted = true;
        } else if (restarted && !tapped && (await moveByTaps(hands, witness, wire))) {
          tapped = true;
        } else {
          await suggest(hands);
          await hands.confirm();
        }
      }
      assert(restarted && tapped, `${name} offered no move in its first turn`);
      const { outcome } = await witness.replay();
      await hands.sees(
        outcome?.text.split(/[.:]/)[0] ?? assert.fail(`${name} has no result`),
        hands.page.locator(".result"),
      );
      await hands.page.context().close();
    }
  },
);

browserTest(
  "dice that the rules throw with no named roll are entered as real dice",
  async (rig) => {
    const [name = ""] = await textGames(rig);
    const { witness, hands } = await sitDown(rig, name, { real_dice: [0] });
    const calls: string[] = [];
    for (let wanted = await next(hands); wanted !== "result"; wanted = await next(hands)) {
      if (wanted === "dice") {
        await screenshot(hands.page, `text-real-${calls.length}`);
        calls.push(await enterOnes(hands));
      } else {
        await suggest(hands);
        await hands.confirm();
      }
    }
    const thrown = (await witness.replay()).frames.flatMap(({ events }) =>
      events.flatMap(({ dice }) => dice ?? []),
    );
    const real = thrown.filter(({ real }) => real).flatMap(({ faces }) => faces);
    assert(calls.length > 0 && real.length > 0);
    assert.deepEqual(new Set(real), new Set([1]));
    for (const words of calls) assert.doesNotMatch(words, /_|[a-z]\.[a-z]/);
  },
);
