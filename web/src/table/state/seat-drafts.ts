/** A draft for each of this browser's seats that has a prompt, from the prompt's coming to its going. */

import { effect, signal, untracked } from "@preact/signals";
import type { Act, Ask, Seat } from "../../protocol.ts";
import { Draft } from "./draft.ts";
import type { Game } from "./game.ts";
import { isOngoing, KeptOrder, questionOf } from "./kept-order.ts";

export class SeatDrafts {
  readonly all = signal<Draft[]>([]);
  readonly close: () => void;

  /** Orders that are being taken back, with which their seats' next drafts begin. */
  readonly #recalled = new Map<Seat, Act[]>();
  readonly #kept = new Map<Seat, KeptOrder>();

  /** `onGoingOn` is told when a new draft only goes on from an old one, as its prompt is put afresh. */
  constructor(
    private readonly game: Game,
    private readonly gameId: string,
    private readonly onGoingOn: (old: Draft, draft: Draft) => void,
  ) {
    const stops = [
      effect(() => {
        const { seats } = game.you.value;
        untracked(() => {
          this.all.value = seats.flatMap(({ seat, ask }) => (ask ? this.#draftFor(seat, ask) : []));
        });
      }),
      game.now.subscribe(() => {
        for (const draft of this.all.peek()) void draft.check();
      }),
    ];
    this.close = () => {
      for (const stop of stops) stop();
    };
  }

  /** Makes a seat's last order its draft again, and says whether it could. */
  async takeBack(seat: Seat): Promise<boolean> {
    const order = this.game.you.peek().seats.find((yours) => yours.seat === seat)?.undo;
    if (!order) return false;
    this.#recalled.set(seat, order.acts);
    const taken = await this.game.request({ type: "undo", seat });
    this.#recalled.delete(seat);
    return taken;
  }

  /** A draft lasts as long as its prompt, through other seats' orders and lost connections. */
  #draftFor(seat: Seat, ask: Ask): Draft {
    const old = this.all.peek().find((draft) => draft.seat === seat);
    if (old && questionOf(old.ask.peek()) === questionOf(ask)) {
      old.renew(ask);
      return old;
    }
    const [kept, recalled] = [this.#keptFor(seat), this.#recalled.get(seat)];
    if (recalled) kept.keep(ask, recalled);
    const draft = new Draft(this.game, seat, ask, kept);
    const goesOn = old && !old.sent && [old.ask.peek().prompt, ask.prompt].every(isOngoing);
    if (goesOn) this.onGoingOn(old, draft);
    return draft;
  }

  #keptFor(seat: Seat): KeptOrder {
    const resume = () =>
      this.all
        .peek()
        .find((draft) => draft.seat === seat)
        ?.resume();
    const kept = this.#kept.get(seat) ?? new KeptOrder(this.gameId, seat, resume);
    this.#kept.set(seat, kept);
    return kept;
  }
}
