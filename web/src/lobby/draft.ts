/** A game that is being set up, which this browser keeps for each scenario. */
import { keptDraft } from "../drafts.ts";
import { type Loose, settingsIn } from "../loose.ts";
import { keptWork } from "../playtest/changes.ts";
import type { Edits, ScenarioInfo, Setting, Timing } from "../protocol.ts";
import { declared } from "../ui/settings.ts";
import { type Extras, readExtras } from "./extras.tsx";
import { aloneIn, readSeating, type Seating, withKnownBots } from "./seating.ts";
import { yourName } from "./start.ts";
import { readTiming } from "./timing.tsx";

type Choices = { seating: Seating; settings: Setting[]; timing: Timing; extras: Extras };

export type Draft = Choices & { edits: Edits | undefined };

const read = ({ seating, settings, timing, extras }: Loose) => ({
  seating: readSeating(seating),
  settings: settingsIn(settings),
  timing: readTiming(timing),
  extras: readExtras(extras),
});

function usualSeating({ about }: ScenarioInfo): Seating {
  const lastSide = about.seats.filter(({ side }) => side === about.sides.length - 1);
  const botless = about.scorekeeper || about.bot_limits;
  return aloneIn(botless ? about.seats : lastSide.slice(0, 1), yourName());
}

/** With `edits`, the settings are the playtest lab's, and the page's own are left as they are. */
export function setupDraft(info: ScenarioInfo, edits: Edits | undefined) {
  const [kept, work] = [keptDraft(`setup.${info.name}`, read), keptWork(info.name)];
  const { seating } = kept.value;
  const draft: Draft = {
    ...kept.value,
    seating: seating ? withKnownBots(seating, info.about) : usualSeating(info),
    settings: declared((edits ? work : kept).value.settings, info.rules.settings),
    edits,
  };
  const change = (changes: Partial<Choices>) => {
    if (edits && changes.settings) work.value = { ...work.value, settings: changes.settings };
    else kept.value = { ...kept.value, ...changes };
  };
  return [draft, change] as const;
}
