/** Offers that are answered at a tap. A folded group takes one tap more, and says whose it is. */

import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Choice, Seat } from "../../protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { chosenFor, type OfferOf, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";

/** The folded group that is open. It outlasts its prompt, which another seat's order may replace. */
export type Unfolded = Signal<{ seat: Seat; key: string } | null>;

type Group = OfferOf<"buttons">;

/** Parts an option's name from whatever follows a colon or closes it in brackets. */
export function splitLabel(text: string): { label: string; detail?: string } {
  const parts = text.match(/^([^(]+?): (.+)$/s) ?? text.match(/^(.+?) \((.+)\)$/s);
  return { label: parts?.[1] ?? text, detail: parts?.[2] };
}

export function Worded({ text }: { text: string }) {
  const { label, detail } = splitLabel(text);
  return (
    <span class="worded">
      {label} {detail && <small>{detail}</small>}
    </span>
  );
}

/** Whether the draft holds this option, as it does the default or a bot's suggestion. */
function isHeld(draft: Draft, { key }: Group, option: Choice): boolean {
  const acts = draft.acts.value;
  return chosenFor(acts.length > 0 ? acts : draft.ask.value.prompt.default, key) === option.key;
}

/** The default button stands where Confirm does, unless the whole question is which button. */
export function onwardButton(draft: Draft): { key: string; option: Choice } | undefined {
  const { prompt } = draft.ask.value;
  const open = offersOf(prompt, "buttons").filter(({ folded }) => !folded);
  const [usual] = open.flatMap(({ key, options }) => {
    const option = options.find((it) => it.key === chosenFor(prompt.default, key));
    return option && (options.length === 1 || prompt.offers.length > 1) ? { key, option } : [];
  });
  return usual;
}

/** The prompt's groups, less the button that is at the foot of the panel. */
export function groupsAbove(draft: Draft): Group[] {
  const onward = onwardButton(draft)?.option;
  return offersOf(draft.ask.value.prompt, "buttons")
    .map((group) => ({ ...group, options: group.options.filter((it) => it !== onward) }))
    .filter(({ options }) => options.length > 0);
}

/** The seat with whose name some words open, as they do when one player may speak for another. */
function namedSeat({ game }: Table, text: string): Seat | undefined {
  const seats = [...game.info.about.seats.keys()];
  return seats.find((seat) => text.startsWith(`${game.seatName(seat)} `));
}

/** A button that names a seat is in that seat's colour. */
function dress(table: Table, text: string, classes: string) {
  const seat = namedSeat(table, text);
  if (seat === undefined) return { class: classes };
  return { class: `${classes} liveried`, style: { "--seat": table.livery(seat).colour } };
}

type OptionsProps = { table: Table; draft: Draft; group: Group; onPress?: () => void };

function Options({ table, draft, group, onPress }: OptionsProps) {
  const press = (option: Choice) => {
    void draft.press(group.key, option.key);
    onPress?.();
  };
  return group.options.map((option) => (
    <button
      key={option.key}
      type="button"
      {...dress(table, option.text, isHeld(draft, group, option) ? "primary" : "")}
      disabled={draft.busy.value}
      onClick={() => press(option)}
    >
      <Worded text={option.text} />
    </button>
  ));
}

/** A seat's groups, less those about a named seat that the draft on show has too. */
export function groupsBeside(table: Table, draft: Draft, shown: Draft): Group[] {
  const repeats = (group: Group) =>
    namedSeat(table, group.text) !== undefined &&
    offersOf(shown.ask.value.prompt, "buttons").some(({ text }) => text === group.text);
  return offersOf(draft.ask.value.prompt, "buttons").filter((group) => !repeats(group));
}

type Props = { table: Table; draft: Draft; groups: Group[]; unfolded: Unfolded };

function Fold({ table, draft, group, unfolded }: Omit<Props, "groups"> & { group: Group }) {
  const unfold = () => {
    unfolded.value = { seat: draft.seat, key: group.key };
  };
  return (
    <button
      type="button"
      {...dress(table, group.text, "fold")}
      aria-haspopup="dialog"
      onClick={unfold}
    >
      <Worded text={group.text} />
    </button>
  );
}

export function ButtonGroups({ groups, ...props }: Props) {
  const { draft } = props;
  if (groups.length === 0) return null;
  return (
    <div class="button-groups">
      {groups.map((group) =>
        group.folded ? (
          <Fold key={group.key} group={group} {...props} />
        ) : (
          <fieldset
            key={`${draft.ask.value.id} ${group.key}`}
            class="options fresh"
            aria-label={group.text}
          >
            <Options table={props.table} draft={draft} group={group} />
          </fieldset>
        ),
      )}
    </div>
  );
}

export function UnfoldedGroup({ table, unfolded }: { table: Table; unfolded: Unfolded }) {
  const { seat, key } = unfolded.value ?? {};
  const draft = table.command.drafts.value.find((draft) => draft.seat === seat);
  const group = draft && offersOf(draft.ask.value.prompt, "buttons").find((it) => it.key === key);
  const close = () => {
    unfolded.value = null;
  };
  useEffect(() => {
    if (!group) close();
  }, [group]);
  if (!draft || !group) return null;
  const named = namedSeat(table, group.text);
  const title =
    named === undefined ? `${table.game.seatName(draft.seat)}: ${group.text}` : group.text;
  return (
    <div style={{ "--seat": table.livery(named ?? draft.seat).colour }}>
      <Dialog title={title} class="unfolded" onClose={close}>
        <div class="options fresh">
          <Options table={table} draft={draft} group={group} onPress={close} />
        </div>
      </Dialog>
    </div>
  );
}
