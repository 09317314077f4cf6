/** Making up orders for units, markers and pens, against a server that is only pretended. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { signal } from "@preact/signals";
import type {
  Act,
  Action,
  Offer,
  Piece,
  Polygon,
  Prompt,
  TableAction,
  Welcome,
  YourSeat,
} from "../src/protocol.ts";
import { captionsOf, pieceTags } from "../src/table/draw/tags.ts";
import { initials } from "../src/table/draw/tokens.ts";
import { ahead, area, bearing, crossing, distance, edges } from "../src/table/geometry.ts";
import { lineOf } from "../src/table/groups.ts";
import { liveries } from "../src/table/livery.ts";
import { groupIn, pointsIn } from "../src/table/state/actions.ts";
import { goalOf, isJourney, journey } from "../src/table/state/acts.ts";
import { Command } from "../src/table/state/command.ts";
import { Game } from "../src/table/state/game.ts";
import { straightened } from "../src/table/state/goals.ts";
import { surveyGroups } from "../src/table/state/group-ground.ts";
import type { Answer } from "../src/table/state/line.ts";
import { readAct } from "../src/table/state/read-act.ts";
import { EMPTY_SCENE } from "../src/table/state/scene.ts";
import { freehand, tidied } from "../src/table/state/sketch.ts";

const at = (x: number, y: number) => ({ x: x * 1000, y: y * 1000 });
const ground = (x: number, y: number) => ({ point: at(x, y), level: "ground" as const });

function unit(id: number): Piece {
  const shape = { width: 5000, depth: 1000, facing: 0, stands: { files: 5, ranks: 1 } };
  const state = { at: ground(10 * id, 20), engaged: false, hidden: false };
  return { id, name: `Unit ${id}`, seat: 0, unit: null, symbol: "foot", ...shape, ...state };
}

function asking(seat: number, id: number, offers: Offer[], more: Partial<Prompt> = {}): YourSeat {
  const prompt: Prompt = {
    text: "",
    kind: "decision",
    offers,
    default: [],
    guides: [],
    tray: [],
    ...more,
  };
  return { seat, ask: { id, era: 0, prompt, fields_of_fire: [] }, undo: null, routine: false };
}

/** Three units, and a server that takes each piece to its goal unless `bars` gives a reason. */
function sitDown(seats: YourSeat[], bars: (act: Act) => string | false = () => false) {
  const orders: Act[][] = [];
  const ask = async (action: TableAction): Promise<Answer> => {
    if (action.type === "order") orders.push(action.order.acts);
    if (action.type !== "preview") return { type: "done", id: "" };
    const reason = action.order.acts.map(bars).find(Boolean);
    if (reason) return { type: "refused", id: "", reason } as Answer;
    const ends = action.order.acts
      .filter(isJourney)
      .flatMap((act) =>
        act.pieces.map((piece) => ({ piece, at: goalOf(act), facing: act.facing ?? 0 })),
      );
    // A group that is sent by a named action gets 3 inches, less one for each follower.
    for (const act of action.order.acts.filter((act) => act.act === "do")) {
      const [group, [goal = at(0, 0)]] = [groupIn(act.with), pointsIn(act.with)];
      const from = unit(group[0] ?? 0).at;
      const point = ahead(from.point, bearing(from.point, goal), (4 - group.length) * 1000);
      ends.push({ piece: group[0] ?? 0, at: { ...from, point }, facing: 0 });
    }
    return { type: "preview", id: "", preview: { ends, remarks: [], guides: [] } };
  };
  const scene = { ...EMPTY_SCENE, pieces: [1, 2, 3].map(unit) };
  const welcome = { scene, status: {}, log: [], you: { seats, master: null }, dead_tokens: [] };
  const game = new Game({ ask, up: signal(true) }, welcome as unknown as Welcome);
  const command = new Command(game);
  const draft = command.draft.value ?? assert.fail("nobody is asked");
  const select = (...ids: number[]) => command.select(command.find(ids));
  return { game, command, draft, orders, select };
}

/** The pretended server answers at once, so one turn of the event loop is enough for it. */
const answers = () => new Promise(setImmediate);

const MOVE: Offer = { offer: "move", pieces: [1, 2, 3], reach: 6000 };

