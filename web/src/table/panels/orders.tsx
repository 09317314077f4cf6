/** The panel in which a player answers his seats' prompts. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Seat } from "../../protocol.ts";
import { listed } from "../../ui/words.ts";
import { grouped, isFigure } from "../groups.ts";
import { answerTo, mainPick, type OfferOf, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { Actions, OrderList } from "./actions.tsx";
import { Assignments, loneOption, SpecialWays } from "./assignments.tsx";
import { Badge } from "./badge.tsx";
import {
  ButtonGroups,
  groupsAbove,
  groupsBeside,
  type Unfolded,
  UnfoldedGroup,
} from "./buttons.tsx";
import { Advice, Foot } from "./foot.tsx";
import { Forms } from "./forms.tsx";
import { Icon } from "./icon.tsx";
import { askedAlike, hasCards, isComposed, wantsThought } from "./layout.ts";
import { More, Routine } from "./more.tsx";
import { News } from "./news.tsx";
import { OfferField } from "./offers.tsx";
import { Roster } from "./roster.tsx";
import { Stock } from "./score.tsx";
import { Selection } from "./selection.tsx";
import { Pens, Tray } from "./supplies.tsx";
import { Clock } from "./track.tsx";

type Props = { table: Table; draft: Draft };
type AskedProps = Props & { unfolded: Unfolded };

/** One button for each seat that is asked, when there are several. */
function SeatChooser({ table, draft }: Props) {
  const { command, game } = table;
  // The buttons of a seat that is not waited for are on show already.
  const drafts = command.drafts.value.filter(
    (it) => !it.optional || isComposed(it.ask.value.prompt),
  );
  if (drafts.length <= askedAlike(table, draft).length) return null;
  return (
    <fieldset class="chips" aria-label="Your seats">
      {drafts.map(({ seat, barred }) => (
        <button
          key={seat}
          type="button"
          class={barred.value ? "danger" : undefined}
          aria-pressed={seat === draft.seat}
          onClick={() => command.choose(seat)}
        >
          <Badge livery={table.livery(seat)} /> {game.seatName(seat)}
        </button>
      ))}
    </fieldset>
  );
}

