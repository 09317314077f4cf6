import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type SelectionRange, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { UNREACHABLE } from "../api.ts";
import type { Problem, Span } from "../protocol.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { diceLanguage } from "./language.ts";
import type { Trial } from "./trial.ts";

/** Each trial keeps its cursor and its undo history while another is being edited. */
const parked = new WeakMap<Trial, EditorState>();

/** While the user is busy elsewhere, the editor scrolls and the page stays where it is. */
function scrollAlone(view: EditorView, { head }: SelectionRange): boolean {
  if (view.hasFocus) return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - 3 * view.defaultLineHeight;
  return true;
}

function freshState(trial: Trial): EditorState {
  return EditorState.create({
    doc: trial.spec.peek().text,
    extensions: [
      diceLanguage,
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      highlightSpecialChars(),
      placeholder("Type some dice, such as 2d6 + 1"),
      // Tab is left alone, so that a keyboard can always get out.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.scrollHandler.of(scrollAlone),
      EditorView.contentAttributes.of({ "aria-label": "Dice text" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) trial.change({ text: state.doc.toString() });
      }),
    ],
  });
}

function within(doc: Text, { from, to }: Span): Span {
  return { from: Math.min(from, doc.length), to: Math.min(to, doc.length) };
}

function diagnostics(doc: Text, problem: Problem | null): Diagnostic[] {
  if (!problem?.span) return [];
  const message = [problem.message, ...problem.help].join("\n");
  return [{ ...within(doc, problem.span), severity: "error", message }];
}

/** The text of one trial, with its error underlined and explained. Give it the trial's key. */
export function Editor({ trial }: { trial: Trial }) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const { text } = trial.spec.value;
  const problem = trial.problem.value;
  const shown = trial.roll.value;

  useLayoutEffect(() => {
    const state = parked.get(trial) ?? freshState(trial);
    const view = new EditorView({ state, parent: parent.current ?? undefined });
    editor.current = view;
    return () => {
      parked.set(trial, view.state);
      view.destroy();
    };
  }, []);

  // A text that comes from the library is one more edit, which can be undone.
  useLayoutEffect(() => {
    const view = editor.current;
    const insert = trial.spec.peek().text;
    if (!view || view.state.doc.toString() === insert) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
    });
    view.scrollDOM.scrollTop = 0;
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, diagnostics(view.state.doc, problem)));
  }, [problem]);

  // Choosing a roll in a long text brings it into sight.
  useEffect(() => {
    const view = editor.current;
    if (!view || !shown || view.hasFocus) return;
    view.dispatch({ effects: EditorView.scrollIntoView(within(view.state.doc, shown.span).from) });
  }, [shown?.name]);

  const goTo = (span: Span) => {
    const view = editor.current;
    if (!view) return;
    const { from, to } = within(view.state.doc, span);
    view.focus();
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  };
  const span = problem?.span;
  return (
    <>
      <div class="lab-editor" ref={parent} />
      <ProblemNote problem={problem}>
        {problem?.over_budget && (
          <p>The lab's budget is fixed. To go on at the command line, save this text as a file.</p>
        )}
        {span && (
          <button type="button" class="link" onClick={() => goTo(span)}>
            Go to line {text.slice(0, span.from).split("\n").length}
          </button>
        )}
        {problem === UNREACHABLE && (
          <button type="button" class="link" onClick={() => trial.retries.value++}>
            Try again
          </button>
        )}
      </ProblemNote>
    </>
  );
}
