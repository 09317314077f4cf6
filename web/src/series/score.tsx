/** The score of a series, and its games. */

import type { Series, SeriesGame } from "../protocol.ts";
import { heldTokens, tablePath } from "../tokens.ts";
import { Heads } from "../ui/heads.tsx";
import { PLAYERS, seatsOf } from "./seats.ts";
import "./series.css";

/** The way into a game, with all that this browser holds for it or is owed. */
export function gamePath({ id, tokens }: SeriesGame): string | undefined {
  return id === null ? undefined : tablePath(id, [...heldTokens(id), ...tokens]);
}

export function SeriesScore({ series: { players, points } }: { series: Series }) {
  return (
    <p class="series-tally">
      <span>{players[0]}</span> <b>{points.join(" – ")}</b> <span>{players[1]}</span>
    </p>
  );
}

function Points({ game, player }: { game: SeriesGame; player: number }) {
  const lineup = game.seats.map(({ player }) => player);
  return (
    <td>
      <b>{game.result === null ? "–" : game.points[player]}</b>
      <small>{seatsOf(PLAYERS[player] ?? "first", lineup, game.seats)}</small>
    </td>
  );
}

/** The game whose id is `here` is not a link. */
export function Games({ series, here }: { series: Series; here?: string }) {
  return (
    <table class="series-games">
      <Heads of={["Game", ...series.players]} />
      <tbody>
        {series.games.map((game, at) => (
          <tr key={at}>
            <th scope="row">
              <a href={game.id === here ? undefined : gamePath(game)}>
                {at + 1}. {game.title}
              </a>
              <small>{game.result ?? "Still being played."}</small>
            </th>
            <Points game={game} player={0} />
            <Points game={game} player={1} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
