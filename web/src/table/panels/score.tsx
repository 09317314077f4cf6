/** Who is in each seat, how many pieces it has, and every counter. */

import type { Counter, Seat, Side } from "../../protocol.ts";
import { Heads } from "../../ui/heads.tsx";
import { grouped } from "../groups.ts";
import { ownerOf } from "../livery.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";
import { Holdings, isVital } from "./holdings.tsx";
import { hasCards } from "./layout.ts";
import { useNarrow } from "./tabs.tsx";
import { holderName } from "./track.tsx";

export function Count({ counter }: { counter: Counter | undefined }) {
  if (!counter) return null;
  const { value, goals } = counter;
  const goal = goals.find((goal) => goal > value) ?? goals.at(-1);
  return (
    <>
      <b class={goal !== undefined && value >= goal ? "danger" : undefined}>{value}</b>
      {goal !== undefined && <small>/{goal}</small>}
    </>
  );
}

/** One seat's counters in a line, such as the ladders that it has left. */
export function Stock({ table, seat }: { table: Table; seat: Seat | undefined }) {
  const own = table.moment.value.scene.counters.filter((counter) => counter.seat === seat);
  if (own.length === 0 || hasCards(table)) return null;
  return (
    <ul class="stock wrap" aria-label="Your counters">
      {own.map((counter) => (
        <li key={counter.key}>
          {counter.label} <Count counter={counter} />
        </li>
      ))}
    </ul>
  );
}

function SideScore({ table, side }: { table: Table; side: Side }) {
  const { game } = table;
  const { pieces, counters } = table.moment.value.scene;
  const seats = game.info.about.seats.flatMap((info, seat) => (info.side === side ? [seat] : []));
  const own = counters.filter(({ seat }) => seat !== null && seats.includes(seat));
  const labels = [...new Set(own.map(({ label }) => label))];
  return (
    <table>
      <Heads of={[game.info.about.sides[side]?.name, ...labels, "On table"]} />
      <tbody>
        {seats.map((seat) => (
          <tr key={seat}>
            <th scope="row">
              <Badge livery={table.livery(seat)} /> {game.seatName(seat)}{" "}
              <small>{holderName(game, seat)}</small>
            </th>
            {labels.map((label) => (
              <td key={label}>
                <Count counter={own.find((one) => one.seat === seat && one.label === label)} />
              </td>
            ))}
            <td>{pieces.filter((piece) => ownerOf(piece) === seat).length}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Where each side is one seat: a column for each, and a row for each counter. */
function SideBySide({ table }: { table: Table }) {
  const { game } = table;
  const { pieces, counters } = table.moment.value.scene;
  const seats = [...game.info.about.seats.keys()];
  const rows = grouped(
    counters.filter(({ seat }) => seat !== null),
    ({ label }) => label,
  );
  return (
    <table class="side-by-side-score">
      <thead>
        <tr>
          <td />
          {seats.map((seat) => (
            <th key={seat} scope="col">
              <Badge livery={table.livery(seat)} /> {game.seatName(seat)}
              <small>{holderName(game, seat)}</small>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows].map(([label, alike]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {seats.map((seat) => (
              <td key={seat}>
                <Count counter={alike.find((one) => one.seat === seat)} />
              </td>
            ))}
          </tr>
        ))}
        <tr>
          <th scope="row">Pieces on table</th>
          {seats.map((seat) => (
            <td key={seat}>{pieces.filter((piece) => ownerOf(piece) === seat).length}</td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

export function Counts({ counters }: { counters: Counter[] }) {
  return (
    <dl>
      {counters.map((counter) => (
        <div key={counter.key}>
          <dd>
            <Count counter={counter} />
          </dd>
          <dt>{counter.label}</dt>
        </div>
      ))}
    </dl>
  );
}

export function Score({ table }: { table: Table }) {
  const common = table.moment.value.scene.counters.filter(({ seat }) => seat === null);
  const narrow = useNarrow();
  return (
    <section class="table-score" aria-label="Score">
      {hasCards(table) ? (
        <SideBySide table={table} />
      ) : (
        table.game.info.about.sides.map(({ key }, side) => (
          <SideScore key={key} table={table} side={side} />
        ))
      )}
      <Counts counters={common} />
      <Holdings table={table} shows={(it) => narrow && !isVital(table, it)} />
    </section>
  );
}
