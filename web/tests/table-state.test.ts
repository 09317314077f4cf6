/** The table's reasoning, without a browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Act, Backdrop, Feature, Frame, Piece, SceneChange } from "../src/protocol.ts";
import { bearing, distance, rims, turned } from "../src/table/geometry.ts";
import { gapToPiece, placeAt, placeBeyond } from "../src/table/ground.ts";
import { groupOf } from "../src/table/groups.ts";
import { liveries } from "../src/table/livery.ts";
import { assigned, journey, type OfferOf, pickedFor, toggled } from "../src/table/state/acts.ts";
import { Playback } from "../src/table/state/playback.ts";
import { EMPTY_SCENE, sceneAfter } from "../src/table/state/scene.ts";

const at = (x: number, y: number) => ({ x: x * 1000, y: y * 1000 });
const ground = (x: number, y: number) => ({ point: at(x, y), level: "ground" as const });

function man(id: number, x: number, more: Partial<Piece> = {}): Piece {
  const looks = { name: "Man", symbol: "soldier", width: 500, depth: 500, facing: null } as const;
  return {
    id,
    seat: 0,
    unit: null,
    at: ground(x, 0),
    engaged: false,
    hidden: false,
    ...looks,
    ...more,
  };
}

function frame(number: number, change: Partial<SceneChange>): Frame {
  const nothing = {
    pieces: [],
    moved: [],
    gone: [],
    features: [],
    gone_features: [],
    counters: null,
  };
  const stage = { turn: number, step: "Move" };
  return {
    number,
    stage,
    change: { ...nothing, ...change },
    events: [],
    can_rewind: true,
    rewound_to: null,
  };
}

const square = [at(10, 10), at(20, 10), at(20, 20), at(10, 20)];
const HOUSE: Backdrop = {
  size: at(40, 30),
  terrain: [
    { surface: "floor", outline: square },
    { surface: "roof", outline: square },
  ],
  labels: [],
};

test("a tap on a house means its roof, or the room if the roofs are off", () => {
  assert.equal(placeAt(HOUSE, at(15, 15), true).level, "top");
  assert.equal(placeAt(HOUSE, at(15, 15), false).level, "indoors");
  assert.deepEqual(placeAt(HOUSE, { x: -70.5, y: 1234.6 }, true).point, { x: 0, y: 1235 });
});

test("a tap on a door means its far side, from wherever the men are", () => {
  const ends = { from: at(9.5, 15), to: at(10.5, 15) };
  const door: Feature = { id: 0, name: "Door", look: "door", ...ends, width: 1000, seat: null };
  const inside = man(0, 0, { at: { point: at(15, 15), level: "indoors" } });
  assert.deepEqual(placeBeyond(HOUSE, door, [man(0, 2)]), { point: ends.to, level: "indoors" });
  assert.deepEqual(placeBeyond(HOUSE, door, [inside]), ground(9.5, 15));
  assert.equal(placeBeyond(HOUSE, { ...door, look: "ladder" }, [man(0, 2)]).level, "top");
});

test("a block is touched anywhere on its base, whichever way it faces", () => {
  const block = man(0, 0, { symbol: "block", width: 6000, depth: 2000, facing: 90 });
  assert(gapToPiece(block, at(0, 2.9)) === 0);
  assert.equal(Math.round(gapToPiece(block, at(2.9, 0))), 1900);
});

test("a group is a unit however scattered, or else a chain of neighbours", () => {
  const pieces = [man(0, 0), man(1, 1.5), man(2, 3), man(3, 9), man(4, 1, { symbol: "gun" })];
  pieces.push(man(5, 0, { unit: 2 }), man(6, 30, { unit: 2 }), man(7, 1, { seat: 1, unit: 2 }));
  const groups = pieces.map((piece) =>
    groupOf(piece, pieces)
      .map(({ id }) => id)
      .sort()
      .join(""),
  );
  assert.deepEqual(groups, ["012", "012", "012", "3", "4", "56", "56", "7"]);
});

test("a new assignment takes its pieces out of their old ones, and joins its like", () => {
  const choice: Act = { act: "choose", key: "losses", option: "ask" };
  const acts = [choice, journey("move", [1, 2], ground(1, 1)), journey("move", [3], ground(2, 2))];
  assert.deepEqual(assigned(acts, journey("move", [2, 3], ground(5, 5))), [
    choice,
    journey("move", [1], ground(1, 1)),
    journey("move", [2, 3], ground(5, 5)),
  ]);
  assert.deepEqual(assigned(acts, journey("move", [3], ground(1, 1))), [
    choice,
    journey("move", [1, 2, 3], ground(1, 1)),
  ]);
});

test("picking one too many lets the earliest go", () => {
  const offer: OfferOf<"pick"> = { offer: "pick", key: "k", text: "", pieces: [], min: 2, max: 2 };
  const after = (...taps: number[]) =>
    pickedFor(
      taps.reduce((acts: Act[], piece) => toggled(acts, offer, piece), []),
      "k",
    );
  assert.deepEqual([after(1, 2, 3), after(1, 2, 2)], [[2, 3], [1]]);
});

test("the rim of a reach is exactly what no other piece's reach covers", () => {
  const centres = [at(0, 0), at(1, 0), at(0.5, 2), at(5, 5), at(-1, -3), at(30, 0)];
  const arcs = rims(centres, 3000);
  for (const centre of centres) {
    for (let turn = 0.001; turn < 2 * Math.PI; turn += 0.01) {
      const point = { x: centre.x + 3000 * Math.cos(turn), y: centre.y + 3000 * Math.sin(turn) };
      const bare = centres.every((other) => other === centre || distance(other, point) >= 3000);
      const drawn = arcs.some((arc) => arc.centre === centre && arc.from <= turn && turn <= arc.to);
      assert.equal(drawn, bare);
    }
  }
});

test("bearings are whole degrees clockwise from north", () => {
  const bearings = [at(0, -1), at(1, 0), at(-1, 1), at(-0.001, -9)].map((to) =>
    bearing(at(0, 0), to),
  );
  assert.deepEqual([...bearings, turned(5, -15)], [0, 90, 225, 0, 350]);
});

test("seats of one side never share a letter or a colour", () => {
  const seats = ["centre", "Cavalry", "--"].map((name) => ({ key: name, name, side: 1 }));
  const all = [0, 1, 2].map(liveries(seats));
  assert.deepEqual(
    all.map(({ letter }) => letter),
    ["C", "A", "B"],
  );
  assert.equal(new Set(all.map(({ colour }) => colour)).size, 3);
});

test("a seat that is called after a colour wears it, and its enemy does not", () => {
  const colours = (...keys: string[]) =>
    [0, 1]
      .map(liveries(keys.map((key, side) => ({ key, name: key, side }))))
      .map((it) => it.colour);
  const [blue, red] = colours("north", "south");
  assert.deepEqual(colours("red", "south"), [red, blue]);
  assert.deepEqual(colours("red", "blue"), [red, blue]);
});

test("scrubbing to any moment gives the scene that playing up to it would", () => {
  const steps = Array.from({ length: 50 }, (_, nth) =>
    frame(nth + 1, {
      pieces: [man(nth + 1, nth)],
      moved: [[0, nth, nth]],
      gone: nth > 2 ? [nth - 2] : [],
    }),
  );
  const frames = [frame(0, { pieces: [man(0, 0)] }), ...steps];
  const playback = new Playback(frames);
  for (const stop of [50, 15, 16, 17, 33, 0]) {
    playback.seek(stop);
    const { scene, follows } = playback.moment.value;
    assert.deepEqual(scene, sceneAfter(EMPTY_SCENE, frames.slice(0, stop + 1)));
    assert.equal(follows, stop === 16 || stop === 17);
  }
});
