/** The sheet that calls for real dice, and takes them. */
import { useState } from "preact/hooks";
import type { Call, Fall, Seat } from "../../protocol.ts";
import { keep, recall } from "../../storage.ts";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { Prose } from "../../ui/prose.tsx";
import { Segments } from "../../ui/segments.tsx";
import { useTask } from "../../ui/task.ts";
import { capital } from "../../ui/words.ts";
import { Badge } from "../panels/badge.tsx";
import { Dice } from "../panels/dice.tsx";
import { Clock } from "../panels/track.tsx";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";
import { READERS, useEntered, type Way } from "./entered.ts";
import { CountsEntry, FacesEntry, MOST_KEYS, ResultEntry } from "./entry.tsx";
import { rollName, whatToThrow } from "./faces.ts";
import "./call.css";

const ENTRIES = { Faces: FacesEntry, Counts: CountsEntry, Result: ResultEntry };

/** Fewer dice than this are quicker to tap than to count. */
const WORTH_COUNTING = 5;

function waysFor({ dice: [first, second], result }: Call): Way[] {
  const countable = first && !second && first.count >= WORTH_COUNTING && first.sides <= MOST_KEYS;
  const offered: Record<Way, unknown> = { Faces: true, Counts: countable, Result: result[0] };
  return (Object.keys(ENTRIES) as Way[]).filter((way) => offered[way]);
}

/** The game master may enter anyone's dice, and so may a scorekeeper. */
function runsTheTable(game: Game): boolean {
  const keeper = game.info.about.scorekeeper;
  return game.you.value.master !== null || (!!keeper && game.holds(keeper.seat));
}

type Props = { table: Table; seat: Seat; call: Call };

function Form({ table, seat, call }: Props) {
  const [{ game }, ways] = [table, waysFor(call)];
  const entered = useEntered(table, seat, call);
  const way = ways.find((way) => way === (entered.way || recall("dice"))) ?? "Faces";
  const { fall, note } = READERS[way](entered.texts, call);
  const sending = useTask();
  const enter = (way: Way, texts: string[]) => {
    entered.enter(way, texts);
    sending.forget();
  };
  const choose = (way: Way) => {
    keep("dice", way);
    enter(way, []);
  };
  const send = (fall: Fall) =>
    sending.run(() => game.insist({ type: "enter_dice", seat, call: call.id, fall }));
  const submit = (event: Event) => {
    event.preventDefault();
    if (fall) void send(fall);
  };
  const Entry = ENTRIES[way];
  return (
    <form class="stack" onSubmit={submit}>
      {ways.length > 1 && (
        <Segments
          label="How to enter the dice"
          options={ways.map((way) => [way, way] as const)}
          value={way}
          onChange={choose}
        />
      )}
      <Entry key={way} call={call} texts={entered.texts} onChange={(texts) => enter(way, texts)} />
      <ProblemNote problem={sending.problem} />
      <div class="call-buttons">
        <button type="button" class="quiet" onClick={() => send({ kind: "server" })}>
          Let Sandtable throw{call.more > 0 && ` all ${call.more + 1}`}
        </button>
        <button type="submit" class="primary" disabled={!fall} aria-busy={sending.busy}>
          Enter {note && <small>{note}</small>}
        </button>
      </div>
    </form>
  );
}

function Story({ table, seat, call }: Props) {
  const { game } = table;
  const doc = game.info.rules.rolls.find(({ name }) => name === call.roll)?.doc;
  return (
    <>
      {call.purpose && <p>{capital(call.purpose)}</p>}
      {doc && !(call.purpose && call.dice[0]?.reading) && (
        <p class="muted">
          <Prose text={doc} />
        </p>
      )}
      {call.thrown.length > 0 && (
        <p>
          So far: <Dice thrown={{ faces: call.thrown, seat }} table={table} />
        </p>
      )}
    </>
  );
}

/** What the order has done before it stopped, which is not yet on the table or in the log. */
function SoFar({ table }: { table: Table }) {
  const lines = table.game.status.value.so_far ?? [];
  if (lines.length === 0) return null;
  return (
    <ol class="call-so-far" aria-label="So far">
      {lines.map(({ text }, nth) => (
        <li key={nth}>{text}</li>
      ))}
    </ol>
  );
}

/** The sheet starts open for whoever is meant to throw, and folded for a game master who may. */
function Sheet({ table, seat, call, due }: Props & { due: boolean }) {
  const { game } = table;
  const [open, setOpen] = useState(due);
  const may = game.holds(seat) || runsTheTable(game);
  const begun = game.you.value.seats.find(({ undo }) => undo);
  return (
    <section
      class={open ? "table-call stack open" : "table-call stack"}
      aria-label="Real dice"
      data-call={call.id}
    >
      {open && <SoFar table={table} />}
      <header class="row">
        <p>
          <Badge livery={table.livery(seat)} /> <b>{game.seatName(seat)}</b>: {rollName(call.roll)}
          {call.more > 0 && <small> and {call.more} more</small>} <Clock game={game} seat={seat} />
        </p>
        {begun && (
          <button
            type="button"
            class="quiet"
            onClick={() => game.request({ type: "undo", seat: begun.seat })}
          >
            Cancel<span class="unseen"> the roll</span>
          </button>
        )}
        {may && (
          <button type="button" class={open ? "quiet" : "primary"} onClick={() => setOpen(!open)}>
            {open ? "Hide" : "Enter dice"}
          </button>
        )}
      </header>
      <h2 aria-live="polite">Throw {whatToThrow(call.dice)}.</h2>
      <div class="call-body" hidden={!open}>
        <Story {...{ table, seat, call }} />
        {may && <Form key={call.id} {...{ table, seat, call }} />}
      </div>
    </section>
  );
}

export function Calls({ table }: { table: Table }) {
  const { game } = table;
  const { seats, paused } = game.status.value;
  const calls = seats.flatMap(({ call, present }, seat) => {
    const due = game.holds(seat) || (runsTheTable(game) && !present);
    return call ? { seat, call, due } : [];
  });
  const first = calls.find(({ seat }) => game.holds(seat)) ?? calls.find(({ due }) => due);
  const shown = first ?? calls[0];
  if (!shown || paused || table.playback.value) return null;
  return <Sheet key={shown.due} table={table} {...shown} />;
}