/** What the order would do. What concerns a selected unit or gun comes first. */
function Verdict({ table, draft }: Props) {
  const isOneAction = draft.actions.value?.many === false;
  const units = table.command.selected.value.filter((piece) => !isFigure(piece) && !isOneAction);
  const concerns = (remark: string) => Number(units.some(({ name }) => remark.includes(name)));
  const remarks = [...(draft.verdict.value?.remarks ?? [])].sort(
    (a, b) => concerns(b) - concerns(a),
  );
  return (
    <div class="verdict" aria-live="polite">
      {remarks.length > 0 && (
        <ul aria-label="Odds">
          {[...grouped(remarks, String)].map(([remark, { length }]) => (
            <li key={remark}>
              {remark} {length > 1 && <b>×{length}</b>}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** The buttons of this browser's other seats, that are not waited for but may speak. */
function Asides({ table, draft, unfolded }: AskedProps) {
  const others = table.command.drafts.value.filter((it) => it.optional && it !== draft);
  return others.map((other) => {
    const [name, groups] = [table.game.seatName(other.seat), groupsBeside(table, other, draft)];
    return (
      groups.length > 0 && (
        <section key={other.seat} class="aside" aria-label={`${name}, meanwhile`}>
          <h3>
            <Badge livery={table.livery(other.seat)} /> {name}, meanwhile
          </h3>
          <ButtonGroups table={table} draft={other} groups={groups} unfolded={unfolded} />
        </section>
      )
    );
  });
}

function Heading({ table, draft }: Props) {
  const { game } = table;
  const seats = askedAlike(table, draft).map(({ seat }) => seat);
  const named = hasCards(table) && game.you.value.seats.length > 1 && seats.length === 1;
  return (
    <h2 class="row" aria-live="polite">
      {seats.map((seat) => (
        <Badge key={seat} livery={table.livery(seat)} />
      ))}
      <span>
        <span class={named ? "whose" : "unseen"}>
          {listed(seats.map((seat) => game.seatName(seat)))}:{" "}
        </span>
        {draft.ask.value.prompt.text}
      </span>
      <Clock game={game} seat={draft.seat} />
    </h2>
  );
}

function Asked({ table, draft, unfolded }: AskedProps) {
  const { prompt, id, era } = draft.ask.value;
  const needed = offersOf(prompt, "choose", "number", "pick").filter(
    (offer) => answerTo(prompt.default, offer.key) || offer === mainPick(prompt),
  );
  const field = (offer: OfferOf<"choose" | "number" | "pick" | "text">) => (
    <OfferField key={offer.key} table={table} draft={draft} offer={offer} />
  );
  const checked = draft.verdict.value?.acts === draft.acts.value && !draft.busy.value;
  return (
    <>
      <div
        class="orders-body stack"
        data-prompt={`${draft.seat} ${era} ${id}`}
        aria-busy={!checked}
        style={{ "--seat": table.livery(draft.seat).colour }}
      >
        <SeatChooser table={table} draft={draft} />
        <Heading table={table} draft={draft} />
        <Stock table={table} seat={draft.seat} />
        <Pens table={table} draft={draft} />
        <Tray table={table} draft={draft} />
        {needed.map(field)}
        {loneOption(draft) && <SpecialWays table={table} draft={draft} />}
        <Roster table={table} draft={draft} />
        {draft.actions.value ? (
          <Actions table={table} draft={draft} />
        ) : (
          draft.able.value.size > 0 && <Selection table={table} draft={draft} />
        )}
        {isComposed(prompt) && <Verdict table={table} draft={draft} />}
        {offersOf(prompt, "text").map(field)}
        <ButtonGroups table={table} draft={draft} groups={groupsAbove(draft)} unfolded={unfolded} />
        <Forms table={table} draft={draft} />
        <Asides table={table} draft={draft} unfolded={unfolded} />
        {draft.actions.value ? (
          <OrderList table={table} draft={draft} />
        ) : (
          <Assignments table={table} draft={draft} />
        )}
        <TakeBack table={table} />
        {wantsThought(prompt) && <More table={table} draft={draft} />}
      </div>
      <p class="barred" aria-live="polite">
        {draft.barred.value}
      </p>
      <Advice table={table} draft={draft} />
      <Foot table={table} draft={draft} />
    </>
  );
}

function TakeBack({ table: { game, command } }: { table: Table }) {
  const { seats } = game.you.value;
  const given: Seat[] = seats.filter(({ undo }) => undo).map(({ seat }) => seat);
  if (given.length === 0) return null;
  return (
    <div class="button-row">
      {given.map((seat) => (
        <button key={seat} type="button" class="take-back" onClick={() => command.takeBack(seat)}>
          <Icon icon="left" />
          Take back {seats.length > 1 ? `the order of ${game.seatName(seat)}` : "my order"}
        </button>
      ))}
    </div>
  );
}

/** Between prompts: the latest news, since on a phone the log is out of sight. */
function Waiting({ table }: { table: Table }) {
  const { game } = table;
  const over = game.status.value.outcome !== null;
  const throwing = game.status.value.seats.some(({ call }) => call);
  const lull = throwing ? "The game waits for dice." : "Nothing to decide just now.";
  return (
    <div class="orders-body stack">
      <h2 class="muted row">{over ? "The game is over." : lull}</h2>
      {game.you.value.seats.length === 1 && (
        <Stock table={table} seat={game.you.value.seats[0]?.seat} />
      )}
      <TakeBack table={table} />
      <News table={table} lines={4} />
      {!over && !hasCards(table) && <Routine game={game} />}
    </div>
  );
}

export function Orders({ table }: { table: Table }) {
  const draft = table.command.draft.value;
  const unfolded: Unfolded = useSignal(null);
  const [panel, focused] = [useRef<HTMLElement>(null), useRef(false)];
  // Buttons come and go with the prompts. The focus waits here, and goes on to the next Confirm.
  focused.current = panel.current?.contains(document.activeElement) ?? false;
  useLayoutEffect(() => {
    const adrift = [document.body, panel.current].some((it) => it === document.activeElement);
    if (!focused.current || !adrift) return;
    const confirm = panel.current?.querySelector<HTMLElement>(
      ".order-buttons > :last-child:enabled",
    );
    (confirm ?? panel.current)?.focus();
  });
  return (
    <section
      ref={panel}
      class={`table-orders column ${draft ? "asked" : ""}`}
      aria-label="Orders"
      tabIndex={-1}
    >
      {draft ? (
        <Asked table={table} draft={draft} unfolded={unfolded} />
      ) : (
        <Waiting table={table} />
      )}
      <UnfoldedGroup table={table} unfolded={unfolded} />
    </section>
  );
}
