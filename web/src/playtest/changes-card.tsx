import { useState } from "preact/hooks";
import type { FileKind } from "../protocol.ts";
import { navigate } from "../router.ts";
import { Confirm } from "../ui/confirm.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { listed } from "../ui/words.ts";
import { changeSummary, changesIn, editedFiles, FILE_NAMES, keptWork, NO_WORK } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { editedTablePath } from "./paths.ts";
import { SaveDialog } from "./saving.tsx";

type Props = { draft: Draft; open: string; onOpen: (file: FileKind) => void };

/** The editor explains a fault in the file that it has open, and this explains any other. */
function Fault({ draft: { problem }, open, onOpen }: Props) {
  const file = problem?.file;
  if (file === open) return <p class="danger">There is a fault in {FILE_NAMES[file]}.</p>;
  return (
    <ProblemNote problem={problem}>
      {file && (
        <button type="button" class="link" onClick={() => onOpen(file)}>
          Open {FILE_NAMES[file]}
        </button>
      )}
    </ProblemNote>
  );
}

/** What has been changed, and what can be done with that besides playtesting it. */
export function ChangesCard(props: Props) {
  const { name, settings, edits, problem, busy } = props.draft;
  const [dialog, setDialog] = useState<"save" | "reset" | null>(null);
  const changes = changesIn(settings, editedFiles(edits));
  const close = () => setDialog(null);
  const reset = () => {
    keptWork(name).value = NO_WORK;
  };
  return (
    <section class="card playtest-card stack" aria-label="Your changes" aria-busy={busy}>
      <h2>Your changes</h2>
      {changes.length > 0 ? (
        <p class="note playtest-changed">{changeSummary(changes)}</p>
      ) : (
        <p class="muted">None yet. Change a setting, or edit the dice in rules.dice.</p>
      )}
      <Fault {...props} />
      <div class="playtest-buttons row wrap">
        <button
          type="button"
          disabled={problem !== null}
          onClick={() => navigate(editedTablePath(name))}
        >
          Start a table
        </button>
        <button type="button" onClick={() => setDialog("save")}>
          Save…
        </button>
        <button type="button" disabled={changes.length === 0} onClick={() => setDialog("reset")}>
          Reset…
        </button>
      </div>
      {dialog === "save" && <SaveDialog draft={props.draft} onClose={close} />}
      {dialog === "reset" && (
        <Confirm title="Reset your changes?" action="Reset" onConfirm={reset} onClose={close}>
          This puts back {listed(changes)}. Reports that you have run are kept.
        </Confirm>
      )}
    </section>
  );
}
