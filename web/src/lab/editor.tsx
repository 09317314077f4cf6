import { UNREACHABLE } from "../api.ts";
import { CodeEditor } from "../ui/code-editor.tsx";
import { diceLanguage } from "../ui/language.ts";
import type { Trial } from "./trial.ts";

/** The text of one trial. Give it the trial's key. */
export function Editor({ trial }: { trial: Trial }) {
  const problem = trial.problem.value;
  return (
    <CodeEditor
      owner={trial}
      label="Dice text"
      language={diceLanguage}
      hint="Type some dice, such as 2d6 + 1"
      text={trial.spec.value.text}
      onChange={(text) => trial.change({ text })}
      onRetrace={(text) => trial.retrace(text)}
      problem={problem}
      shown={trial.roll.value}
    >
      {problem?.over_budget && (
        <p>The lab's budget is fixed. To go on at the command line, save this text as a file.</p>
      )}
      {problem === UNREACHABLE && (
        <button type="button" class="link" onClick={() => trial.retries.value++}>
          Try again
        </button>
      )}
    </CodeEditor>
  );
}
