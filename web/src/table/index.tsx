/** A game's page: the table, with the panels of whatever seats its link holds. */

import "./table.css";
import "./phone.css";
import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Message } from "../protocol.ts";
import { address } from "../router.ts";
import { heldTokens, holdTokens, splitTokens } from "../tokens.ts";
import { Page } from "../ui/page.tsx";
import { Room } from "./panels/room.tsx";
import { ScoringRoom } from "./scoring/room.tsx";
import { Game } from "./state/game.ts";
import { Line } from "./state/line.ts";
import { Table } from "./state/table.ts";

/** Dials the server, and lays the table when it first answers. */
function sitDown(id: string) {
  const tokens = splitTokens(address.peek().hash);
  const table = signal<Table | null>(null);
  const line = new Line(id, tokens, (message: Message) => {
    const laid = table.peek();
    if (laid) return laid.game.hear(message);
    if (message.type !== "welcome") return;
    const live = tokens.filter((token) => !message.table.dead_tokens.includes(token));
    // A host who tries a guest's link must not lose his own from the lobby.
    const { seats, master } = message.table.you;
    if (seats.length > 0 && (master || heldTokens(id).length === 0)) holdTokens(id, live);
    table.value = new Table(id, live, new Game(line, message.table));
    if (address.peek().searchParams.has("replay")) void table.value.watchAgain();
  });
  return { line, table };
}

export function TablePage({ id }: { id: string }) {
  const { line, table } = useMemo(() => sitDown(id), [id]);
  useEffect(
    () => () => {
      line.close();
      table.peek()?.close();
    },
    [line],
  );

  if (line.gone.value !== null) {
    return (
      <Page title="No table">
        <h1>There is no table here</h1>
        <p role="alert">
          {line.gone.value} <a href="/">Go to the lobby</a>.
        </p>
      </Page>
    );
  }
  if (table.value?.game.info.about.scorekeeper) return <ScoringRoom table={table.value} />;
  if (table.value) return <Room table={table.value} />;
  return (
    <p class="table-dialling" role="status">
      Finding the table…
    </p>
  );
}
