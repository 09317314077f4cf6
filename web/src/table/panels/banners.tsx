/** What is announced over the table: headlines, refusals, a pause, a lost line, the result. */

import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { Event, Outcome } from "../../protocol.ts";
import { SeriesAtTable } from "../../series/at-table.tsx";
import { capital } from "../../ui/words.ts";
import { distance } from "../geometry.ts";
import type { Table } from "../state/table.ts";
import { lengthWords, toolHint } from "../words.ts";
import { Badge } from "./badge.tsx";
import { Dice } from "./dice.tsx";
import { IconButton } from "./icon.tsx";
import { Inspected } from "./notes.tsx";

type Props = { table: Table };

const HEADLINE_MS = 5000;
const NOTICE_MS = 10_000;

/** Empties a signal some time after it was last filled. */
function useFading<T>(shown: Signal<T | null>, after: number) {
  useSignalEffect(() => {
    if (shown.value === null) return;
    const timer = setTimeout(() => {
      shown.value = null;
    }, after);
    return () => clearTimeout(timer);
  });
}

/** The headlines of the moment that has just come, for a few seconds. */
function Headlines({ table }: Props) {
  const shown = useSignal<Event[] | null>(null);
  const seen = useRef(Infinity);
  useSignalEffect(() => {
    const { log, follows } = table.moment.value;
    const news = log.slice(seen.current).filter(({ weight }) => weight === "headline");
    seen.current = log.length;
    if (!follows) shown.value = null;
    else if (news.length > 0) shown.value = news.slice(-2);
  });
  useFading(shown, HEADLINE_MS);
  const result = table.game.status.value.outcome?.text;
  const news = (shown.value ?? []).filter(({ text }) => text !== result || table.playback.value);
  return (
    <div class="headlines" aria-live="polite">
      {news.map(({ text, dice }) => (
        <p key={text} class="banner headline">
          {text} {dice && <Dice thrown={dice} table={table} />}
        </p>
      ))}
    </div>
  );
}

function Result({ table, outcome }: Props & { outcome: Outcome }) {
  const [hidden, setHidden] = useState(false);
  if (hidden) return null;
  const [, title = outcome.text, rest] = outcome.text.match(/^(.*?)[.!:]\s+(.*)$/s) ?? [];
  return (
    <section class="banner result" aria-label="Result">
      <h2>{title}</h2>
      {rest && <p>{capital(rest)}</p>}
      <ul class="wrap" aria-label="Winners">
        {outcome.winners.length > 0 && <li class="muted">Won by</li>}
        {outcome.winners.map((seat) => (
          <li key={seat}>
            <Badge livery={table.livery(seat)} /> {table.game.seatName(seat)}
          </li>
        ))}
      </ul>
      <SeriesAtTable table={table} brief />
      <div class="button-row">
        <button type="button" class="primary" onClick={() => table.watchAgain()}>
          Watch again
        </button>
        {table.id && (
          <button type="button" onClick={() => table.export()}>
            Export
          </button>
        )}
        <button type="button" onClick={() => setHidden(true)}>
          See the table
        </button>
      </div>
    </section>
  );
}

function Paused({ table: { game } }: Props) {
  const begun = game.status.value.stage.turn > 0;
  return (
    <p class="banner" role="status">
      {begun ? "The game is paused." : "The game waits for the game master to begin."}
      {game.you.value.master && (
        <button
          type="button"
          class="primary"
          onClick={() => game.request({ type: "pause", paused: false })}
        >
          {begun ? "Resume" : "Begin"}
        </button>
      )}
    </p>
  );
}

function ToolHint({ table }: Props) {
  const tool = table.tool.value;
  if (tool.kind === "hand") return null;
  const tape = table.tape.value;
  const reading = tape && tape.from !== tape.to && lengthWords(distance(tape.from, tape.to));
  const hints = {
    lasso: "Draw a loop round the pieces.",
    tape: reading || "Drag, or tap two places.",
  };
  return (
    <p class="banner hint" role="status">
      {tool.kind === "pointer"
        ? tool.hint
        : tool.kind === "pen"
          ? toolHint(tool)
          : hints[tool.kind]}
      {table.canFinishSketch.value && (
        <button type="button" class="primary" onClick={() => table.finishSketch()}>
          Finish
        </button>
      )}
      <IconButton
        icon="close"
        label="Put the tool down"
        class="quiet"
        onClick={() => table.cancel()}
      />
    </p>
  );
}

/** What stands in the way of play. */
export function Alerts({ table }: Props) {
  const { game } = table;
  const { paused, outcome, trouble } = game.status.value;
  const [notice, live] = [game.notice.value, !table.playback.value];
  useFading(game.notice, NOTICE_MS);
  const dismiss = () => {
    game.notice.value = null;
  };
  return (
    <>
      {!game.line.up.value && (
        <p class="banner warning" role="alert">
          Reconnecting… Your orders are kept.
        </p>
      )}
      {live && trouble && !outcome && <p class="banner warning verbatim">{trouble}</p>}
      {live && paused && !outcome && <Paused table={table} />}
      {notice && (
        <p class="banner warning" role="alert">
          {notice.text}
          <IconButton icon="close" label="Dismiss" class="quiet" onClick={dismiss} />
        </p>
      )}
    </>
  );
}

export function Banners({ table }: Props) {
  const [{ outcome }, live] = [table.game.status.value, !table.playback.value];
  return (
    <div class="table-banners">
      <Alerts table={table} />
      <ToolHint table={table} />
      <Headlines table={table} />
      <Inspected table={table} />
      {live && outcome && <Result table={table} outcome={outcome} />}
    </div>
  );
}
