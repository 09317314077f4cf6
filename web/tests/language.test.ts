/** The colours of the rules editor, and the values that a length may be set to. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Language } from "@codemirror/language";
import type { Dial } from "../src/protocol.ts";
import { diceLanguage } from "../src/ui/language.ts";
import { faultIn, moved } from "../src/ui/settings.ts";

/** The words of a text that have some colour. */
function coloured(text: string, colour: string): string {
  const [language, words] = [diceLanguage[0], [] as string[]];
  assert(language instanceof Language);
  language.parser.parse(text).iterate({
    enter({ name, from, to }) {
      if (name === colour) words.push(text.slice(from, to));
    },
  });
  return words.join(" ");
}

test("a game's words are coloured, but not where they are names", () => {
  const game = `open action fire(u: my Squad, to: point within 7.5" of u) {
    needs any(e in units where e.side == me), "No."
    ask u.side to rally(u) or pass
}`;
  assert.equal(coloured(game, "keyword"), "open action my within of needs in where ask to or");
  assert.equal(coloured(game, "heading"), "fire");
  assert.equal(coloured(game, "typeName"), "point any");
  const roll =
    "const unit = 16\nroll hit(needs: 1..6, dice: 1..9) {\n  let side = d6\n  dice + side >= needs\n}";
  assert.equal(coloured(roll, "keyword"), "const roll let");
});

test("a length may be set to part of an inch, and steps to whole ones", () => {
  const dial = { value: "7.5", values: { kind: "length", bounds: [1, 12] } } as Dial;
  assert.equal(faultIn("7.5", dial.values), null);
  for (const value of ["12.5", "7,5", "7.", ""])
    assert.match(faultIn(value, dial.values) ?? "", /inches from 1 to 12/);
  assert.deepEqual([moved(dial, undefined, "less"), moved(dial, undefined, "more")], ["7", "8"]);
});
