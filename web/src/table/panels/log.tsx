/** What has happened, in plain words, with the dice that decided it. */

import { useSignal } from "@preact/signals";
import type { Event, Weight } from "../../protocol.ts";
import { DiceBar } from "../dice/bar.tsx";
import { grouped } from "../groups.ts";
import type { Table } from "../state/table.ts";
import { turnName } from "../words.ts";
import { Dice } from "./dice.tsx";

/** How many lines are shown at first, and added by each press of "Earlier". */
const PAGE = 120;

const FILTERS: { name: string; weights: Weight[] }[] = [
  { name: "Headlines", weights: ["headline"] },
  { name: "Story", weights: ["headline", "story"] },
  { name: "Every throw", weights: ["headline", "story", "detail"] },
];

function Line({ event, table }: { event: Event; table: Table }) {
  const side = event.only === null ? null : table.game.info.about.sides[event.only];
  return (
    <li class={event.weight}>
      {side && <em>Known only to {side.name}: </em>}
      {event.text} {event.dice && <Dice thrown={event.dice} table={table} />}
    </li>
  );
}

/** The last `count` lines that pass, in runs of one turn: a rewind makes a turn come round again. */
function lastLines(log: Event[], weights: Weight[], count: number) {
  const passing = [...log.entries()].filter(([, { weight }]) => weights.includes(weight));
  let [run, turn] = [0, -1];
  const runs = grouped(passing.slice(-count), ([index, event]) => {
    if (event.turn !== turn) [run, turn] = [index, event.turn];
    return run;
  });
  return { runs: [...runs], more: passing.length > count };
}

export function Log({ table }: { table: Table }) {
  const [filter, count] = [useSignal(1), useSignal(PAGE)];
  const weights = FILTERS[filter.value]?.weights ?? [];
  const { runs, more } = lastLines(table.moment.value.log, weights, count.value);
  const showMore = () => {
    count.value += PAGE;
  };
  return (
    <div class="table-log">
      <fieldset class="segments" aria-label="How much to show">
        {FILTERS.map(({ name }, index) => (
          <button
            key={name}
            type="button"
            aria-pressed={index === filter.value}
            onClick={() => {
              filter.value = index;
            }}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <div class="log-scroll">
        <div role="log" aria-live="off" aria-label="Log">
          {more && (
            <button type="button" class="quiet" onClick={showMore}>
              Earlier
            </button>
          )}
          {runs.length === 0 && <p class="muted">Nothing has happened yet.</p>}
          {runs.map(([run, lines]) => (
            <section key={run}>
              <h3>{turnName(lines[0]?.[1].turn ?? 0)}</h3>
              <ol>
                {lines.map(([index, event]) => (
                  <Line key={index} event={event} table={table} />
                ))}
              </ol>
            </section>
          ))}
        </div>
      </div>
      <DiceBar table={table} />
    </div>
  );
}
