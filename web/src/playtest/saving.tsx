import { api, saveFile } from "../api.ts";
import type { Edits, Setting } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Dialog } from "../ui/dialog.tsx";
import { baked } from "./baking.ts";
import { FILE_NAMES, FILES } from "./changes.ts";
import type { Draft } from "./draft.ts";

/** The rules with the settings written in, if the server finds that they then mean the same. */
async function bake({ name, edits, originals, settings }: Draft, signal: AbortSignal) {
  const rules = baked(edits.rules ?? originals.rules, settings);
  const valuesOf = async (edits: Edits, settings: Setting[]) => {
    const { info } = await api.scenario(name, { edits, settings }, signal);
    return info.rules.settings.map(({ value }) => value).join();
  };
  const both = [valuesOf(edits, settings), valuesOf({ ...edits, rules }, [])];
  const [wanted, found] = await Promise.all(both);
  if (wanted !== found) throw new Error("The settings could not be written in.");
  return rules;
}

/** Both files, for a folder that the command line and `serve` can use. */
export function SaveDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const { name, edits, originals, settings } = draft;
  const baking = useAnswer(settings.length > 0 ? settings : null, (signal) => bake(draft, signal));
  const texts = {
    rules: baking.value ?? edits.rules ?? originals.rules,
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
      {baking.value && <p>Your settings are written into rules.dice.</p>}
      {baking.problem && (
        <p class="danger" role="alert">
          Your settings could not be written into rules.dice, so it is saved without them:{" "}
          {settings.map(({ name, value }) => `${name} = ${value}`).join(", ")}.
        </p>
      )}
      <div class="dialog-actions">
        {FILES.map((file) => (
          <button
            key={file}
            type="button"
            class="primary"
            disabled={baking.busy}
            onClick={() => saveFile(FILE_NAMES[file], new Blob([texts[file]]))}
          >
            Save {FILE_NAMES[file]}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
