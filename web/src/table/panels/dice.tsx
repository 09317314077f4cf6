import type { Seat } from "../../protocol.ts";
import type { Table } from "../state/table.ts";

const MOST_DICE = 48;

type Props = {
  table: Pick<Table, "livery">;
  thrown: { faces: number[]; seat: Seat | null; real?: boolean };
};

/** A throw in its seat's colour. It is drawn with pips only if all of it could be of six-sided dice. */
function Faces({ thrown: { faces, seat, real }, table }: Props) {
  if (faces.length === 0) return null;
  const pipped = faces.every((face) => face >= 1 && face <= 6);
  return (
    <span
      class={real ? "dice real" : "dice"}
      role="img"
      aria-label={`Dice: ${faces.join(", ")}`}
      style={{ "--seat": seat === null ? "var(--wood)" : table.livery(seat).colour }}
    >
      {faces.slice(0, MOST_DICE).map((face, nth) => (
        <i key={nth} class={pipped ? `pips-${face}` : undefined}>
          {pipped ? "" : face}
        </i>
      ))}
      {faces.length > MOST_DICE && ` and ${faces.length - MOST_DICE} more`}
    </span>
  );
}

/** Real dice are white, and say so. They have no faces if only their result was entered. */
export function Dice(props: Props) {
  return (
    <>
      <Faces {...props} />
      {props.thrown.real && <small class="real-mark">real dice</small>}
    </>
  );
}
