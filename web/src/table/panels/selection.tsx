/** The selected pieces, and what can be done with them in the panel. */

import type { ComponentChildren, Ref } from "preact";
import type { Place, Point, Polygon, Target } from "../../protocol.ts";
import { Select } from "../../ui/select.tsx";
import { counted } from "../../ui/words.ts";
import {
  bearing,
  contains,
  distance,
  distanceToSegment,
  edges,
  least,
  middle,
  turned,
} from "../geometry.ts";
import { levelsAt, placeAt, placeBeyond, placeName } from "../ground.ts";
import { grouped, isFigure, isFormed, isHandled, pointsOf } from "../groups.ts";
import { goalOf, isJourney, type OfferOf, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { lengthWords, whoThey } from "../words.ts";
import { loneOption, targetName } from "./assignments.tsx";
import { Worded } from "./buttons.tsx";
import { IconButton } from "./icon.tsx";
import { Notes } from "./notes.tsx";
import { Segments } from "./offers.tsx";
import { Position } from "./position.tsx";
import { unordered } from "./roster.tsx";

type Props = { table: Table; draft: Draft };

const LEVEL_NAMES = { top: "On the roof", indoors: "Inside", ground: "On the ground" };
const TURN_BY = 15;

type Destination = { group: string; name: string; go: () => void };

/** Its edge included. */
function isWithin(zone: Polygon, point: Point): boolean {
  return contains(zone, point) || edges(zone).some(([a, b]) => distanceToSegment(point, a, b) < 1);
}

/** Every named thing on the table, nearest first, so that an order needs no pointer. */
function destinations({ table, draft }: Props): Destination[] {
  const { command, game } = table;
  const { backdrop } = game.info;
  const { prompt } = draft.ask.value;
  const { features } = table.moment.value.scene;
  const from = middle(pointsOf(command.selected.value));
  const place = (group: string, name: string, to: Place) => {
    const gap = distance(from, to.point);
    return { group, name: `${name}, ${lengthWords(gap)}`, gap, to, go: () => command.send(to) };
  };
  const zones =
    offersOf(prompt, "move").length > 0 ? [] : offersOf(prompt, "place").map(({ zone }) => zone);
  // Pieces that are set down do not pass through, so they go to a way's inner end.
  const passing = zones.length > 0 ? [] : command.selected.value;
  const places = [
    ...features
      .filter(({ look }) => look !== "casualty")
      .map((feature) => {
        const group = distance(feature.from, feature.to) === 0 ? "Flags" : "Ways through";
        return place(group, feature.name, placeBeyond(backdrop, feature, passing));
      }),
    ...backdrop.labels.map(({ text, at, leads_to }) =>
      place("Places", text, leads_to ?? placeAt(backdrop, at, true)),
    ),
  ].filter(({ to }) => zones.length === 0 || zones.some((zone) => isWithin(zone, to.point)));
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
  const targets = command.targets.value.map(aimAt);
  const all = offersOf(prompt, "move", "place").length > 0 ? [...targets, ...places] : targets;
  all.sort((a, b) => a.group.localeCompare(b.group) || a.gap - b.gap);
  return [...grouped(all, ({ name }) => name).values()].flatMap((alike) => alike.slice(0, 1));
}

function SendTo(props: Props) {
  const all = destinations(props);
  const [piece, another] = props.table.command.selected.value;
  const goes = offersOf(props.draft.ask.value.prompt, "move", "place").length > 0;
  if (all.length === 0) {
    if (goes && piece && !another && !isFormed(piece)) return <Position {...props} piece={piece} />;
    return <span class="muted">{goes ? "Drag, or tap a place." : "No target."}</span>;
  }
  const aims = all.every(({ group }) => group === "Targets");
  const groups = [...grouped(all, ({ group }) => group)].map(([label, members]) => ({
    label,
    options: members.map(({ name }) => [name, name] as const),
  }));
  return (
    <Select
      aria-label={aims ? "Aim at" : "Send to"}
      options={[["", goes ? "Tap a place, or…" : "Tap a target, or…"], ...groups]}
      onChange={(chosen) => all.find(({ name }) => name === chosen)?.go()}
    />
  );
}

export function Facing({ table }: { table: Table }) {
  const { command } = table;
  const point = () => {
    const take = (to: Place) => command.face((from) => bearing(from.point, to.point));
    table.tool.value = { kind: "pointer", hint: "Tap the place to face.", take };
  };
  const turn = (by: number) => () => command.face((_, facing) => turned(facing, by));
  return (
    <>
      <IconButton icon="left" label="Turn left" onClick={turn(-TURN_BY)} />
      <IconButton icon="right" label="Turn right" onClick={turn(TURN_BY)} />
      <button type="button" onClick={point}>
        Face a place
      </button>
    </>
  );
}

export function WholeLine({ table }: { table: Table }) {
  const { command } = table;
  const selected = command.selected.value;
  const line = selected[0] ? command.lineOf(selected[0]) : [];
  if (line.length <= selected.length) return null;
  const take = () => {
    command.select(line);
    table.attendToSelection();
  };
  return (
    <button type="button" onClick={take}>
      Whole line
    </button>
  );
}

function OtherMeaning({ table }: { table: Table }) {
  const other = table.otherMeaning.value;
  if (!other?.stands()) return null;
  return (
    <button type="button" onClick={other.take}>
      {other.text}
    </button>
  );
}

/** How much of its move the selection would use: of several pieces, the one that has least left. */
export function Spending({ table, draft }: Props) {
  const ids = table.command.selected.value.map(({ id }) => id);
  const ends = draft.verdict.value?.ends.filter(({ piece }) => ids.includes(piece)) ?? [];
  const spent = least(
    ends.flatMap(({ spent }) => spent ?? []),
    ({ distance, allowance }) => allowance - distance,
  );
  if (!spent) return null;
  return (
    <label class="spending row">
      <progress value={spent.distance} max={spent.allowance} />
      {lengthWords(spent.distance)} of {lengthWords(spent.allowance)}
    </label>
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

/** Commands that need no place or target. Those for single figures are rare, and lie under "more". */
export function isDrill({ command }: Table, offer: OfferOf<"pick">): boolean {
  return offer.min === 0 && !command.find(offer.pieces).some(isFigure);
}

function Drills({ table }: { table: Table }) {
  const { command } = table;
  return command.drills.value
    .filter(({ offer }) => isDrill(table, offer))
    .map(({ offer, given }) => (
      <button
        key={offer.key}
        type="button"
        aria-pressed={given}
        onClick={() => command.drill(offer)}
      >
        <Worded text={offer.text} />
      </button>
    ));
}

/** The ways in which the selection may act on a target, such as its spells. */
function Ways({ table, draft }: Props) {
  const { command } = table;
  const ids = command.selected.value.map(({ id }) => id);
  const aim = draft.acts.value
    .filter((act) => act.act === "target")
    .find(({ pieces }) => pieces.some((id) => ids.includes(id)));
  const taken = command.option.value ?? aim?.option;
  if (loneOption(draft) || command.options.value.length === 0) return null;
  return (
    <fieldset class="options ways" aria-label="Ways">
      {command.options.value.map(({ key, text }) => (
        <button
          key={key}
          type="button"
          aria-pressed={key === taken}
          onClick={() => command.takeOption(key === taken ? null : key)}
        >
          <Worded text={text} />
        </button>
      ))}
    </fieldset>
  );
}

function coaching({ table, draft }: Props): string {
  const { prompt } = draft.ask.value;
  const able = table.command.find(draft.able.value);
  const goes = offersOf(prompt, "move", "place").length > 0;
  if (able.some(isFigure)) {
    return `Tap a unit or lasso figures, then tap ${goes ? "where they are to go" : "their target"}.`;
  }
  if (!goes) return "Tap one of your pieces, then its target.";
  if (able.length === table.command.tray.value.length) return "Choose a piece, then tap its place.";

  return "Drag a piece, or tap it and then its place.";
}

export function Selection({ table, draft }: Props) {
  const { command } = table;
  const selected = command.selected.value;
  const goes = offersOf(draft.ask.value.prompt, "move", "place").length > 0;
  const [first] = selected;
  if (!first) {
    const idle = goes ? unordered(table, draft).length : 0;
    return (
      <p class="muted coaching">
        {idle > 0 && <b>{counted(idle, "has", "have")} no orders. </b>}
        {coaching({ table, draft })}
      </p>
    );
  }
  const ids = selected.map(({ id }) => id);
  const ordered = draft.acts.value.some(
    (act) => "pieces" in act && act.pieces.some((id) => ids.includes(id)),
  );
  return (
    <div class="selection stack">
      <SelectionRow table={table}>
        <SendTo key={ids.join()} table={table} draft={draft} />
        {((ordered && selected.some(isFormed)) || !selected.every(isHandled)) && (
          <button type="button" onClick={() => command.hold(ids)}>
            Hold
          </button>
        )}
      </SelectionRow>
      <OtherMeaning table={table} />
      {selected.length === 1 && <Notes piece={first} />}
      <Spending table={table} draft={draft} />
      <Ways table={table} draft={draft} />
      <Storey table={table} draft={draft} />
      <div class="button-row commands">
        {selected.some((piece) => command.turns(piece)) && <Facing table={table} />}

        <Drills table={table} />
      </div>
    </div>
  );
}

type RowProps = { table: Table; row?: Ref<HTMLDivElement>; children: ComponentChildren };

export function SelectionRow({ table: { command }, row, children }: RowProps) {
  const [selected, clear] = [command.selected.value, () => command.select([])];
  return (
    <div ref={row} class="selection-row row">
      <b data-selected={selected.length}>{whoThey(selected)}</b>
      {children}
      <IconButton icon="close" label="Select nobody" class="quiet" onClick={clear} />
    </div>
  );
}
