import { useState } from "preact/hooks";
import type { Edits, Setting } from "../protocol.ts";
import { navigate } from "../router.ts";
import { Confirm } from "../ui/confirm.tsx";
import { settingOf } from "../ui/settings.ts";
import { listed } from "../ui/words.ts";
import { changesIn, editedFiles, FILES, keptWork } from "./changes.ts";

type Rules = { settings: Setting[]; edits: Edits };

/** Those of the lab's changes that some other rules lack. */
function lostTo(rules: Rules, work: Rules): string[] {
  return changesIn(
    work.settings.filter(({ name, value }) => settingOf(rules.settings, name) !== value),
    editedFiles(work.edits).filter((file) => rules.edits[file] !== work.edits[file]),
  );
}

/**
 * `takeUp` makes some rules the lab's, and goes on to an address. If that would lose changes, it
 * first asks the `question`, which the caller must show.
 */
export function useTakeUp(scenario: string, to: string, title: string) {
  const [offered, setOffered] = useState<Rules | null>(null);
  const work = keptWork(scenario);
  const replace = (rules: Rules) => {
    const { edits, bases } = work.value;
    const isSame = FILES.every((file) => rules.edits[file] === edits[file]);
    work.value = { ...rules, bases: isSame ? bases : {} };
    navigate(to);
  };
  const takeUp = (rules: Rules) =>
    lostTo(rules, work.value).length > 0 ? setOffered(rules) : replace(rules);
  const question = offered && (
    <Confirm
      title={title}
      action="Replace them"
      onConfirm={() => replace(offered)}
      onClose={() => setOffered(null)}
    >
      The lab has other changes, which would be lost: {listed(lostTo(offered, work.value))}.
    </Confirm>
  );
  return { takeUp, question };
}
