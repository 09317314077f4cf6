/**
 * Runs the test files that are named, or else all of them. They share one process and one Chromium,
 * which are dear to start, and go two tests at a time, since a test spends much of its time waiting.
 */
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { gatherTests } from "./harness.ts";

async function load() {
  const named = process.argv.slice(2).map((path) => basename(path));
  const all = readdirSync(new URL(".", import.meta.url)).filter((it) => it.endsWith(".test.ts"));
  const tests = gatherTests();
  for (const file of named.length > 0 ? named : all) await import(`./${file}`);
  return tests;
}

// This is declared while the files load, since Node runs the `after` hooks once no test is left.
const loading = load();
test("in Chromium", { concurrency: 2 }, async (t) => {
  await Promise.all((await loading).map(({ name, skip, run }) => t.test(name, { skip }, run)));
});
