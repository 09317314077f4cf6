/** The game master's panel: the pace of play, the seats and their links, and rewinding. */

import { useState } from "preact/hooks";
import type { Holder, Links, Seat } from "../../protocol.ts";
import { tablePath } from "../../tokens.ts";
import { Select } from "../../ui/select.tsx";
import { ShareLink } from "../../ui/share-link.tsx";
import { spaced } from "../../ui/words.ts";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";
import { CounterEdits, PieceEdits, useEditOffers } from "./edits.tsx";
import { Rewind } from "./rewind.tsx";
import { holderName } from "./track.tsx";

const PACES: [number, string][] = [
  [0, "No pauses"],
  [300, "Brisk"],
  [700, "Steady"],
  [1500, "Slow"],
  [3000, "Stately"],
];
const CLOCKS: [number, string][] = [
  [0, "None"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [120, "2 minutes"],
  [300, "5 minutes"],
];

type DialProps = {
  label: string;
  value: number;
  unit: string;
  options: [number, string][];
  onChange: (value: number) => void;
};

/** A choice of the usual values, and of the present one if it is unusual. */
function Dial({ label, value, unit, options, onChange }: DialProps) {
  const all = new Map([[value, `${value} ${unit}`], ...options]);
  return (
    <label class="field">
      {label}
      <Select options={[...all].sort(([a], [b]) => a - b)} value={value} onChange={onChange} />
    </label>
  );
}

function Pace({ game }: { game: Game }) {
  const { paused, timing } = game.status.value;
  const set = (change: Partial<typeof timing>) =>
    game.request({ type: "set_timing", timing: { ...timing, ...change } });
  return (
    <div class="master-pace">
      <button type="button" onClick={() => game.request({ type: "pause", paused: !paused })}>
        {paused ? "Play on" : "Pause"}
      </button>
      <Dial
        label="Pace"
        value={timing.pace_ms}
        unit="ms"
        options={PACES}
        onChange={(pace_ms) => set({ pace_ms })}
      />
      <Dial
        label="Clock"
        value={timing.clock_seconds ?? 0}
        unit="seconds"
        options={CLOCKS}
        onChange={(seconds) => set({ clock_seconds: seconds || null })}
      />
    </div>
  );
}

/** Handing over shuts the seat's present link, so it takes a choice and then a press. */
function HandOver({ table: { game, livery }, seat }: { table: Table; seat: Seat }) {
  const [style, setStyle] = useState("");
  const styles = game.info.about.sides[livery(seat).side]?.styles ?? [];
  const bots = styles.map(({ key }) => [key, `A bot: ${spaced(key)}`] as const);
  const holder: Holder = style ? { kind: "bot", style } : { kind: "person", name: "" };
  return (
    <div class="button-row">
      <Select
        aria-label={`Who is to take ${game.seatName(seat)}`}
        options={[["", "A newcomer, by a new link"], ...bots]}
        value={style}
        onChange={setStyle}
      />
      <button type="button" onClick={() => game.request({ type: "hand_over", seat, holder })}>
        Hand over
      </button>
    </div>
  );
}

function SeatRow({ table, seat, links }: { table: Table; seat: Seat; links: Links }) {
  const { game } = table;
  const [name, link] = [game.seatName(seat), links.seats[seat]];
  const { waiting, holder } = game.status.value.seats[seat] ?? {};
  return (
    <li aria-label={name}>
      <details>
        <summary>
          <Badge livery={table.livery(seat)} /> <b>{name}</b>{" "}
          <small>{link ? "link not yet opened" : holderName(game, seat)}</small>
        </summary>
        {link && <ShareLink url={link.url} label={name} />}
        {link && (
          <a href={tablePath(table.id, [...table.tokens, link.token])}>Take this seat yourself</a>
        )}
        <HandOver table={table} seat={seat} />
      </details>
      {waiting && holder?.kind === "person" && (
        <button
          type="button"
          title="Give its standing orders now"
          onClick={() => game.request({ type: "force_default", seat })}
        >
          Force<span class="unseen"> the default of {name}</span>
        </button>
      )}
    </li>
  );
}

export function Master({ table }: { table: Table }) {
  const { game } = table;
  const links = game.you.value.master;
  const offers = useEditOffers(game);
  if (!links) return null;
  const mapped = !game.info.about.scorekeeper;
  const seats = (
    <>
      <h3>Seats</h3>
      <ul class="master-seats">
        {game.info.about.seats.map(({ key }, seat) => (
          <SeatRow key={key} table={table} seat={seat} links={links} />
        ))}
      </ul>
    </>
  );
  return (
    <div class="table-sheet stack table-master">
      {mapped && (
        <>
          <Pace game={game} />
          <h3>Pieces</h3>
          <PieceEdits table={table} offers={offers} />
          {seats}
        </>
      )}
      <h3>Counters</h3>
      <CounterEdits game={game} offers={offers} counters={game.now.value.scene.counters} />
      <h3>
        Rewind <small>the dice will fall afresh</small>
      </h3>
      <Rewind game={game} />
      {!mapped && seats}
      <h3>Spectators' link</h3>
      <ShareLink url={links.watch} label="spectators" />
      <h3>Game master's link</h3>
      <ShareLink url={links.master.url} label="the game master" />
      <p class="muted">All that you do here is written in the log.</p>
    </div>
  );
}
