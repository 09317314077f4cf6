import { useState } from "preact/hooks";
import { Picture } from "../lobby/picture.tsx";
import type { FileKind } from "../protocol.ts";
import { CodeEditor } from "../ui/code-editor.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { diceLanguage, tomlLanguage } from "../ui/language.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";
import { readText } from "../ui/text-file.ts";
import { spaced } from "../ui/words.ts";
import { FILE_NAMES } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { oddsPath } from "./paths.ts";

const LANGUAGES = { rules: diceLanguage, scenario: tomlLanguage };

/** Each file of each scenario keeps its undo history for as long as the tab is open. */
const owners = new Map<string, object>();

function ownerOf(scenario: string, file: FileKind): object {
  const key = `${file} ${scenario}`;
  const owner = owners.get(key) ?? {};
  owners.set(key, owner);
  return owner;
}

/** One of a scenario's two files, checked as it is typed. Give it the file as its key. */
export function FileEditor({ draft, file }: { draft: Draft; file: FileKind }) {
  const { name, edits, originals, settings, detail } = draft;
  const [chosen, setChosen] = useState("");
  const opening = useTask();
  const rolls = file === "rules" ? (detail?.info.rules.rolls ?? []) : [];
  const edited = edits[file] !== undefined;
  const open = async (opened: File) => draft.write(file, await readText(opened));
  return (
    <>
      <div class="playtest-tools row wrap">
        {rolls.length > 0 && (
          <>
            <Select
              aria-label="Go to a roll"
              options={[
                ["", "Go to a roll…"],
                ...rolls.map(({ name }) => [name, spaced(name)] as const),
              ]}
              value={chosen}
              onChange={setChosen}
            />
            <a href={oddsPath(name, { roll: chosen, settings, edited })}>See the odds</a>
          </>
        )}
        <span />
        <FileButton onFile={(opened) => opening.run(() => open(opened))}>Open a file…</FileButton>
        <button
          type="button"
          disabled={!edited}
          title="Undo in the editor brings your edits back"
          onClick={() => draft.write(file, originals[file])}
        >
          Reset this file
        </button>
      </div>
      <ProblemNote problem={opening.problem} />
      {draft.outdated.includes(file) && (
        <p class="note" role="status">
          The scenario's own {FILE_NAMES[file]} has changed since you began to edit it here. Reset
          this file to take up the new one.
        </p>
      )}
      <CodeEditor
        owner={ownerOf(name, file)}
        label={FILE_NAMES[file]}
        language={LANGUAGES[file]}
        text={edits[file] ?? originals[file]}
        onChange={(text) => draft.write(file, text)}
        problem={draft.problem?.file === file ? draft.problem : null}
        shown={rolls.find((roll) => roll.name === chosen)}
      />
      {file === "scenario" && detail && <Picture detail={detail} />}
    </>
  );
}
