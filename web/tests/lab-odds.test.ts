/** The lab's arithmetic and its links, which need no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { packSheet, unpackSheet } from "../src/lab/link.ts";
import { axisOf, chanceAt, curveOf, fraction, percent } from "../src/lab/odds.ts";
import { type Sheet, sheetOf, specOf, type View } from "../src/lab/spec.ts";
import type { Odds, OddsRow } from "../src/protocol.ts";

function oddsOf(weights: Array<[OddsRow["value"], number]>, cut = 0): Odds {
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  const outcomes = weights.map(([value, w]) => ({ value, p: w / total, weight: String(w) }));
  const numbers = weights.map(([value]) => value).filter((value) => typeof value === "number");
  const [low, high] = [numbers[0], numbers.at(-1)];
  const likely: Odds["likely"] = low === undefined || high === undefined ? null : [low, high];
  return { format: 1, likely, outcomes, denominator: String(total), mean: null, sd: null, cut };
}
const even = (values: number[]) => oddsOf(values.map((value) => [value, 1]));
const run = (length: number) => Array.from({ length }, (_, at) => at + 1);
const axis = (...all: Odds[]) =>
  axisOf(
    all,
    all.map((odds) => curveOf(odds, "exactly")),
  );

test("every view agrees with counting, between and beyond the outcomes too", () => {
  const faces = [-2, -2, 0, 3, 3, 3, 4];
  const odds = oddsOf([...new Set(faces)].map((f) => [f, faces.filter((g) => g === f).length]));
  const views: Array<[View, (face: number, value: number) => boolean]> = [
    ["exactly", (face, value) => face === value],
    ["at_least", (face, value) => face >= value],
    ["at_most", (face, value) => face <= value],
  ];
  for (const [view, passes] of views) {
    for (let value = -4; value <= 6; value++) {
      const count = faces.filter((face) => passes(face, value)).length;
      const chance = chanceAt(curveOf(odds, view), value);
      assert.equal(chance?.weight, BigInt(count), `${view} ${value}`);
      assert(Math.abs((chance?.p ?? -1) - count / faces.length) < 1e-15, `${view} ${value}`);
    }
  }
});

test("named outcomes keep their declared order, even those that cannot happen", () => {
  const odds = oddsOf([
    ["routs", 1],
    ["stands", 3],
  ]);
  const curve = curveOf(odds, "at_least", ["routs", "wavers", "stands", "charges"]);
  assert.deepEqual(curve.chances, [1, 0.75, 0.75, 0]);
  assert.equal(chanceAt(curve, 1), null);
  assert.equal(chanceAt(curve, "hit"), null);
});

test("only what is certain is 100%, and only what is impossible is 0%", () => {
  const said = (odds: Odds, view: View, value: number) =>
    percent(chanceAt(curveOf(odds, view), value)?.p ?? Number.NaN);
  assert.equal(said(even(run(10)), "at_least", 1), "100%");
  assert.equal(said(even(run(10)), "at_least", 11), "0%");
  const lopsided = oddsOf([
    [0, 1],
    [1, 1e20],
  ]);
  const floats = { ...lopsided, denominator: undefined };
  assert.equal(said(floats, "exactly", 0), "<0.000001%");
  assert.equal(said(even(run(50_000)), "exactly", 1), "0.0020%");
  assert.equal(said(floats, "at_least", 1), ">99.99%");
  const endless = { ...even(run(10)), cut: 1e-13 };
  assert.equal(said(endless, "at_most", 10), ">99.99%");
});

test("fractions are in lowest terms", () => {
  const found = [0n, 6n, 36n, 35n].map((weight) => fraction(weight, 36n));
  assert.deepEqual(found, ["0", "1/6", "1", "35/36"]);
});

test("the axis shows small gaps, skips huge ones, and says when it drops a tail", () => {
  assert.deepEqual(axis(even([1, 2]), even([5])), { values: run(5), trimmed: false });
  assert.deepEqual(axis(even([1, 1e12])), { values: [1, 1e12], trimmed: false });
  const tailed = oddsOf(run(100).map((value) => [value, value <= 30 ? 1e9 : 1]));
  assert.deepEqual(axis({ ...tailed, likely: [1, 30] }), { values: run(30), trimmed: true });
  assert.equal(axis(even(run(200_000))).values.length, 200_000);
});

test("a link holds the whole sheet", async () => {
  const spec = {
    ...specOf("## Béxar → ≥ 🎲\nroll a(n: 1..9) { return n of d6 }", "mine"),
    roll: "a",
    field: "kills",
    settings: [{ name: "needs", value: "-5" }],
    arguments: [{ name: "n", value: "3" }],
    condition: "value >= 3",
  };
  const sheet: Sheet = { rolls: [specOf("2d6"), spec], open: 1, view: "at_most", fractions: true };
  const packed = await packSheet(sheet);
  assert.match(packed, /^1\.[\w-]+$/);
  assert.deepEqual(await unpackSheet(packed), sheet);
  for (let length = 0; length < packed.length; length++) {
    assert.equal(await unpackSheet(packed.slice(0, length)), null, `cut at ${length}`);
  }
});

test("a link of the first layout still opens", async () => {
  const sheet = await unpackSheet(
    "1.eJwtjMEKwjAQRP9lzjkIFQ_7K1IkJNsaumYlu1Wh9N8l1ts85s1saCpioOsG07UlBgEBzh8H4Zwvy31A-FlHMxWWfERj91Lnvh4DYpvXB1f_Y9Kaixet3d3HAH1yBZ0CXoXfIES_CUfz_tli6qqBpijG-xcIcDCG",
  );
  assert.deepEqual(sheet, { ...sheetOf(specOf("4d6kh3")), view: "at_least" });
});

test("a link that holds the wrong things gives a sound sheet, or none", async () => {
  const open = (json: string) => unpackSheet(`1.${deflateSync(json).toString("base64url")}`);
  for (const json of ["null", "7", "{", '{"rolls":[]}', '{"rolls":"d6"}']) {
    assert.equal(await open(json), null, json);
  }
  const odd = '{"rolls":[{"text":7,"settings":{}}],"open":-1,"view":"pie"}';
  assert.deepEqual(await open(odd), sheetOf(specOf("")));
  assert.equal((await open(JSON.stringify({ rolls: run(50) })))?.rolls.length, 6);
  assert.equal(await open(JSON.stringify({ rolls: [{ text: " ".repeat(20 << 20) }] })), null);
});
