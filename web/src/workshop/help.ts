/** Completion, and a word of help for the name under the pointer. */
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Declaration } from "./declarations.ts";
import { VOCABULARY } from "./vocabulary.ts";

const BUILT_IN: Declaration[] = Object.entries(VOCABULARY).map(([form, help]) => {
  const name = form.replace(/\(.*/, "");
  return { sort: "", name, detail: form.slice(name.length), help, body: "" };
});

const PIECE_FIELDS = [
  "side",
  "facing",
  "at",
  "width",
  "depth",
  "host",
  "on_table",
  "in_reserve",
  "gone",
].map((name) => ({
  sort: "field",
  name,
  detail: "",
  help: "Every piece has it.",
  body: "",
}));

export function helpWith(declared: () => Declaration[]): Extension {
  /** After a full stop only a field can come. What is declared last has the last word. */
  const namesAfter = (before: string) => {
    const all = before.endsWith(".")
      ? [...PIECE_FIELDS, ...declared().filter((it) => it.sort === "field")]
      : [...BUILT_IN, ...declared()];
    return new Map(all.map((it) => [it.name, it]));
  };
  const complete = (context: CompletionContext) => {
    const word = context.matchBefore(/[\p{L}_][\p{L}\d_]*/u) ?? { from: context.pos, text: "" };
    const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
    const isProse = /#|(?<![\d)])"[^"{]*$|\d\.*$/.test(before);
    if (isProse || (!context.explicit && word.text.length < 2 && !before.endsWith(".")))
      return null;
    const options = [...namesAfter(before).values()].map(({ name, detail, help }) => ({
      label: name,
      detail,
      info: help || undefined,
    }));
    // Enter after a whole name must begin a new line, and not take some longer name.
    const isWhole = !context.explicit && options.some(({ label }) => label === word.text);
    return isWhole ? null : { from: word.from, options };
  };
  const hover = hoverTooltip(({ state }, at) => {
    const word = state.wordAt(at);
    const found =
      word &&
      namesAfter(state.sliceDoc(Math.max(0, word.from - 1), word.from)).get(
        state.sliceDoc(word.from, word.to),
      );
    if (!word || !found) return null;
    const dom = document.createElement("div");
    dom.className = "word-of-help";
    dom.appendChild(document.createElement("code")).textContent =
      `${found.sort} ${found.name} ${found.detail}`.replace(" (", "(").trim();
    dom.append(found.help);
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
  });
  return [autocompletion({ override: [complete], icons: false }), hover];
}
