/** Selecting pieces from the panel, and what can be done with them there. */

import type { Piece, Place, Target } from "../../protocol.ts";
import { bearing, distance, middle, turned } from "../geometry.ts";
import { levelsAt, placeAt, placeBeyond, placeName } from "../ground.ts";
import { grouped, roster } from "../groups.ts";
import { goalOf, isErrand, isJourney, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { counted, inches, whoThey } from "../words.ts";
import { targetName } from "./errands.tsx";
import { IconButton } from "./icon.tsx";
import { Segments } from "./offers.tsx";

type Props = { table: Table; draft: Draft };

const LEVEL_NAMES = { top: "On the roof", indoors: "Inside", ground: "On the ground" };
const TURN_BY = 15;

/** The pieces that have no errand when others do, as reinforcements have not. */
function unordered({ command }: Table, draft: Draft): Piece[] {
  const busy = new Set(draft.acts.value.filter(isErrand).flatMap(({ pieces }) => pieces));
  return busy.size > 0 ? command.find(draft.able.value).filter(({ id }) => !busy.has(id)) : [];
}

/** A button for all that can be commanded, one for each unit, and one for those with no order. */
export function Roster({ table, draft }: Props) {
  const { command } = table;
  const [able, selected] = [command.find(draft.able.value), new Set(command.selected.value)];
  const idle = unordered(table, draft);
  const groups = [{ name: "All", pieces: able }, ...roster(able, table.livery(draft.seat).letter)];
  if (idle.length > 0) groups.splice(1, 0, { name: "No orders", pieces: idle });
  const chosen = (pieces: Piece[]) =>
    pieces.length === selected.size && pieces.every((piece) => selected.has(piece));
  const press = (pieces: Piece[], adds: boolean) => {
    command.select(chosen(pieces) ? [] : [...new Set([...(adds ? selected : []), ...pieces])]);
    if (!pieces.some(({ at }) => table.camera.sees(at.point))) table.lookAt(able);
  };
  return (
    <fieldset class="chips roster" aria-label="Select">
      {groups.map(({ name, pieces }) => (
        <button
          key={name}
          type="button"
          aria-pressed={chosen(pieces)}
          onClick={(event) => press(pieces, event.shiftKey)}
        >
          {name} {pieces.length > 1 && <small>×{pieces.length}</small>}
        </button>
      ))}
    </fieldset>
  );
}

type Destination = { group: string; name: string; go: () => void };

/** Every named thing on the table, nearest first, so that an order needs no pointer. */
function destinations({ table, draft }: Props): Destination[] {
  const { command, game } = table;
  const { backdrop } = game.info;
  const { prompt } = draft.ask.value;
  const { features } = table.moment.value.scene;
  const from = middle(command.selected.value.map(({ at }) => at.point));
  const place = (group: string, name: string, to: Place) => {
    const gap = distance(from, to.point);
    return { group, name: `${name}, ${inches(gap)}`, gap, go: () => command.send(to) };
  };
  const places = [
    ...features
      .filter(({ look }) => look !== "casualty")
      .map((feature) => {
        const group = distance(feature.from, feature.to) === 0 ? "Flags" : "Ways through";
        return place(group, feature.name, placeBeyond(backdrop, feature, command.selected.value));
      }),
    ...backdrop.labels.map(({ text, at }) => place("Places", text, placeAt(backdrop, at, true))),
  ];
  const aimAt = (target: Target) => {
    const piece = "piece" in target ? command.pieces.value.get(target.piece) : undefined;
    const gap = piece ? distance(from, piece.at.point) : 0;
    const where = piece ? `, ${placeName(backdrop, [], piece.at)}` : "";
    return {
      group: "Targets",
      name: targetName(table, target) + where,
      gap,
      go: () => command.aim(target),
    };
  };
  const targets = offersOf(prompt, "target").flatMap(({ targets }) => targets.map(aimAt));
  const all = offersOf(prompt, "move", "place").length > 0 ? [...targets, ...places] : targets;
  all.sort((a, b) => a.group.localeCompare(b.group) || a.gap - b.gap);
  return [...grouped(all, ({ name }) => name).values()].flatMap((alike) => alike.slice(0, 1));
}

function SendTo(props: Props) {
  const all = destinations(props);
  const aims = all.every(({ group }) => group === "Targets");
  return (
    <select
      aria-label={aims ? "Aim at" : "Send to"}
      onChange={({ currentTarget }) => all.find(({ name }) => name === currentTarget.value)?.go()}
    >
      <option value="">{aims ? "Tap a target, or…" : "Tap a place, or…"}</option>
      {[...grouped(all, ({ group }) => group)].map(([group, members]) => (
        <optgroup key={group} label={group}>
          {members.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function Facing({ table }: { table: Table }) {
  const { command } = table;
  const point = () => {
    const take = (to: Place) => command.face((from) => bearing(from.point, to.point));
    table.tool.value = { kind: "pointer", hint: "Tap the place to face.", take };
  };
  const turn = (by: number) => () => command.face((_, facing) => turned(facing, by));
  return (
    <div class="button-row">
      <IconButton icon="left" label="Turn left" onClick={turn(-TURN_BY)} />
      <IconButton icon="right" label="Turn right" onClick={turn(TURN_BY)} />
      <button type="button" onClick={point}>
        Face a place
      </button>
    </div>
  );
}

/** Where a roof and a room are one above the other, which of them the selection is bound for. */
function Storey({ table, draft }: Props) {
  const { command, game } = table;
  const ids = command.selected.value.map(({ id }) => id);
  const bound = draft.acts.value
    .filter(isJourney)
    .find(({ pieces }) => ids.every((id) => pieces.includes(id)));
  const goal = bound && goalOf(bound);
  const levels = goal ? levelsAt(game.info.backdrop, goal.point) : [];
  if (!goal || levels.length < 2) return null;
  const options = levels.map((key) => ({ key, text: LEVEL_NAMES[key] }));
  const choose = (key: string) =>
    command.send({ ...goal, level: levels.find((level) => level === key) ?? goal.level });
  return <Segments label="Level" options={options} chosen={goal.level} onChoose={choose} />;
}

export function Selection({ table, draft }: Props) {
  const { command } = table;
  const selected = command.selected.value;
  const goes = offersOf(draft.ask.value.prompt, "move", "place").length > 0;
  if (selected.length === 0) {
    const idle = goes ? unordered(table, draft).length : 0;
    return (
      <p class="muted coaching">
        {idle > 0 && <b>{counted(idle, "has", "have")} no orders. </b>}
        Tap a unit or lasso figures, then tap {goes ? "where they are to go" : "their target"}.
      </p>
    );
  }
  const ids = selected.map(({ id }) => id);
  return (
    <div class="selection">
      <div class="selection-row">
        <b data-selected={ids.length}>{whoThey(selected)}</b>
        <SendTo key={ids.join()} table={table} draft={draft} />
        <button type="button" onClick={() => command.hold(ids)}>
          Hold
        </button>
        <IconButton
          icon="close"
          label="Select nobody"
          class="quiet"
          onClick={() => command.select([])}
        />
      </div>
      <Storey table={table} draft={draft} />
      {goes && selected.some(({ facing }) => facing !== null) && <Facing table={table} />}
    </div>
  );
}
