/** The bar above the table: the turn, who is waited for, and the counters that decide the game. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Counter, Seat } from "../../protocol.ts";
import { capital, listed } from "../../ui/words.ts";
import { clamp } from "../geometry.ts";
import { grouped } from "../groups.ts";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";
import { hasCards } from "./layout.ts";

/** The time that a seat has left, counting down. */
export function Clock({ game, seat }: { game: Game; seat: Seat }) {
  const { seats, heard, paused } = game.status.value;
  const [left, now] = [seats[seat]?.clock_ms ?? null, useSignal(0)];
  useEffect(() => {
    if (left === null) return;
    const timer = setInterval(() => {
      now.value = performance.now();
    }, 250);
    return () => clearInterval(timer);
  }, [left === null]);
  if (left === null) return null;
  const spent = paused ? 0 : Math.max(now.value - heard, 0);
  const seconds = Math.max(Math.ceil((left - spent) / 1000), 0);
  return (
    <span class={`clock ${seconds <= 10 ? "short" : ""}`} role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

export function holderName(game: Game, seat: Seat): string {
  const { holder, present } = game.status.value.seats[seat] ?? {};
  if (holder?.kind !== "person") return "bot";
  if (game.holds(seat)) return holder.name ? `${holder.name}, you` : "you";
  return `${holder.name || "player"}${present ? "" : ", away"}`;
}

function waitingFor({ game, playback, command, livery }: Table): string {
  const { seats, paused, outcome } = game.status.value;
  if (playback.value) return "Watching again";
  if (outcome) return "";
  const waited = seats.flatMap(({ waiting }, seat) => (waiting ? [seat] : []));
  // A seat of one's own that is not asked is passing a routine prompt by itself.
  const throwing = waited.filter((seat) => seats[seat]?.call);
  const own = throwing.filter((seat) => game.holds(seat));
  const asked = [...command.asked.value.map(({ seat }) => seat), ...own];
  // Opponents who share a screen are each "you".
  const shared = new Set(game.you.value.seats.map(({ seat }) => livery(seat).side)).size > 1;
  const people = waited.filter((seat) =>
    game.holds(seat)
      ? asked.includes(seat)
      : seats[seat]?.holder.kind === "person" || throwing.includes(seat),
  );
  const names = people.map((seat) => {
    const holder = seats[seat]?.holder;
    const who = holder?.kind === "person" && holder.name ? ` (${holder.name})` : "";
    return asked.includes(seat) && !shared ? "you" : game.seatName(seat) + who;
  });
  if (names.length === 0 && waited.length > 0 && !paused) names.push("the bots");
  const waiting = names.length > 0 ? `Waiting for ${listed([...new Set(names)])}` : "";
  return paused ? `Paused. ${waiting}` : waiting;
}

function Seats({ table }: { table: Table }) {
  const { game } = table;
  const { seats, sides } = game.info.about;
  const bySide = grouped(seats.keys(), (seat) => seats[seat]?.side ?? 0);
  const waits = (seat: Seat) => !table.playback.value && game.status.value.seats[seat]?.waiting;
  return (
    <div class="track-seats">
      {[...bySide].map(([side, members]) => (
        <ul key={side} aria-label={sides[side]?.name}>
          <li class="side-name" aria-hidden="true">
            {sides[side]?.name}
          </li>
          {members.map((seat) => (
            <li
              key={seat}
              class={`${waits(seat) ? "waited" : ""} ${game.holds(seat) ? "yours" : ""}`}
              title={`${game.seatName(seat)} (${holderName(game, seat)})`}
            >
              <Badge livery={table.livery(seat)} />
              <span class="unseen">
                {game.seatName(seat)}
                {waits(seat) && ", waited for"}
              </span>
            </li>
          ))}
        </ul>
      ))}
    </div>
  );
}

export function Gauge({ counter: { label, value, goals } }: { counter: Counter }) {
  const full = Math.max(...goals, 1) * 1.12;
  const share = (amount: number) => `${clamp(amount / full, 0, 1) * 100}%`;
  return (
    <div
      class="gauge"
      role="img"
      aria-label={`${label}: ${value}, against ${listed(goals.map(String))}`}
    >
      <b>{value}</b>
      <span class="gauge-label">{label}</span>
      <span class="gauge-bar">
        <span class="gauge-fill" style={{ width: share(value) }} />
        {goals.map((goal) => (
          <span
            key={goal}
            class={`gauge-goal ${value >= goal ? "met" : ""}`}
            style={{ left: share(goal) }}
          >
            {goal}
          </span>
        ))}
      </span>
    </div>
  );
}

export function Track({ table }: { table: Table }) {
  const { game } = table;
  const { stage, scene } = table.moment.value;
  const gauges = scene.counters.filter(({ seat, goals }) => seat === null && goals.length > 0);
  const timed = game.status.value.seats.findIndex(({ clock_ms }) => clock_ms !== null);
  return (
    <header class="table-track row">
      <a href="/" class="track-home" title="To the lobby">
        <img src="/icon.svg" alt="Sandtable's lobby" width="30" height="30" />
      </a>
      <h1>{game.info.title}</h1>
      <p class="track-turn">
        <span>{stage.turn === 0 ? "Set" : "Turn"}</span> <b>{stage.turn || "up"}</b>
      </p>
      <p class="track-step">
        <b>{capital(stage.step)}</b>
        <span class="track-waiting">
          {!table.playback.value && <Clock game={game} seat={timed} />} {waitingFor(table)}
        </span>
      </p>
      {!hasCards(table) && <Seats table={table} />}
      <div class="track-gauges">
        {gauges.map((counter) => (
          <Gauge key={counter.key} counter={counter} />
        ))}
      </div>
    </header>
  );
}
