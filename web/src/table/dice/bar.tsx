/** What can be done with dice, under the log. */
import type { Table } from "../state/table.ts";
import { Luck } from "./luck.tsx";
import { RealDiceButton } from "./real.tsx";
import { ThrowButton } from "./throw.tsx";

export function DiceBar({ table }: { table: Table }) {
  return (
    <div class="dice-bar">
      <ThrowButton table={table} />
      <RealDiceButton table={table} />
      <Luck table={table} />
    </div>
  );
}
