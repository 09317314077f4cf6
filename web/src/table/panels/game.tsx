/** The game as a whole: watching it again, exporting it, sharing it, and the rules in play. */

import { api } from "../../api.ts";
import type { Dial, Seat } from "../../protocol.ts";
import { SeriesAtTable } from "../../series/at-table.tsx";
import { tablePath } from "../../tokens.ts";
import { useAnswer } from "../../ui/answer.ts";
import { Prose } from "../../ui/prose.tsx";
import { RuleChapter } from "../../ui/rule-chapter.tsx";
import { ShareLink } from "../../ui/share-link.tsx";
import { SourceMark } from "../../ui/source-mark.tsx";
import { counted } from "../../ui/words.ts";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";

function Name({ game, seats }: { game: Game; seats: Seat[] }) {
  const holder = game.status.value.seats[seats[0] ?? 0]?.holder;
  const rename = (name: string) => {
    for (const seat of seats) void game.request({ type: "rename", seat, name });
  };
  return (
    <label class="field">
      Your name
      <input
        maxLength={40}
        defaultValue={holder?.kind === "person" ? holder.name : ""}
        onChange={(event) => rename(event.currentTarget.value.trim())}
      />
    </label>
  );
}

function Setting({ dial }: { dial: Dial }) {
  return (
    <li>
      <b>{dial.value}</b>
      <span>
        <Prose text={dial.doc || dial.name} /> <SourceMark mark={dial.mark} />
      </span>
    </li>
  );
}

export function Spectators({ table: { game, id } }: { table: Table }) {
  const origin = useAnswer("server", api.server).value?.origin ?? location.origin;
  return (
    <>
      <h3>
        Spectators <small>{counted(game.status.value.spectators, "is", "are")} watching</small>
      </h3>
      <ShareLink url={origin + tablePath(id)} label="spectators" />
    </>
  );
}

export function GamePanel({ table }: { table: Table }) {
  const { game } = table;
  const { title, summary, credit, rules } = game.info;
  const seats = game.you.value.seats.map(({ seat }) => seat);
  return (
    <div class="table-sheet stack">
      <SeriesAtTable table={table} />
      <h2>{title}</h2>
      <p>{summary}</p>
      <div class="button-row">
        <button type="button" onClick={() => table.watchAgain()}>
          Watch again
        </button>
        {table.id && (
          <button type="button" onClick={() => table.export()}>
            Export
          </button>
        )}
      </div>
      {seats.length > 0 && <Name game={game} seats={seats} />}
      {table.id && <Spectators table={table} />}
      <details>
        <summary>How to play</summary>
        {game.info.about.chapters.map((chapter) => (
          <RuleChapter key={chapter.title} {...chapter} />
        ))}
      </details>
      <details>
        <summary>The rules' numbers in this game</summary>
        <ul class="rule-numbers">
          {rules.settings.map((dial) => (
            <Setting key={dial.name} dial={dial} />
          ))}
        </ul>
      </details>
      <p class="muted">{credit}</p>
    </div>
  );
}
