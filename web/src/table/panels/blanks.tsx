/** The blanks of the action in hand. All can be filled from here, so that an order needs no pointer. */

import type { Blank, Filling, Piece, Point } from "../../protocol.ts";
import { Select } from "../../ui/select.tsx";
import { capital } from "../../ui/words.ts";
import { contains, distance } from "../geometry.ts";
import { doersOf, type Step } from "../state/acting.ts";
import { piecesIn } from "../state/actions.ts";
import type { Table } from "../state/table.ts";
import { lengthWords } from "../words.ts";
import { Badge } from "./badge.tsx";
import { NumberInput } from "./offers.tsx";
import { singly } from "./roster.tsx";

/** With more options than this, they are a menu. */
const MOST_CHIPS = 12;

type Props<K extends Blank["blank"] = Blank["blank"]> = {
  table: Table;
  step: Step;
  nth: number;
  blank: Extract<Blank, { blank: K }>;
};

function doerOf({ command }: Table, step: Step): Piece | undefined {
  return command.find(doersOf(step))[0];
}

function PiecesField({ table, step, nth, blank }: Props<"piece" | "pieces">) {
  const { acting } = table.command;
  const chosen = piecesIn([step.fillings[nth]]);
  const press = (piece: number) =>
    blank.blank === "piece" ? acting.fill(step, nth, { piece }) : acting.toggle(step, nth, piece);
  return (
    <fieldset class="chips blank" aria-label={capital(blank.name)}>
      <span aria-hidden="true">{capital(blank.name)}</span>
      {singly(table.command.find(blank.pieces)).flatMap(({ name, pieces }) =>
        pieces.map(({ id, seat, is_neutral }) => (
          <button
            key={id}
            type="button"
            aria-pressed={chosen.includes(id)}
            onClick={() => press(id)}
          >
            {blank.blank === "piece" && !is_neutral && <Badge livery={table.livery(seat)} />} {name}
          </button>
        )),
      )}
    </fieldset>
  );
}

/** Every named thing on the table, nearest first. */
export function PointField({ table, step, nth, blank }: Props<"point">) {
  const { command, game } = table;
  const doer = doerOf(table, step);
  const from = doer && !command.inTray(doer) ? doer.at.point : undefined;
  const others = table.moment.value.scene.pieces.filter(({ id }) => id !== doer?.id);
  const named = [
    ...game.info.backdrop.labels,
    ...others.map(({ name, at, seat, is_neutral }) => ({
      text: is_neutral ? name : `${name} (${game.seatName(seat)})`,
      at: at.point,
    })),
  ];
  const gap = (at: Point) => distance(from ?? blank.usual, at);
  const places = named
    .filter(({ at }) => from || !blank.ground || contains(blank.ground, at))
    .sort((a, b) => gap(a.at) - gap(b.at))
    .map(({ text, at }) => ({ text: from ? `Toward ${text}, ${lengthWords(gap(at))}` : text, at }));
  const all = [...places, { text: "Any place that is allowed", at: blank.usual }];
  const go = (chosen: string) => {
    const point = all[Number(chosen)]?.at;
    if (chosen && point) command.acting.fill(step, nth, { point });
  };
  return (
    <Select
      key={JSON.stringify([step.action.key, step.fillings[nth]])}
      aria-label={`${step.action.text}: ${blank.name}`}
      options={[["", "Tap a place, or…"], ...all.map(({ text }, at) => [`${at}`, text] as const)]}
      onChange={go}
    />
  );
}

function ChoiceField({ table, step, nth, blank: { name, options } }: Props<"choice">) {
  const filling = step.fillings[nth];
  const chosen = filling && "choice" in filling ? filling.choice : "";
  const choose = (choice: string) =>
    table.command.acting.fill(step, nth, choice ? { choice } : undefined);
  if (options.length > MOST_CHIPS) {
    const menu = options.map(({ key, text }) => [key, text] as const);
    return (
      <label class="field">
        {capital(name)}
        <Select options={[["", "Choose…"], ...menu]} value={chosen} onChange={choose} />
      </label>
    );
  }
  return (
    <fieldset class="chips blank" aria-label={capital(name)}>
      <span aria-hidden="true">{capital(name)}</span>
      {options.map(({ key, text }) => (
        <button key={key} type="button" aria-pressed={key === chosen} onClick={() => choose(key)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function BlankField({ blank, ...props }: Props) {
  const { table, step, nth } = props;
  const fill = (filling: Filling | undefined) => table.command.acting.fill(step, nth, filling);
  const filling = step.fillings[nth];
  switch (blank.blank) {
    case "piece":
    case "pieces":
      return <PiecesField blank={blank} {...props} />;
    case "point":
      return <PointField blank={blank} {...props} />;
    case "choice":
      return <ChoiceField blank={blank} {...props} />;
    case "number":
      return (
        <NumberInput
          text={capital(blank.name)}
          min={blank.min}
          max={blank.max}
          value={filling && "number" in filling ? filling.number : undefined}
          onChange={(number) => fill(number === undefined ? undefined : { number })}
        />
      );
    case "facing":
      return null;
  }
}