test("where only one move is allowed, a second takes the place of the first", () => {
  const { command, draft, select } = sitDown([asking(0, 1, [{ ...MOVE, most: 1 }])]);
  for (const id of [1, 2]) {
    select(id);
    command.send(ground(id, 5));
  }
  assert.deepEqual(draft.acts.value, [journey("move", [2], ground(2, 5))]);
});

test("a wheeled unit keeps its facing when it is then moved, and a group is led by its first", () => {
  const { command, draft, select } = sitDown([asking(0, 1, [MOVE])]);
  select(1);
  command.face(() => 30);
  assert.deepEqual(draft.acts.value, [journey("move", [1], ground(10, 20), 30)]);
  command.send(ground(12, 16));
  assert.deepEqual(draft.acts.value, [journey("move", [1], ground(12, 16), 30)]);
  select(3, 1);
  command.send(ground(30, 15));
  assert.deepEqual(draft.acts.value, [journey("move", [3, 1], ground(30, 15))]);
});

test("a goal that is nearly ahead is straight ahead, and a line goes no further than its slowest", () => {
  const fast: Offer = { ...MOVE, pieces: [1], reach: 10_000 };
  const { command, draft, select } = sitDown([asking(0, 1, [fast, { ...MOVE, pieces: [2] }])]);
  const sent = (x: number, y: number) => command.send(ground(x, y)) && draft.acts.value.at(-1);
  const meant = (x: number, y: number) =>
    straightened({ ...unit(1), at: ground(10, 20) }, ground(x, y).point);
  assert.deepEqual(meant(10.9, 11), ground(10, 11).point);
  assert.deepEqual(meant(12, 11), ground(12, 11).point);
  select(1, 2);
  assert.deepEqual(sent(10, 11), journey("move", [1, 2], ground(10, 14)));
});

test("a line is the units abreast that face one way, and the lone leaders behind them", () => {
  const place = (id: number, x: number, y: number, more: Partial<Piece> = {}): Piece => ({
    ...unit(id),
    at: ground(x, y),
    ...more,
  });
  const leader = {
    symbol: "general",
    stands: undefined,
    facing: null,
    width: 800,
    depth: 800,
  } as const;
  const first = place(1, 10, 20);
  const others = [
    place(2, 22, 21),
    place(3, 16, 20),
    place(4, 14, 23, leader),
    place(5, 10, 20.9, leader),
    place(6, 10, 26),
    place(7, 4, 20, { facing: 45 }),
    place(8, 28, 20, { symbol: "gun" }),
    place(9, 4, 18, { seat: 1 }),
  ];
  assert.deepEqual(
    lineOf(first, [first, ...others]).map(({ id }) => id),
    [1, 3, 2, 4],
  );
});

test("a charge that is barred when it is let go is taken back, and the rest of the order stays", async () => {
  const charge: Offer = {
    offer: "target",
    text: "",
    pieces: [2],
    targets: [{ piece: 3 }],
    options: [],
  };
  const bars = ({ act }: Act) => act === "target" && "Too far.";
  const { game, command, draft, select } = sitDown([asking(0, 1, [MOVE, charge])], bars);
  assert.deepEqual(command.targets.value, [], "nothing is lit until a unit is chosen");
  select(1);
  command.send(ground(10, 16));
  await draft.keepIfAllowed();
  select(2);
  command.point({ piece: 3 }, false);
  await draft.keepIfAllowed();
  assert.deepEqual(draft.acts.value, [journey("move", [1], ground(10, 16))]);
  assert.equal(game.notice.value?.text, "Too far.");
});

test("a button is an order by itself, and a default one gives way to a move", async () => {
  const pass: Act = { act: "choose", key: "phase", option: "pass" };
  const buttons: Offer = { offer: "buttons", key: "phase", text: "", options: [], folded: false };
  const { command, draft, orders, select } = sitDown([
    asking(0, 1, [MOVE, buttons], { default: [pass] }),
  ]);
  select(1);
  command.send(ground(1, 1));
  assert.deepEqual(draft.acts.value, [journey("move", [1], ground(1, 1))]);
  await draft.press("phase", "pass");
  command.hold([1]);
  assert.deepEqual([orders, draft.acts.value], [[[pass]], [pass]]);
});

