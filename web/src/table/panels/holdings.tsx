/** What lies beside the table: hands of cards, dice to spend, the wind, and reserves. */

import type { Held, Holding, Seat } from "../../protocol.ts";
import { grouped } from "../groups.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";
import { Dice } from "./dice.tsx";
import { HandOfDice, spendsDice } from "./hand-of-dice.tsx";
import { PieceSwatch } from "./swatch.tsx";

const POINTS = "north north-east east south-east south south-west west north-west".split(" ");

function Times({ count }: { count: number }) {
  return count > 1 ? <small>×{count}</small> : null;
}

function Contents({ table, held, seat }: { table: Table; held: Held; seat: Seat | null }) {
  switch (held.kind) {
    case "dice":
      if (spendsDice(table, seat))
        return <HandOfDice table={table} faces={held.faces} seat={seat} />;
      return <Dice key={`${held.faces}`} thrown={{ faces: held.faces, seat }} table={table} />;
    case "arrow":
      return (
        <>
          <svg class="compass" viewBox="-12 -12 24 24" aria-hidden="true">
            <circle r="11" />
            <path d="M0-9.5L5.5 0H2V8.5H-2V0H-5.5Z" transform={`rotate(${held.toward})`} />
          </svg>
          to the {POINTS[Math.round(held.toward / 45) % POINTS.length]}
        </>
      );
    case "cards":
      return (
        <ul>
          {[...grouped(held.names, String)].map(([name, { length }]) => (
            <li key={name} class="playing-card">
              {name} <Times count={length} />
            </li>
          ))}
          {held.face_down > 0 && (
            <li class="playing-card face-down">
              {held.face_down}
              <span class="unseen"> face down</span>
            </li>
          )}
        </ul>
      );
    case "reserves":
      return (
        <ul>
          {[...grouped(held.pieces, ({ name }) => name.replace(/ \d+$/, ""))].map(
            ([name, pile]) => (
              <li key={name} class="reserve" data-piece={pile[0]?.id}>
                {pile[0] && <PieceSwatch table={table} piece={pile[0]} span={1.2} />}
                {name} <Times count={pile.length} />
              </li>
            ),
          )}
        </ul>
      );
  }
}

function isEmpty({ held }: Holding): boolean {
  if (held.kind === "cards") return held.names.length + held.face_down === 0;
  return held.kind === "dice" && held.faces.length === 0;
}

/** Whether a player needs it to give orders: what is everybody's, and his own cards and dice. */
export function isVital({ game }: Table, { seat, held }: Holding): boolean {
  return seat === null || (game.holds(seat) && held.kind !== "reserves");
}

type Props = { table: Table; shows: (holding: Holding) => boolean };

export function Holdings({ table, shows }: Props) {
  const { game } = table;
  const all = table.moment.value.scene.holdings?.filter(shows) ?? [];
  if (all.length === 0) return null;
  return (
    <div class="holdings wrap">
      {all
        .sort((a, b) => (a.seat ?? -1) - (b.seat ?? -1))
        .map((holding) => {
          const { label, seat, held } = holding;
          const name = seat === null ? label : `${game.seatName(seat)}: ${label}`;
          return (
            <section key={name} class="holding" aria-label={name}>
              <h3>
                {seat !== null && <Badge livery={table.livery(seat)} />} {label}
              </h3>
              {isEmpty(holding) ? "none" : <Contents table={table} held={held} seat={seat} />}
            </section>
          );
        })}
    </div>
  );
}
