/** Choosing which seats throw real dice. */

import { useState } from "preact/hooks";
import type { Seat } from "../../protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Switch } from "../../ui/switch.tsx";
import { Badge } from "../panels/badge.tsx";
import type { Table } from "../state/table.ts";

function Choice({ table, seats, onClose }: { table: Table; seats: Seat[]; onClose: () => void }) {
  const { game } = table;
  const isReal = (seat: Seat) => game.status.value.seats[seat]?.real_dice ?? false;
  const set = (seats: Seat[], real: boolean) => {
    for (const seat of seats) void game.request({ type: "real_dice", seat, real });
  };
  const toggle = (seats: Seat[]) => ({
    checked: seats.every(isReal),
    onChange: (real: boolean) => set(seats, real),
  });
  return (
    <Dialog title="Real dice" class="real-seats" onClose={onClose}>
      <p>
        You are told what to throw, and you enter the faces or the result.
        {game.you.value.master && " The game master throws for bots, and can for anyone."}
      </p>
      {seats.length > 1 && (
        <label class="row">
          <b>All these seats</b> <Switch {...toggle(seats)} />
        </label>
      )}
      {seats.map((seat) => (
        <label key={seat} class="row">
          <span>
            <Badge livery={table.livery(seat)} /> {game.seatName(seat)}{" "}
            {game.status.value.seats[seat]?.holder.kind === "bot" && <small>a bot</small>}
          </span>
          <Switch {...toggle([seat])} />
        </label>
      ))}
    </Dialog>
  );
}

export function RealDiceButton({ table }: { table: Table }) {
  const [open, setOpen] = useState(false);
  const { game } = table;
  const { seats, outcome } = game.status.value;
  const own = [...seats.keys()].filter((seat) => game.you.value.master || game.holds(seat));
  if (own.length === 0 || outcome || table.playback.value) return null;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Real dice{own.some((seat) => seats[seat]?.real_dice) && ": on"}
      </button>
      {open && <Choice table={table} seats={own} onClose={() => setOpen(false)} />}
    </>
  );
}