test("a drill is given to the selection, and taken back by asking again or by holding", () => {
  const offer: Offer = { offer: "pick", key: "about", text: "", pieces: [1, 2], min: 0, max: 2 };
  const { command, draft, select } = sitDown([asking(0, 1, [{ ...MOVE, pieces: [3] }, offer])]);
  select(1, 2, 3);
  command.drill(offer);
  assert.deepEqual(draft.acts.value, [{ act: "pick", key: "about", pieces: [1, 2] }]);
  command.hold([1]);
  assert.deepEqual(draft.acts.value, [{ act: "pick", key: "about", pieces: [2] }]);
  select(2);
  command.drill(offer);
  assert.deepEqual(draft.acts.value, []);
});

test("a target is given the first way that is allowed, and an armed way lights its own targets", async () => {
  const spell = (key: string, piece: number): Offer => {
    return {
      offer: "target",
      text: key,
      pieces: [1],
      targets: [{ piece }],
      options: [{ key, text: key }],
    };
  };
  const unnamed = (act: Act) => act.act === "target" && !act.option && "Name a spell.";
  const { command, draft } = sitDown(
    [asking(0, 1, [spell("haste", 2), spell("slow", 3)])],
    unnamed,
  );
  command.aim({ piece: 3 });
  await answers();
  assert.deepEqual(draft.acts.value, [
    { act: "target", pieces: [1], target: { piece: 3 }, option: "slow" },
  ]);
  command.takeOption("haste");
  assert.deepEqual([command.targets.value, draft.acts.value], [[{ piece: 2 }], []]);
});

test("a barred move is shown as it was asked for, and leaves the others' ghosts standing", async () => {
  const far = (act: Act) => isJourney(act) && goalOf(act).point.y === 0 && "Too far.";
  const { command, select } = sitDown([asking(0, 1, [MOVE])], far);
  for (const [id, y] of [
    [1, 15],
    [2, 0],
  ] as const) {
    select(id);
    command.send(ground(id, y));
    await answers();
  }
  const ghosts = [...command.ghosts.value.values()].map(({ piece, barred }) => [piece.at, barred]);
  assert.deepEqual(ghosts, [
    [ground(1, 15), false],
    [ground(2, 0), true],
  ]);
});

test("the first piece of a tray is in hand, and is set down by a placing", () => {
  const place: Offer = {
    offer: "place",
    text: "",
    pieces: [8, 9],
    zone: [at(0, 0), at(9, 0), at(0, 9)],
  };
  const { command, draft } = sitDown([asking(0, 1, [place], { tray: [unit(8), unit(9)] })]);
  command.send(ground(2, 2));
  assert.deepEqual(draft.acts.value, [journey("place", [8], ground(2, 2))]);
});

test("one browser commands the seat that is waited for, unless it has just chosen the other", () => {
  const aside = (seat: number, id: number) => asking(seat, id, [], { kind: "optional" });
  const { command, game } = sitDown([aside(0, 1), asking(1, 2, [])]);
  const seats = [command.draft.value?.seat];
  command.choose(0);
  seats.push(command.draft.value?.seat);
  game.you.value = { seats: [aside(0, 3), asking(1, 2, [])], master: null };
  assert.deepEqual([...seats, command.draft.value?.seat], [1, 0, 1]);
});

test("a straight drag draws a box with a pen for areas, and a line with a pen for lines", () => {
  const path = [at(1, 1), at(3, 2.1), at(5, 2.9), at(7, 4)];
  assert.deepEqual(freehand(path, "area", 600), [at(1, 1), at(7, 1), at(7, 4), at(1, 4)]);
  assert.deepEqual(freehand(path, "line", 600), [at(1, 1), at(7, 4)]);
});

test("a scrawled loop is sent as a simple outline of few corners, all on the table", () => {
  const scrawl = Array.from({ length: 700 }, (_, nth) => {
    const [turn, radius] = [nth / 100, 10 + Math.sin(nth) / 5 + Math.cos(nth / 90)];
    return at(9 + radius * Math.cos(turn), 20 + radius * Math.sin(turn));
  });
  const outline = tidied(scrawl, "area", at(72, 48)) ?? assert.fail("nothing was drawn");
  assert(outline.length <= 48 && area(outline) > 250e6);
  assert(outline.every(({ x, y }) => x >= 0 && Number.isInteger(x) && Number.isInteger(y)));
  assert(edges(outline).every((one) => edges(outline).every((other) => !crossing(one, other))));
  assert.equal(tidied([at(1, 1), at(2, 2), at(3, 3)], "area", at(72, 48)), null);
});

