/** A game master's live sight of who has come to a table, without sitting down at it. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { plainProblem } from "../api.ts";
import type { Message, Welcome } from "../protocol.ts";
import { Line } from "../table/state/line.ts";

function heard(table: Welcome | null, message: Message): Welcome | null {
  if (message.type === "welcome" || message.type === "reset") return message.table;
  if (message.type !== "update" || !table) return table;
  return { ...table, status: message.status, you: message.you ?? table.you };
}

function troubleWith(line: Line, table: Welcome | null): string | null {
  if (line.gone.value !== null || !table) return line.gone.value;
  if (!table.you.master) return "This page needs the game master's link. Open it from the lobby.";
  return line.up.value ? null : "The server cannot be reached. Trying again…";
}

export function useWaitingRoom(game: string, tokens: string[]) {
  const [table, setTable] = useState<Welcome | null>(null);
  const line = useMemo(
    () => new Line(game, tokens, (message) => setTable((table) => heard(table, message))),
    [],
  );
  useEffect(() => () => line.close(), []);

  const begin = async () => {
    const answer = await line.ask({ type: "pause", paused: false });
    if (answer.type === "refused") throw new Error(answer.reason);
  };
  const trouble = troubleWith(line, table);
  return { table, problem: trouble === null ? null : plainProblem(trouble), begin };
}
