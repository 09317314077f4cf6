import { api, saveFile } from "../api.ts";
import { useAnswer } from "../ui/answer.ts";
import { Dialog } from "../ui/dialog.tsx";
import { FILE_NAMES, FILES } from "./changes.ts";
import type { Draft } from "./draft.ts";

/** Both files, for a folder that the command line and `serve` can use. */
export function SaveDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const { name, edits, originals, settings } = draft;
  const written = useAnswer(settings.length > 0 ? settings : null, (signal) =>
    api.filesWith(name, { edits, settings }, signal),
  );
  const texts = {
    rules: written.value?.rules ?? edits.rules ?? originals.rules,
    scenario: edits.scenario ?? originals.scenario,
  };
  const folder = `${name}-edited`;
  return (
    <Dialog title="Save as files" class="playtest-save" onClose={onClose}>
      <p>
        Put both files in a folder called <code>{folder}</code>. That is a scenario of your own,
        which the commands in your reports will find, and which <code>sandtable serve</code> offers
        if you give it the folder's name.
      </p>
      {written.value && <p>Your settings are written into rules.dice.</p>}
      {written.problem && (
        <p class="danger" role="alert">
          Your settings could not be written into rules.dice, so it is saved without them:{" "}
          {settings.map(({ name, value }) => `${name} = ${value}`).join(", ")}.
        </p>
      )}
      <div class="dialog-actions wrap">
        {FILES.map((file) => (
          <button
            key={file}
            type="button"
            class="primary"
            disabled={written.busy}
            onClick={() => saveFile(FILE_NAMES[file], new Blob([texts[file]]))}
          >
            Save {FILE_NAMES[file]}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
