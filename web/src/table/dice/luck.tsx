/** How lucky each side has been, against the exact odds. */

import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { SideLuck, Streak } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Heads } from "../../ui/heads.tsx";
import { capital, counted, spaced } from "../../ui/words.ts";
import type { Table } from "../state/table.ts";
import { ownName } from "../words.ts";

/** How long the log must stand still before the server is asked again, in milliseconds. */
const PAUSE = 300;

const VERDICTS: [number, string][] = [
  [95, "very lucky"],
  [75, "lucky"],
  [26, "even"],
  [6, "unlucky"],
];

function verdict({ luckier_than }: Streak): string {
  return VERDICTS.find(([least]) => luckier_than >= least)?.[1] ?? "very unlucky";
}

/** A bar that runs from the middle: to the right for good luck. */
function Gauge({ streak: { luckier_than } }: { streak: Streak }) {
  const style = {
    left: `${Math.min(luckier_than, 50)}%`,
    width: `${Math.abs(luckier_than - 50)}%`,
  };
  return (
    <span class="luck-gauge" role="img" aria-label={`Luckier than ${luckier_than} in 100`}>
      <i class={luckier_than < 50 ? "bad" : undefined} style={style} />
    </span>
  );
}

function Side({ name, luck: { all, rolls } }: { name: string; luck: SideLuck }) {
  if (all.throws === 0) return null;
  return (
    <section aria-label={name}>
      <h3>
        {name}: {verdict(all)}
      </h3>
      <p>
        Luckier than about {counted(all.luckier_than, "player")} in 100, over{" "}
        {counted(all.throws, "throw")}
        {all.real > 0 && ` (${all.real} with real dice)`}.
      </p>
      <table>
        <Heads of={["Roll", "Throws", "Got", "Expected", "Luck"]} />
        <tbody>
          {rolls.map(({ roll, streak, counts, got, expected }) => (
            <tr key={roll + counts}>
              <th scope="row">
                {capital(ownName(spaced(roll)))} <small>{spaced(counts)}</small>
              </th>
              <td>{streak.throws}</td>
              <td>{got}</td>
              <td>{expected.toFixed(1)}</td>
              <td>
                <Gauge streak={streak} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Luck({ table: { game, playback } }: { table: Table }) {
  const [open, setOpen] = useState(false);
  const ask = async () => {
    const answer = await game.line.ask({ type: "luck" });
    return answer.type === "luck" ? answer.sides : [];
  };
  const { log } = game.now.value;
  const sides = useAnswer([log.length, log.at(-1)?.text], ask, PAUSE).value ?? [];
  const name = (side: number) => game.info.about.sides[side]?.name ?? "";
  if (playback.value || sides.every(({ all }) => all.throws === 0)) return null;
  return (
    <>
      <button type="button" class="luck-line" onClick={() => setOpen(true)}>
        Luck
        <span>
          {sides.map(({ all }, side) => (
            <Fragment key={side}>
              <small>{name(side)}</small> <Gauge streak={all} />
            </Fragment>
          ))}
        </span>
      </button>
      {open && (
        <Dialog title="Luck so far" class="luck" onClose={() => setOpen(false)}>
          {sides.map((luck, side) => (
            <Side key={side} name={name(side)} luck={luck} />
          ))}
          <p class="muted">Each throw is ranked among all that its roll could have given.</p>
        </Dialog>
      )}
    </>
  );
}
