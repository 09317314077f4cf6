import { useState } from "preact/hooks";
import { api } from "../api.ts";
import type { GameEntry } from "../protocol.ts";
import { heldTokens, holdTokens, tablePath } from "../tokens.ts";
import { Confirm } from "../ui/confirm.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { counted, listed, when } from "../ui/words.ts";
import { invitationPath } from "./start.ts";

/** How many games a list shows until all are asked for. */
const FIRST_FEW = 3;

const UNFINISHED_FILE =
  "The file can be played on, unless another player has secrets from you. If so it leaves them " +
  "out, and can only be watched.";

export const isOver = (game: GameEntry) => game.outcome !== null || game.watch_only;

const tokensOf = (game: GameEntry) => [...heldTokens(game.id), game.master];

/** Such as "Ann (Left wing and Centre), Bob (Right wing) and 3 bots". */
function company({ seats }: GameEntry): string {
  const people = seats.flatMap(({ name, holder }) =>
    holder.kind === "person" ? { seat: name, person: holder.name } : [],
  );
  const seatsOf = (name: string) =>
    people.filter(({ person }) => person === name).map(({ seat }) => seat);
  const names = [...new Set(people.map(({ person }) => person))];
  const bots = seats.length - people.length;
  return listed([
    ...names.map((name) => `${name || "A player"} (${listed(seatsOf(name))})`),
    ...(bots > 0 ? [counted(bots, "bot")] : []),
  ]);
}

function standing({ outcome, stage, watch_only, trouble }: GameEntry): string {
  if (trouble) return trouble;
  if (outcome) return outcome.text;
  const where = stage.turn === 0 ? "Setting up" : `Turn ${stage.turn}: ${stage.step}`;
  return watch_only ? `${where}. This record can be watched, but not played on.` : where;
}

/** The ways into a game. */
function Ways({ game }: { game: GameEntry }) {
  return isOver(game) ? (
    <a class="button" href={`${tablePath(game.id)}?replay`}>
      Watch again
    </a>
  ) : (
    <>
      <a class="button primary" href={tablePath(game.id, tokensOf(game))}>
        Resume
      </a>
      <a class="button quiet" href={tablePath(game.id)}>
        Watch
      </a>
      <a class="button quiet" href={invitationPath(game.id, game.master)}>
        Links
      </a>
    </>
  );
}

function Row({ game, onChange }: { game: GameEntry; onChange: () => void }) {
  const task = useTask();
  const [doomed, setDoomed] = useState(false);
  const [exported, setExported] = useState(false);
  const exportGame = async () => {
    await api.exportGame(game.id, tokensOf(game));
    setExported(true);
  };
  const remove = async () => {
    await api.deleteGame(game.id);
    holdTokens(game.id, []);
    onChange();
  };
  return (
    <li class="game-row row wrap">
      <div>
        <h3>{game.title}</h3> <time class="muted">{when(game.updated)}</time>
        <p>{standing(game)}</p>
        <p class="muted">{company(game)}</p>
      </div>
      <div class="game-actions wrap">
        {!game.trouble && <Ways game={game} />}
        {!game.trouble && (
          <button type="button" class="quiet" onClick={() => task.run(exportGame)}>
            Export
          </button>
        )}
        <button type="button" class="quiet danger" onClick={() => setDoomed(true)}>
          Delete
        </button>
      </div>
      {exported && !isOver(game) && (
        <p class="muted" role="status">
          {UNFINISHED_FILE}
        </p>
      )}
      <ProblemNote problem={task.problem} />
      {doomed && (
        <Confirm
          title="Delete this game?"
          action="Delete it"
          refusal="Keep it"
          onConfirm={() => task.run(remove)}
          onClose={() => setDoomed(false)}
        >
          {game.title}, last played {when(game.updated)}, will be gone for everybody. To keep a
          record, export it first.
        </Confirm>
      )}
    </li>
  );
}

export function GameList(props: { title: string; games: GameEntry[]; onChange: () => void }) {
  const { title, games, onChange } = props;
  const [all, setAll] = useState(false);
  if (games.length === 0) return null;
  return (
    <section class="game-list" aria-label={title}>
      <h2>{title}</h2>
      <ul class="card">
        {games.slice(0, all ? undefined : FIRST_FEW).map((game) => (
          <Row key={game.id} game={game} onChange={onChange} />
        ))}
      </ul>
      {games.length > FIRST_FEW && (
        <button type="button" class="link" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show only the latest" : `Show all ${games.length}`}
        </button>
      )}
    </section>
  );
}
