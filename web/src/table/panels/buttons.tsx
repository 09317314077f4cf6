/** Offers that are answered at a tap. A folded group takes one tap more, and says whose it is. */

import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Choice, Seat } from "../../protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { answerTo, type OfferOf, offersOf } from "../state/acts.ts";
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
  const answer = answerTo(acts.length > 0 ? acts : draft.ask.value.prompt.default, key);
  return answer?.act === "choose" && answer.option === option.key;
}

/** The lone button that is the prompt's default, such as "Pass". It stands where Confirm does. */
export function onwardButton(draft: Draft): Group | undefined {
  const { prompt } = draft.ask.value;
  return offersOf(prompt, "buttons").find(
    ({ key, options, folded }) => !folded && options.length === 1 && answerTo(prompt.default, key),
  );
}

type OptionsProps = { draft: Draft; group: Group; primary?: boolean; onPress?: () => void };

export function Options({ draft, group, primary, onPress }: OptionsProps) {
  const press = (option: Choice) => {
    void draft.press(group.key, option.key);
    onPress?.();
  };
  return (
    <>
      {group.options.map((option) => (
        <button
          key={option.key}
          type="button"
          class={primary || isHeld(draft, group, option) ? "primary" : undefined}
          disabled={draft.busy.value}
          onClick={() => press(option)}
        >
          <Worded text={option.text} />
        </button>
      ))}
    </>
  );
}

/** The seat that a group's words name, when one player may speak for another. */
function namedSeat({ game }: Table, { text }: Group): Seat | undefined {
  const named = [...game.info.about.seats.keys()].filter((it) => text.includes(game.seatName(it)));
  return named.length === 1 ? named[0] : undefined;
}

/** A seat's groups, less those about a named seat that the draft on show has too. */
export function groupsBeside(table: Table, draft: Draft, shown: Draft): Group[] {
  const repeats = (group: Group) =>
    namedSeat(table, group) !== undefined &&
    offersOf(shown.ask.value.prompt, "buttons").some(({ text }) => text === group.text);
  return offersOf(draft.ask.value.prompt, "buttons").filter((group) => !repeats(group));
}

type Props = { table: Table; draft: Draft; groups: Group[]; unfolded: Unfolded };

function Fold({ table, draft, group, unfolded }: Omit<Props, "groups"> & { group: Group }) {
  const named = namedSeat(table, group);
  const unfold = () => {
    unfolded.value = { seat: draft.seat, key: group.key };
  };
  return (
    <button
      type="button"
      class={named === undefined ? undefined : "liveried"}
      style={{ "--seat": table.livery(named ?? draft.seat).colour }}
      aria-haspopup="dialog"
      onClick={unfold}
    >
      <Worded text={group.text} />
    </button>
  );
}

export function ButtonGroups({ groups, ...props }: Props) {
  const { draft } = props;
  const [open, folded] = [groups.filter((it) => !it.folded), groups.filter((it) => it.folded)];
  return (
    <>
      {open.map((group) => (
        <fieldset
          key={`${draft.ask.value.id} ${group.key}`}
          class="options fresh"
          aria-label={group.text}
        >
          {open.length > 1 && group.options.length > 1 && <legend>{group.text}</legend>}
          <Options draft={draft} group={group} />
        </fieldset>
      ))}
      {folded.length > 0 && (
        <div class="options folds">
          {folded.map((group) => (
            <Fold key={group.key} group={group} {...props} />
          ))}
        </div>
      )}
    </>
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
  const named = namedSeat(table, group);
  const title =
    named === undefined ? `${table.game.seatName(draft.seat)}: ${group.text}` : group.text;
  return (
    <div style={{ "--seat": table.livery(named ?? draft.seat).colour }}>
      <Dialog title={title} class="unfolded" onClose={close}>
        <div class="options fresh">
          <Options draft={draft} group={group} onPress={close} />
        </div>
      </Dialog>
    </div>
  );
}
