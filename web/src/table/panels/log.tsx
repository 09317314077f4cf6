/** What has happened, in plain words, with the dice that decided it. */

import { useState } from "preact/hooks";
import type { Event, Weight } from "../../protocol.ts";
import { DiceBar } from "../dice/bar.tsx";
import { grouped } from "../groups.ts";
import type { Table } from "../state/table.ts";
import { turnName } from "../words.ts";
import { Dice } from "./dice.tsx";
import { Segments } from "./offers.tsx";

/** How many lines are shown at first, and added by each press of "Earlier". */
const PAGE = 120;

const FILTERS: { key: string; text: string; weights: Weight[] }[] = [
  { key: "headline", text: "Headlines", weights: ["headline"] },
  { key: "story", text: "Story", weights: ["headline", "story"] },
  { key: "detail", text: "Every throw", weights: ["headline", "story", "detail"] },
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
  const [[filter, setFilter], [count, setCount]] = [useState("story"), useState(PAGE)];
  const weights = FILTERS.find(({ key }) => key === filter)?.weights ?? [];
  const { runs, more } = lastLines(table.moment.value.log, weights, count);
  return (
    <div class="table-log column">
      <Segments label="How much to show" options={FILTERS} chosen={filter} onChoose={setFilter} />
      <div class="log-scroll">
        <div role="log" aria-live="off" aria-label="Log">
          {more && (
            <button type="button" class="quiet" onClick={() => setCount(count + PAGE)}>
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
