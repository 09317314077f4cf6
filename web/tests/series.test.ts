/** A series of missions between two people, and the dice that they throw for themselves. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Message, You } from "../src/protocol.ts";
import { assertFits, browserTest, DESKTOP, PHONE, screenshot } from "./harness.ts";
import { answer } from "./mission-hands.ts";
import { Hands, Witness } from "./table-hands.ts";

const series = ({ page }: Hands) => page.getByRole("region", { name: "Series" }).first();

/**
 * Has a bot's suggestions given for both players until the battle begins, when one of them gets an
 * optional prompt. Any dice lead there, so the game need not be seeded.
 */
async function deploy(...pages: [Page, Page]): Promise<void> {
  const tokens = pages.flatMap((page) => new URL(page.url()).hash.slice(1).split(","));
  await pages[0].evaluate(
    (tokens) =>
      new Promise<void>((done, failed) => {
        const id = location.pathname.split("/").at(-1);
        const socket = new WebSocket(`ws://${location.host}/api/games/${id}/socket`);
        const all = { you: null as You | null, busy: false, sent: 0 };
        socket.onopen = () => socket.send(JSON.stringify({ id: "hello", type: "hello", tokens }));
        socket.onmessage = ({ data }) => {
          const message: Message = JSON.parse(data);
          const id = `deploy-${all.sent++}`;
          if (message.type === "refused") return failed(new Error(message.reason));
          if (message.type === "welcome") all.you = message.table.you;
          if (message.type === "update") all.you = message.you ?? all.you;
          if (message.type === "done") all.busy = false;
          if (message.type === "suggestion") {
            socket.send(JSON.stringify({ id, type: "order", order: message.order, era: 0 }));
          }
          const asked = all.you?.seats.filter(({ ask }) => ask) ?? [];
          if (all.busy || asked.length === 0) return;
          if (asked.some(({ ask }) => ask?.prompt.kind === "optional")) {
            socket.close();
            return done();
          }
          all.busy = true;
          socket.send(JSON.stringify({ id, type: "suggest", seat: asked[0]?.seat }));
        };
      }),
    tokens,
  );
}

async function withdraw(hands: Hands): Promise<void> {
  await hands.press(/^Captures and more/);
  await answer(hands, "Withdraw");
  await answer(hands, "Withdraw");
}

async function sees(score: RegExp, ...players: Hands[]): Promise<void> {
  for (const hands of players) await series(hands).filter({ hasText: score }).waitFor();
}

browserTest("two players score a series of two missions, swapping sides", async (rig) => {
  const ann = new Hands(await rig.open("/scenario/mission"), DESKTOP);
  await ann.press("Attacker: all to guests");
  await ann.page.getByLabel("Your name").fill("Ann");
  await ann.page.getByLabel("Name of guest 1").fill("Bob");
  await ann.page.getByLabel("Pace of the bots").selectOption("No pauses");
  await ann.page.getByLabel("Keep the score across games").check();
  await ann.sees("the first game between Bob and Ann");
  await screenshot(ann.page, "series-setup");
  await ann.press("Invite the players");
  const link = ann.page.getByRole("listitem", { name: "Bob" }).getByRole("textbox");
  const bob = new Hands(await rig.open(await link.inputValue(), PHONE), PHONE);
  await ann.press("Begin the game");
  await ann.page.waitForURL(/\/game\//);

  await deploy(ann.page, bob.page);
  await withdraw(bob);
  await sees(/Bob 0 – 1 Ann/, ann, bob);
  await screenshot(bob.page, "series-result-phone");

  await rig.server.stop();
  await rig.server.start();
  await bob.press("Next game");
  await bob.sees("Bob plays Defender.");
  await screenshot(bob.page, "series-next-phone");
  await bob.press("Begin the game");
  await ann.page.getByRole("link", { name: "Go to game 2" }).first().click();
  for (const hands of [ann, bob]) {
    await hands.page.locator(".result").waitFor({ state: "detached" });
    await hands.orders.waitFor();
  }

  await deploy(ann.page, bob.page);
  await withdraw(bob);
  await sees(/Bob 0 – 2 Ann/, ann, bob);
  await ann.tab("Game");
  await ann.sees("The Defender withdraws", ann.page.getByRole("tabpanel"));
  await ann.sees("The Attacker withdraws", ann.page.getByRole("tabpanel"));
  await screenshot(ann.page, "series-two-games");
  await assertFits(bob.page);

  await ann.page.goto("/");
  await sees(/Bob 0 – 2 Ann/, ann);
  await series(ann).locator("summary").click();
  await screenshot(ann.page, "series-lobby");
  await ann.press("End the series");
  await ann.press("End it");
  await bob.press("Make it a series");
  await screenshot(bob.page, "series-begin-phone");
  await bob.press("Keep the score");
  await sees(/Ann 1 – 0 Bob/, bob);
});

browserTest("a player throws a library roll, and his opponent sees the dice", async (rig) => {
  const game = await rig.server.createGame("mission-1", ["attacker", "defender"]);
  const witness = new Witness(rig, game);
  const [thrower, other] = [
    await witness.sit(["attacker"], PHONE),
    await witness.sit(["defender"]),
  ];
  await thrower.tab("Log");
  await thrower.press("Throw dice");
  const form = thrower.page.getByRole("dialog");
  await form.getByLabel("Dice", { exact: true }).fill("3d");
  await thrower.press("Throw");
  await thrower.sees("That cannot be thrown", form);

  await form.getByLabel(/^From/).selectOption("Pool and save");
  await form.getByRole("spinbutton").first().fill("12");
  await form.getByLabel("For", { exact: true }).fill("the <b>MG</b> at the barn");
  await thrower.press("Throw");
  const words =
    /Attacker throws shoot from pool and save \(\w+ 12\) for “the <b>MG<\/b> at the barn”/;
  await thrower.sees(words, form);
  await screenshot(thrower.page, "throw-phone");
  await assertFits(thrower.page);

  const { frames } = await witness.replay();
  const { faces = [], seat } = frames.at(-1)?.events[0]?.dice ?? {};
  assert(faces.length >= 12);
  assert.equal(seat, 0);
  await other.tab("Log");
  const line = other.page.getByRole("log").getByRole("listitem").filter({ hasText: words });
  await line.getByRole("img", { name: `Dice: ${faces.join(", ")}` }).waitFor();
  await screenshot(other.page, "throw-seen");
});
