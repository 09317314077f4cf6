/** What is always in view above the table: each side's counters, and the notices that matter now. */

import { useRef } from "preact/hooks";
import type { Counter, Notice, Seat } from "../../protocol.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";
import { Dice } from "./dice.tsx";
import { hasCards } from "./layout.ts";
import { Count } from "./score.tsx";

const MOST_ON_A_CARD = 3;

/** By how much a counter has just changed. It fades away by itself. */
function Change({ value }: { value: number }) {
  const last = useRef({ value, by: 0 });
  if (last.current.value !== value) last.current = { value, by: value - last.current.value };
  const { by } = last.current;
  if (by === 0) return null;
  return <span key={value} class="change" data-by={by > 0 ? `+${by}` : `−${-by}`} />;
}

/** A seat's counters or, if they are too many for its card, those that lead to something. */
function cardCounters({ moment }: Table, seat: Seat): Counter[] {
  const own = moment.value.scene.counters.filter((counter) => counter.seat === seat);
  if (own.length <= MOST_ON_A_CARD) return own;
  const decisive = own.filter(({ goals }) => goals.length > 0);
  return (decisive.length > 0 ? decisive : own).slice(0, MOST_ON_A_CARD);
}

function SideCard({ table, seat }: { table: Table; seat: Seat }) {
  const { game } = table;
  const own = cardCounters(table, seat);
  const { waiting, holder } = game.status.value.seats[seat] ?? {};
  const waited = waiting && !table.playback.value;
  return (
    <section
      class={`side-card ${waited ? "waited" : ""}`}
      aria-label={game.seatName(seat)}
      style={{ "--seat": table.livery(seat).colour }}
    >
      <h2 class="row">
        <Badge livery={table.livery(seat)} />
        <span>
          {game.seatName(seat)} <small>{holder?.kind === "person" ? holder.name : "bot"}</small>
        </span>
        {waited && <em>to play</em>}
      </h2>
      <dl>
        {own.map((counter) => (
          <div key={counter.key}>
            <dt>{counter.label}</dt>
            <dd>
              <Count counter={counter} />
              <Change value={counter.value} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** Chances are what the eye is looking for, so they are bold. */
function Line({ text }: { text: string }) {
  const parts = text.split(/(\d[\d.]*%)/);
  return <p>{parts.map((part, nth) => (nth % 2 === 1 ? <b key={nth}>{part}</b> : part))}</p>;
}

function NoticeCard({ table, notice }: { table: Table; notice: Notice }) {
  const { title, text, dice, seat } = notice;
  return (
    <section class={notice.prominent ? "notice prominent" : "notice"} aria-label={title}>
      <h3>
        {seat !== null && <Badge livery={table.livery(seat)} />} {title}
      </h3>
      {/* New faces are a new element, so that they are seen to fall. */}
      <Dice key={`${seat} ${dice}`} thrown={{ faces: dice, seat }} table={table} />
      {text.split("\n").map((line) => line && <Line key={line} text={line} />)}
    </section>
  );
}

/** The prominent notices or, while the table is being set up, the opening of the briefing. */
function noticesInView({ moment }: Table): Notice[] {
  const { scene, stage } = moment.value;
  const prominent = scene.notices.filter((notice) => notice.prominent);
  if (prominent.length > 0 || stage.turn > 0) return prominent;
  return scene.notices.slice(0, 1).map((it) => ({ ...it, text: it.text.split("\n")[0] ?? "" }));
}

export function StatusBar({ table }: { table: Table }) {
  const seats = hasCards(table) ? [...table.game.info.about.seats.keys()] : [];
  const notices = noticesInView(table);
  if (seats.length === 0 && notices.length === 0) return null;
  return (
    <div class="table-status-bar">
      {seats.map((seat) => (
        <SideCard key={seat} table={table} seat={seat} />
      ))}
      <div class="status-bar-notices" aria-live="polite">
        {notices.map((notice, nth) => (
          <NoticeCard key={nth} table={table} notice={notice} />
        ))}
      </div>
    </div>
  );
}

/** The notices that are read when they are wanted. */
export function Briefing({ table }: { table: Table }) {
  const { notices } = table.moment.value.scene;
  return (
    <div class="table-sheet stack table-briefing">
      {notices.map((notice, nth) => (
        <NoticeCard key={nth} table={table} notice={notice} />
      ))}
    </div>
  );
}
