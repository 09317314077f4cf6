/** The panel in which a player answers his seats' prompts. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Seat } from "../../protocol.ts";
import { grouped } from "../groups.ts";
import { answerTo, isErrand, mainPick, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";
import { Errands, SpecialWays } from "./errands.tsx";
import { Dice } from "./log.tsx";
import { OfferField } from "./offers.tsx";
import { Stock } from "./score.tsx";
import { Roster, Selection } from "./selection.tsx";
import { Clock } from "./track.tsx";

type Props = { table: Table; draft: Draft };

/** One button for each seat that is asked, when there are several. */
function SeatChooser({ table, draft }: Props) {
  const { command, game } = table;
  if (command.drafts.value.length < 2) return null;
  return (
    <fieldset class="chips" aria-label="Your seats">
      {command.drafts.value.map(({ seat, barred }) => (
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

function Routine({ game }: { game: Game }) {
  const { seats } = game.you.value;
  const takeOver = (routine: boolean) => {
    for (const { seat } of seats) void game.request({ type: "take_over", seat, routine });
  };
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={seats.every(({ routine }) => routine)}
        onChange={(event) => takeOver(event.currentTarget.checked)}
      />
      Ask me routine questions too, such as targets
    </label>
  );
}

/** The offers that an order need not answer, and other things that are seldom wanted. */
function More({ table, draft }: Props) {
  const { game } = table;
  const { prompt } = draft.ask.value;
  const spare = offersOf(prompt, "choose", "number", "pick").filter(
    (offer) => !answerTo(prompt.default, offer.key) && offer !== mainPick(prompt),
  );
  const styles = game.info.about.sides[table.livery(draft.seat).side]?.styles ?? [];
  return (
    <details class="more">
      <summary>Standing orders and more</summary>
      {spare.map((offer) => (
        <OfferField key={offer.key} table={table} draft={draft} offer={offer} optional />
      ))}
      <Routine game={game} />
      <label class="field">
        Suggest as a bot that
        <select value="" onChange={(event) => draft.suggest(event.currentTarget.value)}>
          <option value="" hidden>
            Choose…
          </option>
          {styles.map(({ key, text }) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
        </select>
      </label>
    </details>
  );
}

function Verdict({ draft }: { draft: Draft }) {
  const remarks = draft.verdict.value?.remarks ?? [];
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

function Buttons({ table, draft }: Props) {
  const drafts = table.command.drafts.value;
  const ready = (one: Draft) => one.barred.value === null;
  const idle = draft.able.value.size > 0 && !draft.acts.value.some(isErrand);
  const confirmAll = () => {
    for (const one of drafts) void one.confirm();
  };
  return (
    <div class="order-buttons">
      <button type="button" disabled={!draft.changed} onClick={() => draft.undo()}>
        Undo
      </button>
      <button type="button" onClick={() => draft.suggest()}>
        Suggest
      </button>
      <button
        type="button"
        class="primary"
        disabled={!ready(draft)}
        aria-busy={draft.busy.value}
        onClick={() => draft.confirm()}
      >
        {idle && drafts.length === 1 ? "Confirm no orders" : "Confirm"}
      </button>
      {drafts.length > 1 && (
        <button type="button" class="primary" disabled={!drafts.every(ready)} onClick={confirmAll}>
          Confirm all {drafts.length}
        </button>
      )}
    </div>
  );
}

function Asked({ table, draft }: Props) {
  const { prompt, id, era } = draft.ask.value;
  const needed = offersOf(prompt, "choose", "number", "pick").filter(
    (offer) => answerTo(prompt.default, offer.key) || offer === mainPick(prompt),
  );
  const checked = draft.verdict.value?.acts === draft.acts.value && !draft.busy.value;
  return (
    <>
      <div class="orders-body" data-prompt={`${draft.seat} ${era} ${id}`} aria-busy={!checked}>
        <SeatChooser table={table} draft={draft} />
        <h2 aria-live="polite">
          <Badge livery={table.livery(draft.seat)} />
          <span>
            <span class="unseen">{table.game.seatName(draft.seat)}: </span>
            {prompt.text}
          </span>
          <Clock game={table.game} seat={draft.seat} />
        </h2>
        <Stock table={table} seat={draft.seat} />
        {needed.map((offer) => (
          <OfferField key={offer.key} table={table} draft={draft} offer={offer} />
        ))}
        <SpecialWays table={table} draft={draft} />
        {draft.able.value.size > 0 && <Roster table={table} draft={draft} />}
        {draft.able.value.size > 0 && <Selection table={table} draft={draft} />}
        <Verdict draft={draft} />
        <Errands table={table} draft={draft} />
        <TakeBack table={table} />
        <More table={table} draft={draft} />
      </div>
      <p class="barred" aria-live="polite">
        {draft.barred.value}
      </p>
      <Buttons table={table} draft={draft} />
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
        <button key={seat} type="button" onClick={() => command.takeBack(seat)}>
          Take back {seats.length > 1 ? `the order of ${game.seatName(seat)}` : "my order"}
        </button>
      ))}
    </div>
  );
}

/** Between prompts: the latest news, since on a phone the log is out of sight. */
function Waiting({ table }: { table: Table }) {
  const { game } = table;
  const news = game.now.value.log.filter(({ weight }) => weight !== "detail").slice(-4);
  const over = game.status.value.outcome !== null;
  return (
    <div class="orders-body">
      <h2 class="muted">{over ? "The game is over." : "Nothing to decide just now."}</h2>
      {game.you.value.seats.length === 1 && (
        <Stock table={table} seat={game.you.value.seats[0]?.seat} />
      )}
      <TakeBack table={table} />
      <ol class="latest">
        {news.map(({ text, dice }, nth) => (
          <li key={nth}>
            {text} {dice && <Dice thrown={dice} table={table} />}
          </li>
        ))}
      </ol>
      {!over && <Routine game={game} />}
    </div>
  );
}

export function Orders({ table }: { table: Table }) {
  const draft = table.command.draft.value;
  const [panel, focused] = [useRef<HTMLElement>(null), useRef(false)];
  // Buttons come and go with the prompts. The focus waits here, and goes on to the next Confirm.
  focused.current = panel.current?.contains(document.activeElement) ?? false;
  useLayoutEffect(() => {
    const adrift = [document.body, panel.current].some((it) => it === document.activeElement);
    if (!focused.current || !adrift) return;
    const confirm = panel.current?.querySelector<HTMLElement>(".primary:last-child:enabled");
    (confirm ?? panel.current)?.focus();
  });
  return (
    <section
      ref={panel}
      class={`table-orders ${draft ? "asked" : ""}`}
      aria-label="Orders"
      tabIndex={-1}
    >
      {draft ? <Asked table={table} draft={draft} /> : <Waiting table={table} />}
    </section>
  );
}