test("a counter bears the initials of its name", () => {
  const names = ["1st Section", "Section 12", "Bren", "2-inch mortar", "", "Группа Б"];
  assert.deepEqual(names.map(initials), ["1S", "S12", "Br", "2M", "", "ГБ"]);
});

test("a move that is confirmed just as the opponent ends his phase comes back, but not after a rewind", async () => {
  const buttons: Offer = { offer: "buttons", key: "more", text: "", options: [], folded: true };
  const prompt = (id: number) => asking(0, id, [MOVE, buttons], { kind: "optional" });
  const { game, command, draft, select } = sitDown([prompt(1)]);
  select(1);
  command.send(ground(10, 16));
  const { ask } = game.line;
  game.line.ask = async (action) => {
    if (action.type !== "order") return ask(action);
    game.you.value = { seats: [prompt(2)], master: null };
    return { type: "refused", id: "", reason: "That order is out of date." };
  };
  await draft.confirm();
  assert.notEqual(command.draft.value, draft);
  assert.deepEqual(command.draft.value?.acts.value, [journey("move", [1], ground(10, 16))]);

  const rewound = prompt(2);
  game.you.value = {
    seats: [{ ...rewound, ask: rewound.ask && { ...rewound.ask, era: 1 } }],
    master: null,
  };
  assert.deepEqual(command.draft.value?.acts.value, []);
});

test("a request that is made again before the server has answered is sent once", async () => {
  const { game, orders } = sitDown([asking(0, 1, [MOVE])]);
  const action: TableAction = { type: "order", era: 0, order: { seat: 0, prompt: 1, acts: [] } };
  await Promise.all([game.request(action), game.request(action)]);
  assert.equal(orders.length, 1);
  await game.request(action);
  assert.equal(orders.length, 2);
});

test("of what the browser has stored, only whole acts are taken up", () => {
  const move = journey("move", [1], ground(1, 1), 90);
  const spoilt = [null, 7, { act: "toString" }, { ...move, to: {} }, { ...move, pieces: ["1"] }];
  assert.deepEqual([...spoilt, move].flatMap(readAct), [move]);
});

test("the ground that a group can reach follows who is in it", async () => {
  const blanks: Action["blanks"] = [
    { blank: "pieces", name: "group", pieces: [1, 2, 3] },
    { blank: "point", name: "to", ground: null, usual: at(0, 0) },
  ];
  const march = { key: "march", text: "March", help: "", lead: [], given: [], barred: null };
  const offer = { offer: "actions", actions: [{ ...march, blanks }], many: true, may_pass: true };
  const { command, select } = sitDown([asking(0, 1, [offer as unknown as Offer])]);
  const ground = signal<Polygon>([]);
  const stop = surveyGroups(command, at(72, 48), ground);
  const reaches = async (...group: number[]) => {
    select(...group);
    await answers();
    const from = unit(group[0] ?? 0).at.point;
    return [...new Set(ground.value.map((point) => Math.round(distance(from, point) / 1000)))];
  };
  assert.deepEqual(await reaches(2, 1), [2]);
  assert.deepEqual(await reaches(1, 2, 3), [1]);
  assert.deepEqual(await reaches(), []);
  stop();
});

test("a piece's states go beneath its name, and never take its place", () => {
  const marks = ["on fire", "crew 2"];
  const ship: Piece = { ...unit(1), symbol: "ship", stands: undefined, marks };
  const livery = liveries([{ key: "red", name: "Red", side: 0 } as never]);
  const captions = captionsOf([ship], livery, () => true);
  const tagsAt = (pixelsToTheInch: number) => {
    const view = { x: 0, y: 0, scale: pixelsToTheInch / 1000, width: 390, height: 300, density: 1 };
    return pieceTags([ship], captions, view, livery).map(({ text, foot }) => [text, foot]);
  };
  assert.deepEqual(tagsAt(20), [["Unit 1", "on fire · crew 2"]]);
  assert.deepEqual(tagsAt(5), [["Unit 1", undefined]]);
});
