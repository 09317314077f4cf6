import type { Table } from "../state/table.ts";
import { Dice } from "./dice.tsx";

/** The last lines of the story, for a phone, on which the log is out of sight. */
export function News({ table, lines }: { table: Table; lines: number }) {
  const told = [...table.moment.value.log.entries()].filter(([, it]) => it.weight !== "detail");
  return (
    <ol class="latest" aria-label="Latest">
      {told.slice(-lines).map(([index, { text, dice, weight }]) => (
        <li key={index} class={weight}>
          {text} {dice && <Dice thrown={dice} table={table} />}
        </li>
      ))}
    </ol>
  );
}
