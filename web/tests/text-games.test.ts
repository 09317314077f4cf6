/** A person plays each built-in game that is written as text to its result. */
import assert from "node:assert/strict";
import type { NewGame, ScenarioDetail, ScenarioEntry, ScenarioFiles } from "../src/protocol.ts";
import { grouped } from "../src/table/groups.ts";
import { assertFits, browserTest, type Rig, SHORT_PHONE, screenshot } from "./harness.ts";
import { type Hands, settings, Witness } from "./table-hands.ts";

/** The first scenario of each group whose rules have a `game` of their own. */
async function textGames({ server }: Rig): Promise<string[]> {
  const entries = await server.api<ScenarioEntry[]>("scenarios");
  const names: string[] = [];
  for (const [first] of grouped(entries, ({ group, name }) => group || name).values()) {
    const files = await server.api<ScenarioFiles>(`scenarios/${first?.name}/files`);
    if (first && /^game \{/m.test(files.rules)) names.push(first.name);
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

browserTest(
  "each game is played to a result, through a restart in the middle of a question",
  async (rig) => {
    for (const name of await textGames(rig)) {
      const { witness, hands } = await sitDown(rig, name);
      let restarted = false;
      while ((await next(hands)) === "order") {
        await suggest(hands);
        if (!restarted && (await witness.replay()).frames.some(({ stage }) => stage.turn > 0)) {
          const before = await hands.asked();
          await screenshot(hands.page, `text-${name}`);
          await assertFits(hands.page);
          await rig.server.stop();
          await rig.server.start();
          await hands.page.reload();
          assert.equal(await hands.asked(), before, name);
          restarted = true;
        }
        await hands.confirm();
      }
      assert(restarted, `${name} asked nothing in its first turn`);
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
