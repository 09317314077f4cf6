/** The game master's way back to an earlier point of the game. */

import { useState } from "preact/hooks";
import type { RewindPoint } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import { Confirm } from "../../ui/confirm.tsx";
import { Select } from "../../ui/select.tsx";
import { grouped } from "../groups.ts";
import type { Game } from "../state/game.ts";
import { stageName, turnName } from "../words.ts";

/** A line of the log is cut to this many letters in the list. */
const LONGEST_LINE = 48;

/** Such as "Turn 3: Texian fire (2 of 4), after: Travis's men fire on…". */
function nameOf(point: RewindPoint, among: RewindPoint[]): string {
  const stage = stageName(point.stage);
  const alike = among.filter((other) => stageName(other.stage) === stage);
  const nth = alike.length > 1 ? ` (${alike.indexOf(point) + 1} of ${alike.length})` : "";
  const letters = [...point.after];
  const line = letters.slice(0, LONGEST_LINE).join("") + (letters[LONGEST_LINE] ? "…" : "");
  return `${point.abandoned ? "Abandoned · " : ""}${stage}${nth}${line && `, after: ${line}`}`;
}

function byTurn(points: RewindPoint[]) {
  const heading = ({ abandoned, stage }: RewindPoint) =>
    abandoned ? "Play that was abandoned" : turnName(stage.turn);
  return [...grouped([...points].reverse(), heading)].map(([label, members]) => ({
    label,
    options: members.map((it) => [it.frame, nameOf(it, [...members].reverse())] as const),
  }));
}

async function pointsOf(game: Game): Promise<RewindPoint[]> {
  const answer = await game.line.ask({ type: "rewind_points" });
  return answer.type === "rewind_points" ? answer.points : [];
}

export function Rewind({ game }: { game: Game }) {
  const [[chosen, choose], [asking, setAsking]] = [useState(-1), useState(false)];
  const { value, busy } = useAnswer(game.changes.value, () => pointsOf(game));
  const points = value ?? [];
  const played = points.filter(({ abandoned, now }) => !abandoned && !now);
  const abandoned = points.filter(({ abandoned }) => abandoned);
  const offered = [...abandoned, ...played];
  // Left to itself it only ever goes back. Abandoned play has to be chosen.
  const point = offered.find(({ frame }) => frame === chosen) ?? played.at(-1);
  if (offered.length === 0) return <p class="muted">There is nothing to go back to yet.</p>;
  const rewind = async () => {
    if (point && (await game.request({ type: "rewind", frame: point.frame }))) choose(-1);
  };
  const { outcome, paused } = game.status.value;
  const press = () => (outcome ? setAsking(true) : rewind());
  const start = point ? [] : [[-1, "The game is at its start"] as const];
  return (
    <div class="button-row">
      <Select
        aria-label="Rewind to"
        options={[...start, ...byTurn(played), ...byTurn(abandoned)]}
        value={point?.frame ?? -1}
        onChange={choose}
      />
      <button type="button" class="danger" disabled={!point || (busy && paused)} onClick={press}>
        Rewind
      </button>
      {asking && point && (
        <Confirm
          title="Rewind a finished game?"
          action="Rewind it"
          refusal="Keep the result"
          onConfirm={rewind}
          onClose={() => setAsking(false)}
        >
          It will go on from {stageName(point.stage)}, with new dice, and its result will be gone.
        </Confirm>
      )}
    </div>
  );
}
