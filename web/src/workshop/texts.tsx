/** The two files, as text. */
import { useMemo } from "preact/hooks";
import { Picture } from "../lobby/picture.tsx";
import type { FileKind } from "../protocol.ts";
import { CodeEditor } from "../ui/code-editor.tsx";
import { diceLanguage, tomlLanguage } from "../ui/language.ts";
import { helpWith } from "./help.ts";
import { sidesOf } from "./outline.ts";
import { TrialTable } from "./trial.tsx";
import { declaredIn } from "./troops.ts";
import type { Work } from "./work.ts";

function edited(work: Work, file: FileKind) {
  const problem = work.inspection.value?.problem ?? null;
  return {
    text: work.files.value[file],
    onChange: (text: string) => work.write(file, text),
    problem: problem?.file === file ? problem : null,
  };
}

export function RulesEditor({ work }: { work: Work }) {
  const language = useMemo(() => [diceLanguage, helpWith(() => declaredIn(work))], []);
  return (
    <div class="workshop-split">
      <div class="stack">
        <CodeEditor
          owner={work}
          label="rules.dice"
          language={language}
          {...edited(work, "rules")}
        />
      </div>
      {sidesOf(work.outline.value).length > 0 && <TrialTable work={work} />}
    </div>
  );
}

export function TextEditor({ work }: { work: Work }) {
  return (
    <div class="workshop-split">
      <div class="stack">
        <CodeEditor
          owner={work.outline}
          label="scenario.toml"
          language={tomlLanguage}
          {...edited(work, "scenario")}
        />
      </div>
      <div>
        <Picture detail={work.detail.value} />
      </div>
    </div>
  );
}
