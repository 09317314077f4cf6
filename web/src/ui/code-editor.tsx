import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type SelectionRange, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem, Span } from "../protocol.ts";
import { ProblemNote } from "./problem-note.tsx";
import { Prose } from "./prose.tsx";
import { useTask } from "./task.ts";
import { encodingNote, readText } from "./text-file.ts";
import { tidy } from "./typography.ts";
import { capital } from "./words.ts";
import "./code-editor.css";

type Props = {
  /** Whatever holds the text. The cursor and the undo history last as long as it does. */
  owner: object;
  label: string;
  language: Extension;
  /** Shown while the text is empty. */
  hint?: string;
  text: string;
  onChange: (text: string) => void;
  /** Is called in place of `onChange`, for an undo or a redo. */
  onRetrace?: (text: string) => void;
  problem: Problem | null;
  /** A place in the text, which is brought into sight whenever its name changes. */
  shown?: { name: string; span: Span };
  /** More to say under the problem. */
  children?: ComponentChildren;
};

/** Marks a text that the owner gave, and so need not be told of. */
const GIVEN = "given";

const parked = new WeakMap<object, EditorState>();

/** While the user is busy elsewhere, the editor scrolls and the page stays where it is. */
function scrollAlone(view: EditorView, { head }: SelectionRange): boolean {
  if (view.hasFocus) return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - 3 * view.defaultLineHeight;
  return true;
}

function freshState({ text, label, language, hint }: Props): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      language,
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      highlightSpecialChars(),
      hint ? placeholder(hint) : [],
      // Tab is left alone, so that a keyboard can always get out.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.clipboardInputFilter.of(tidy),
      EditorView.scrollHandler.of(scrollAlone),
      EditorView.contentAttributes.of({ "aria-label": label }),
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

function useView(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const view = new EditorView({
      state: parked.get(props.owner) ?? freshState(props),
      parent: parent.current ?? undefined,
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        const { onChange, onRetrace = onChange } = latest.current;
        const edit = transactions.find((step) => step.docChanged && !step.isUserEvent(GIVEN));
        if (!edit) return;
        const isRetraced = edit.isUserEvent("undo") || edit.isUserEvent("redo");
        (isRetraced ? onRetrace : onChange)(view.state.doc.toString());
      },
    });
    editor.current = view;
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
    return () => {
      parked.set(props.owner, view.state);
      view.destroy();
    };
  }, []);

  // A text that comes from elsewhere is one more edit, which can be undone.
  useLayoutEffect(() => {
    const [view, insert] = [editor.current, props.text];
    if (!view || view.state.doc.toString() === insert) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: 0 },
      userEvent: GIVEN,
      annotations: isolateHistory.of("full"),
    });
    view.scrollDOM.scrollTop = 0;
  }, [props.text]);

  return { parent, editor };
}

/** A text, with its error underlined and explained. Give it a key that goes with its owner. */
export function CodeEditor(props: Props) {
  const { text, problem, shown } = props;
  const { parent, editor } = useView(props);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, diagnostics(view.state.doc, problem)));
  }, [problem]);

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
  const opening = useTask();
  // Left to itself, the editor would take any file for UTF-8.
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void opening.run(async () => props.onChange(await readText(file)));
  };
  const [span, note] = [problem?.span, encodingNote(text)];
  return (
    <>
      <ProblemNote problem={opening.problem} />
      {note && (
        <p class="note" role="status">
          <Prose text={`${capital(note)}.`} />
        </p>
      )}
      <div class="code-editor" ref={parent} onDropCapture={drop} />
      <ProblemNote problem={problem}>
        {span && (
          <button type="button" class="link" onClick={() => goTo(span)}>
            Go to line {text.slice(0, span.from).split("\n").length}
          </button>
        )}
        {props.children}
      </ProblemNote>
    </>
  );
}
