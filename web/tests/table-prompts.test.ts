/** The rarer kinds of prompt and piece: guns, picks, both sides in one seat, and blocks. */
import assert from "node:assert/strict";
import type { Act, Message, Piece, Request, ScenarioDetail, Welcome } from "../src/protocol.ts";
import { ahead, distance, INCH, least } from "../src/table/geometry.ts";
import { EMPTY_SCENE } from "../src/table/state/scene.ts";
import { browserTest, DESKTOP, eventually, PHONE, screenshot } from "./harness.ts";
import { Hands, settings, Witness } from "./table-hands.ts";

browserTest(
  "one phone holds both sides: it lays a gun, fires it and picks the losses",
  async (rig) => {
    const far = settings({
      garrison: 60,
      cannon_range: 60,
      cannon_arc: 90,
      musket_range: 0,
      bowie_needs: 1,
    });
    const keys = ["west_wall", "morales"];
    const witness = new Witness(rig, await rig.server.createGame("alamo", keys, { settings: far }));
    const hands = await witness.sit(keys, PHONE);
    await hands.confirmUntil(/West wall/);
    const gun = async () =>
      (await witness.pieces("west_wall")).find(({ name }) => /18-p/.test(name));
    const { at } = (await gun()) ?? assert.fail("there is no 18-pounder");
    await hands.press("Whole table");
    await hands.press("The 18-pounder");
    await hands.press("Face a place");
    await hands.tap(ahead(at.point, 270, 20 * INCH));
    await hands.press("Turn left");
    await hands.asked();
    await screenshot(hands.page, "prompts-gun");
    await hands.confirm();
    await hands.asked();
    assert(Math.abs(((await gun())?.facing ?? 0) - 255) <= 1);

    await hands.confirmUntil(/Morales/);
    await hands.page.getByText("Standing orders and more").click();
    await hands.page.getByLabel("Take losses from").selectOption("ask");
    await hands.confirmUntil(/targets/);
    // Standing orders would lose the rearmost men, and never him.
    const victim = least(await witness.pieces("morales"), (man) =>
      distance(man.at.point, at.point),
    );
    assert(victim);
    await hands.press("The 18-pounder");
    await hands.press("Hold");
    await hands.tap(victim.at.point);
    await hands.sees(/18-pounder.* 7\.0 on average/, hands.orders);
    await hands.page.getByLabel(/18-pounder: a big shot/).check();
    await hands.sees(/18-pounder.* 10\.5 on average/, hands.orders);
    await screenshot(hands.page, "prompts-fire");

    await hands.confirmUntil(/to lose/);
    await hands.press("My troops");
    await hands.tap(victim.at.point);
    await hands.tap(victim.at.point);
    await hands.asked();
    await eventually(async () => assert(await hands.button("Confirm").isDisabled()));
    await hands.press("Undo");

    await screenshot(hands.page, "prompts-losses");
    await hands.confirm();
    await hands.asked();
    assert(!(await witness.pieces("morales")).some(({ id }) => id === victim.id));
  },
);

function block(id: number, seat: number, x: number, y: number, more: Partial<Piece> = {}): Piece {
  const at = { point: { x: x * INCH, y: y * INCH }, level: "ground" as const };
  const size = { width: 6 * INCH, depth: 2 * INCH, facing: 90, engaged: false, hidden: false };
  return { id, name: `<i>Foot ${id}</i>`, seat, unit: null, symbol: "block", at, ...size, ...more };
}

/** A table of another game altogether, on the Alamo's ground. */
function blocksTable({ info }: ScenarioDetail): Welcome {
  const token = {
    symbol: "marker",
    name: "Smoke",
    width: INCH,
    depth: INCH,
    facing: null,
  } as const;
  const pieces = [block(0, 0, 10, 10), block(1, 0, 10, 38), block(2, 5, 60, 12, { facing: 250 })];
  const offers = [{ offer: "move" as const, pieces: [0, 1], reach: 8 * INCH }];
  const none = { default: [], guides: [], tray: [] };
  const prompt = { text: "Advance.", kind: "decision" as const, offers, ...none };
  const ask = {
    id: 1,
    era: 0,
    prompt,
    fields_of_fire: [{ pieces: [0], range: 9 * INCH, arc: 90 }],
  };
  const seat = {
    holder: { kind: "bot" as const, style: "" },
    present: true,
    waiting: false,
    clock_ms: null,
  };
  const calm = { paused: false, spectators: 0, outcome: null, trouble: null };
  const [stage, timing] = [
    { turn: 1, step: "Orders" },
    { pace_ms: 0, clock_seconds: null },
  ];
  return {
    info,
    scene: { ...EMPTY_SCENE, pieces: [...pieces, block(3, 5, 56, 14, token)] },
    status: { stage, timing, seats: info.about.seats.map(() => seat), ...calm },
    you: { seats: [{ seat: 0, ask, undo: null, routine: false }], master: null },
    log: [],
    bookmarks: [],
    dead_tokens: [],
  };
}

browserTest("blocks of troops are measured, moved and faced", async ({ server, open }) => {
  const table = blocksTable(await server.api("scenarios/alamo", { settings: [] }));
  const page = await open("/");
  let ordered: (acts: Act[]) => void = () => {};
  const order = new Promise<Act[]>((given) => {
    ordered = given;
  });
  await page.routeWebSocket(/socket/, (socket) =>
    socket.onMessage((text) => {
      const request: Request = JSON.parse(String(text));
      const { id, type } = request;
      const answer: Message =
        type === "hello" ? { type: "welcome", id, table } : { type: "done", id };
      if (request.type === "order") ordered(request.order.acts);
      socket.send(JSON.stringify(answer));
    }),
  );
  await page.goto("/game/blocks#token");
  const hands = new Hands(page, DESKTOP);
  await hands.tap({ x: 10 * INCH, y: 12.7 * INCH });
  await hands.sees("<i>Foot 0</i>", page.locator("[data-selected]"));
  await hands.press("Tape");
  await hands.drag([
    { x: 11 * INCH, y: 10 * INCH },
    { x: 23 * INCH, y: 15 * INCH },
  ]);
  await hands.sees("13″", page.getByRole("status"));
  await screenshot(page, "prompts-blocks");
  await hands.press("Tape");
  await hands.tap({ x: 16 * INCH, y: 10 * INCH });
  await hands.press("Turn right");
  await hands.press("Confirm");
  const [act, ...others] = await order;
  assert(act?.act === "move");
  assert.deepEqual(
    [act.pieces, act.facing, Math.round(act.to.point.x / INCH), others],
    [[0], 105, 16, []],
  );
});
