import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { workbenchPath } from "../playtest/paths.ts";
import type { ScenarioEntry, ScenarioInfo, SeatInfo } from "../protocol.ts";
import { least } from "../table/geometry.ts";
import { grouped } from "../table/groups.ts";
import { useAnswer } from "../ui/answer.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";
import { extrasOf } from "./extras.tsx";
import { Picture } from "./picture.tsx";
import { Printing } from "./printing.tsx";
import { SeatBadge } from "./seat-badge.tsx";
import { aloneIn } from "./seating.ts";
import { startGame, yourName } from "./start.ts";

/** For a game whose bots are no opponents: the players share this device. */
function SharedStart({ info, name }: { info: ScenarioInfo; name: string }) {
  const starting = useTask();
  const play = () => starting.run(() => startGame(info, aloneIn(info.about.seats, yourName())));
  return (
    <div class="quick-start" aria-busy={starting.busy}>
      <h3>Play now</h3>
      <p class="muted">{info.about.bot_limits}</p>
      <fieldset class="wrap" disabled={info.name !== name}>
        <button type="button" onClick={play}>
          Share this device
        </button>
      </fieldset>
      <ProblemNote problem={starting.problem} />
    </div>
  );
}

/** A button for each seat, which starts a game against the bots there and then. */
function QuickStart({ info, name }: { info: ScenarioInfo; name: string }) {
  const starting = useTask();
  const { about } = info;
  const play = (seat: SeatInfo) => starting.run(() => startGame(info, aloneIn([seat], yourName())));
  return (
    <div class="quick-start" aria-busy={starting.busy}>
      <h3>Play now</h3>
      <p class="muted">Choose a command, and bots take all the others.</p>
      {about.sides.map((side, index) => (
        <fieldset key={side.key} class="wrap" disabled={info.name !== name}>
          <legend class="eyebrow">{side.name}</legend>
          {about.seats.map(
            (seat, at) =>
              seat.side === index && (
                <button
                  key={seat.key}
                  type="button"
                  aria-label={`Command ${seat.name}`}
                  onClick={() => play(seat)}
                >
                  <SeatBadge about={about} seat={at} />
                  {seat.name}
                </button>
              ),
          )}
        </fieldset>
      ))}
      <ProblemNote problem={starting.problem} />
    </div>
  );
}

/** For a game with no map: this device takes every seat, and keeps the score. */
function KeepScore({ info, name }: { info: ScenarioInfo; name: string }) {
  const starting = useTask();
  const seating = aloneIn(info.about.seats, yourName());
  const run = (realDice: boolean) =>
    starting.run(() =>
      startGame(info, seating, { settings: [], ...extrasOf(info, seating, { realDice }) }),
    );
  return (
    <div class="quick-start" aria-busy={starting.busy}>
      <h3>Run it now</h3>
      <p class="muted">This device keeps the score. Who throws the dice that it needs?</p>
      <fieldset class="wrap" disabled={info.name !== name}>
        <button type="button" onClick={() => run(false)}>
          Sandtable throws
        </button>
        <button type="button" onClick={() => run(true)}>
          We throw real dice
        </button>
      </fieldset>
      <ProblemNote problem={starting.problem} />
    </div>
  );
}

type Props = { entries: ScenarioEntry[]; host: boolean };

/**
 * The front page's cards: one for all the built-in scenarios of a group, and one for each other.
 * A button above them goes to each.
 */
export function ScenarioCards({ entries, host }: Props) {
  const cardOf = ({ name, group, built_in }: ScenarioEntry) => (built_in && group) || `/${name}`;
  // A group is led by its shortest name, and its card stands where that would.
  const groups = grouped(entries, cardOf);
  const leads = new Set([...groups.values()].map((all) => least(all, ({ name }) => name.length)));
  const led = [...entries].sort((a, b) => Number(leads.has(b)) - Number(leads.has(a)));
  const cards = [...grouped(led, cardOf)];
  const goTo = (nth: number) => {
    const card = document.querySelectorAll(".lobby > article")[nth];
    card?.scrollIntoView();
    card?.querySelector<HTMLElement>("select, button, .button")?.focus({ preventScroll: true });
  };
  return (
    <>
      <nav class="lobby-index wrap" aria-label="Choose a game">
        {cards.map(([card, [first, ...rest]], nth) => (
          <button key={card} type="button" onClick={() => goTo(nth)}>
            {card === first?.group ? card : first?.title}
            {rest.length > 0 && <small>({rest.length + 1})</small>}
          </button>
        ))}
      </nav>
      {cards.map(([card, entries]) => (
        <ScenarioCard key={card} entries={entries} host={host} />
      ))}
    </>
  );
}

type ChooserProps = { entries: ScenarioEntry[]; name: string; onChoose: (name: string) => void };

function Chooser({ entries, name, onChoose }: ChooserProps) {
  if (entries.length < 2) return null;
  return (
    <label class="scenario-chooser stack">
      <span class="eyebrow">
        {entries[0]?.group}: {entries.length} scenarios
      </span>
      <Select options={entries.map((it) => [it.name, it.title])} value={name} onChange={onChoose} />
    </label>
  );
}

function ScenarioCard({ entries, host }: Props) {
  const [chosen, choose] = useState("");
  const entry = entries.find(({ name }) => name === chosen) ?? entries[0];
  if (!entry) return null;
  return (
    <Card entry={entry} host={host}>
      <Chooser entries={entries} name={entry.name} onChoose={choose} />
    </Card>
  );
}

function Card(props: { entry: ScenarioEntry; host: boolean; children: ComponentChildren }) {
  const { entry, host } = props;
  const { name, title, summary, trouble, scorekeeping } = entry;
  const further = scorekeeping ? "Read or change the rules" : "Invite friends or change the rules";
  const ask = (signal: AbortSignal) => api.scenario(name, { settings: [] }, signal);
  const detail = useAnswer(trouble ? null : name, ask);
  const Play = detail.value?.info.about.bot_limits ? SharedStart : QuickStart;
  const Start = scorekeeping ? KeepScore : Play;
  const page = `/scenario/${encodeURIComponent(name)}`;
  if (trouble) {
    return (
      <article class="card broken-scenario stack" aria-label={title}>
        <h2>{title}</h2>
        <p class="danger">This scenario cannot be loaded. Mend its file, and reload this page.</p>
        <pre>{trouble}</pre>
      </article>
    );
  }
  return (
    <article class="card scenario-card" aria-label={title}>
      <a href={page} tabIndex={-1}>
        <Picture detail={detail.value} />
      </a>
      <div class="column">
        {!entry.built_in && <p class="eyebrow">From the folder {name}</p>}
        {props.children}
        <h2>{title}</h2>
        <p>{summary}</p>
        <ProblemNote problem={detail.problem} />
        {host && detail.value && <Start info={detail.value.info} name={name} />}
        <a class="button primary" href={page}>
          {host ? further : "Read the rules"}
        </a>
        {host && !scorekeeping && (
          <a class="button" href={workbenchPath(name)}>
            Playtest it with bots
          </a>
        )}
        {detail.value && (
          <Printing
            detail={detail.value}
            query={{ settings: [] }}
            disabled={detail.value.info.name !== name}
          />
        )}
      </div>
    </article>
  );
}
