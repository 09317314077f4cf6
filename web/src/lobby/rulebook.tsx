import { useEffect, useState } from "preact/hooks";
import { oddsPath } from "../playtest/paths.ts";
import type { Dial, Edits, Mark, ScenarioInfo, Setting } from "../protocol.ts";
import { DialField, type Limits } from "../ui/dial.tsx";
import { Prose } from "../ui/prose.tsx";
import { RuleChapter } from "../ui/rule-chapter.tsx";
import { Segments } from "../ui/segments.tsx";
import { type Option, Select } from "../ui/select.tsx";
import { settingOf, withSetting } from "../ui/settings.ts";
import { MARK_MEANINGS, SourceMark } from "../ui/source-mark.tsx";
import { capital, spaced } from "../ui/words.ts";
import { useLimits } from "./limits.ts";

const MARKS: Mark[] = ["printed", "reported", "house"];
const SOURCES: Option<string>[] = [
  ["", "Any source"],
  ...MARKS.map((mark) => [mark, capital(mark)] as const),
];

const PARTS = [
  ["settings", "Settings"],
  ["rolls", "Dice"],
  ["rules", "Rules"],
] as const;
type Part = (typeof PARTS)[number][0];

type Props = {
  info: ScenarioInfo;
  settings: Setting[];
  onChange: (settings: Setting[]) => void;
  /** The scenario's files, as edited in the playtest lab. */
  edits: Edits | undefined;
  /** Whether to leave out the rolls and the rules. */
  settingsOnly?: boolean;
};

/** Whether something with these words and this mark is to be shown. */
type Filter = (words: string, mark: Mark | null) => boolean;

function settingLines(
  { info, settings, onChange }: Props,
  wanted: Filter,
  limitsOf: (dial: Dial) => Limits,
) {
  const dials = info.rules.settings.filter(({ name, label, doc, mark }) =>
    wanted(`${label ?? name} ${doc}`, mark),
  );
  return dials.map((dial) => (
    <DialField
      key={dial.name}
      dial={dial}
      limits={limitsOf(dial)}
      measure={info.measure ?? undefined}
      value={settingOf(settings, dial.name)}
      onChange={(value) => onChange(withSetting(settings, dial.name, value))}
    />
  ));
}

function rollLines({ info, settings, edits }: Props, wanted: Filter) {
  const edited = edits?.rules !== undefined;
  const inLab = (roll: string) => oddsPath(info.name, { roll, settings, edited });
  const rolls = info.rules.rolls.filter(({ name, doc, mark }) => wanted(`${name} ${doc}`, mark));
  return rolls.map(({ name, doc, mark }) => (
    <div key={name} class="dial">
      <div class="dial-name wrap">
        <strong>{capital(info.labels?.[spaced(name)] ?? spaced(name))}</strong>
        <SourceMark mark={mark} />
      </div>
      <a href={inLab(name)} aria-label={`See the odds of ${spaced(name)}`}>
        See the odds
      </a>
      <p class="dial-doc">
        <Prose text={doc} />
      </p>
    </div>
  ));
}

function ruleLines({ info }: Props, wanted: Filter) {
  return info.about.chapters.flatMap(({ title, clauses }) => {
    const found = clauses.filter(({ text, mark }) => wanted(`${title} ${text}`, mark));
    return found.length > 0 ? [<RuleChapter key={title} title={title} clauses={found} />] : [];
  });
}

/** Puts every setting back, and offers to undo that until another is changed. */
function ResetAll({ settings, onChange }: Props) {
  const [wiped, setWiped] = useState<Setting[]>([]);
  const isChanged = settings.length > 0;
  useEffect(() => {
    if (isChanged) setWiped([]);
  }, [isChanged]);
  const reset = () => {
    setWiped(settings);
    onChange([]);
  };
  return (
    <>
      <button type="button" disabled={!isChanged} onClick={reset}>
        Reset all
      </button>
      {!isChanged && wiped.length > 0 && (
        <button type="button" class="link" onClick={() => onChange(wiped)}>
          Undo
        </button>
      )}
    </>
  );
}

/** A scenario's settings, rolls and rules, each with its source. */
export function Rulebook(props: Props) {
  const [part, setPart] = useState<Part>("settings");
  const [search, setSearch] = useState("");
  const [source, setSource] = useState("");
  const wanted: Filter = (words, mark) =>
    (source === "" || source === mark) &&
    spaced(words).toLowerCase().includes(spaced(search).trim().toLowerCase());
  const limitsOf = useLimits(props);
  const lines = { settings: settingLines, rolls: rollLines, rules: ruleLines }[part](
    props,
    wanted,
    limitsOf,
  );
  return (
    <section class="card rulebook" aria-label="Rules and settings">
      <header class="wrap">
        {!props.settingsOnly && (
          <Segments label="Part of the rules" options={PARTS} value={part} onChange={setPart} />
        )}
        <input
          type="search"
          aria-label="Search the rules"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <Select aria-label="Source" options={SOURCES} value={source} onChange={setSource} />
        <ResetAll {...props} />
        <p class="small-print wrap">
          {MARKS.map((mark) => (
            <span key={mark}>
              <SourceMark mark={mark} /> {MARK_MEANINGS[mark]}
            </span>
          ))}
        </p>
      </header>
      {lines.length > 0 ? lines : <p class="dial muted">Nothing here matches.</p>}
    </section>
  );
}
