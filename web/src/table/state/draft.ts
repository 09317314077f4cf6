/** An order that is being made up, and what the server says that it would do. */

import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Act, Ask, Order, PieceId, Preview, Seat } from "../../protocol.ts";
import { isHandled } from "../groups.ts";
import { actionsIn, actorsOf, isOpen, openingOf, piecesIn } from "./actions.ts";
import {
  type Aim,
  type Answering,
  type Assignment,
  answered,
  answerTo,
  assigned,
  commandable,
  drillsOf,
  offered,
  offersOf,
  reaimed,
  unanswered,
  unbuttoned,
} from "./acts.ts";
import type { Game } from "./game.ts";
import type { KeptOrder } from "./kept-order.ts";

/** The server's word on some acts: what they would do, or why they are barred. */
export interface Verdict extends Preview {
  acts: Act[];
  barred: string | null;
}

const NO_PREVIEW: Preview = { ends: [], remarks: [], guides: [] };

export class Draft {
  readonly ask: Signal<Ask>;
  readonly acts: Signal<Act[]>;
  /** The latest verdict, which may be on earlier acts. */
  readonly verdict = signal<Verdict | null>(null);
  /** The latest verdict that allowed its acts. */
  readonly allowed = signal<Verdict | null>(null);
  /** Whether it waits on the server, to be sent or filled in. */
  readonly busy = signal(false);
  /** Whether its acts are a bot's suggestion, with nothing changed since. */
  readonly suggested = signal(false);
  /** Why the bot suggested them, if it said. */
  readonly why = signal("");
  /** The pieces that can be selected: for an assignment or, if they are units or markers, for a drill. */
  readonly able = computed(() => {
    const { prompt } = this.ask.value;
    const listed = new Set(drillsOf(prompt).flatMap(({ pieces }) => pieces));
    const { pieces } = this.game.now.value.scene;
    const drilled = pieces.filter((piece) => listed.has(piece.id) && isHandled(piece));
    return new Set([...commandable(prompt), ...drilled.map(({ id }) => id), ...this.#actors()]);
  });
  /** The named actions on offer: in a list of orders, those that may follow the acts so far. */
  readonly actions = computed(() => {
    const offer = actionsIn(this.ask.value.prompt.offers);
    const follows = offer?.many && this.acts.value.length > 0;
    return (follows ? actionsIn(this.allowed.value?.opened) : undefined) ?? offer;
  });
  /** Whether an action must be chosen, or more must be, before it can be confirmed. */
  readonly unfinished = computed(() => {
    const offer = this.actions.value;
    return offer?.may_pass === false && (offer.many || this.acts.value.length === 0);
  });
  /** The prompt, with the further targets that the acts so far have opened. */
  readonly widened = computed(() => {
    const { prompt } = this.ask.value;
    const opened = this.allowed.value?.opened;
    return opened ? { ...prompt, offers: [...prompt.offers, ...opened] } : prompt;
  });
  readonly barred = computed(() => {
    const verdict = this.verdict.value;
    const isUnbegun = this.unfinished.value && this.acts.value.length === 0;
    return verdict?.acts === this.acts.value && !isUnbegun ? verdict.barred : null;
  });

  /** Whether it has been confirmed, and not refused. */
  sent = false;

  readonly #earlier = signal<Act[][]>([]);
  #checking = false;
  #outdated = false;

  constructor(
    private readonly game: Game,
    readonly seat: Seat,
    ask: Ask,
    private readonly kept: KeptOrder,
  ) {
    this.ask = signal(ask);
    this.acts = signal(openingOf(ask.prompt));
    this.resume();
    if (!this.changed) void this.check();
  }

  get changed(): boolean {
    return this.#earlier.value.length > 0;
  }

  /** Whether the game goes on without waiting for it. */
  get optional(): boolean {
    return this.ask.value.prompt.kind === "optional";
  }

  /** Takes up what was kept for its prompt, unless something else has been begun. */
  resume(): void {
    const acts = this.kept.recall(this.ask.peek());
    if (acts && !this.changed) this.set(acts);
  }

  /** With `again`, the change takes the place of the last one, as each step of a drag does. */
  set(acts: Act[], again = false): void {
    batch(() => {
      if (!again) this.#earlier.value = [...this.#earlier.peek(), this.acts.peek()];
      this.acts.value = unbuttoned(acts, this.ask.peek().prompt);
      this.suggested.value = false;
    });
    if (this.changed) this.kept.keep(this.ask.peek(), this.acts.peek());
    void this.check();
  }

  /** Answers an offer of text. Typing is one change, however many letters it has. */
  write(key: string, text: string): void {
    const acts = this.acts.peek();
    const last = acts.at(-1);
    const typing = this.changed && last?.act === "text" && last.key === key;
    this.set(text ? answered(acts, { act: "text", key, text }) : unanswered(acts, key), typing);
  }

  undo(): void {
    const earlier = this.#earlier.peek();
    this.#earlier.value = earlier.slice(0, -1);
    this.set(earlier.at(-1) ?? this.acts.peek(), true);
    if (!this.changed) this.kept.forget(this.ask.peek());
  }

  /** Follows a prompt that has changed while it waits, as when the game master removes a piece. */
  renew(ask: Ask): void {
    if (JSON.stringify(ask) === JSON.stringify(this.ask.peek())) return;
    this.ask.value = ask;
    this.set(this.changed ? offered(this.acts.peek(), ask.prompt) : openingOf(ask.prompt), true);
  }

  /** Asks for a verdict. One question is out at a time, so a drag cannot flood the server. */
  async check(): Promise<void> {
    this.#outdated = true;
    if (this.#checking) return;
    this.#checking = true;
    while (this.#outdated) {
      this.#outdated = false;
      const verdict = await this.judge(this.acts.peek());
      // What the last change has brought goes first, where even a small panel shows it.
      const isOneAction = this.actions.peek()?.many === false;
      const old = isOneAction ? [] : (this.verdict.peek()?.remarks ?? []);
      verdict.remarks.sort((a, b) => old.indexOf(a) - old.indexOf(b));
      batch(() => {
        this.verdict.value = verdict;
        if (verdict.barred === null) this.allowed.value = verdict;
      });
    }
    this.#checking = false;
  }

  /**
   * Aims as many of some pieces as the rules allow, and says why not more.
   * Any that are refused together are tried in two parts: first the `likely` and the rest, then halves.
   */
  aimAble(aim: Aim, likely: number): Promise<void> {
    return this.#whileBusy(async () => {
      let [acts, taken, why] = [this.acts.peek(), 0, ""];
      const tryThese = async (pieces: PieceId[], cut = 0) => {
        const verdict = await this.judge(reaimed(acts, { ...aim, pieces }));
        if (verdict.barred === null) {
          [acts, taken] = [verdict.acts, taken + pieces.length];
        } else if (pieces.length === 1) {
          why ||= verdict.barred;
        } else {
          const at = cut % pieces.length || pieces.length >> 1;
          await tryThese(pieces.slice(0, at));
          await tryThese(pieces.slice(at));
        }
      };
      await tryThese(aim.pieces, likely);
      if (taken > 0) this.set(acts);
      const share = taken > 0 ? `Only ${taken} of the ${aim.pieces.length} can. ` : "";
      if (why) this.game.tell(share + why);
    });
  }

  /** Gives the first of some assignments that the rules allow or, failing all, says why not the first. */
  assignFirst(assignments: Assignment[]): Promise<void> {
    return this.#whileBusy(async () => {
      let why = "";
      for (const assignment of assignments) {
        const { acts, barred } = await this.judge(assigned(this.acts.peek(), assignment));
        if (barred === null) return this.set(acts);
        why ||= barred;
      }
      this.game.tell(why);
    });
  }

  /** Takes back the last change if it is barred, and says why. */
  keepIfAllowed(): Promise<void> {
    return this.#whileBusy(async () => {
      const acts = this.acts.peek();
      const { barred } = await this.judge(acts);
      if (barred === null || acts !== this.acts.peek()) return;
      this.undo();
      this.game.tell(barred);
    });
  }

  /** Says why some acts are barred, if they are. */
  async explain(acts: Act[]): Promise<void> {
    const { barred } = await this.judge(acts);
    if (barred !== null) this.game.tell(barred);
  }

  /** What some acts would do, whatever has been drafted. */
  async judge(wanted: Act[]): Promise<Verdict> {
    const acts = unbuttoned(wanted, this.ask.peek().prompt);
    const answer = await this.game.line.ask({ type: "preview", order: this.#order(acts) });
    const preview = answer.type === "preview" ? answer.preview : NO_PREVIEW;
    return { ...preview, acts, barred: answer.type === "refused" ? answer.reason : null };
  }

  async allows(acts: Act[]): Promise<boolean> {
    return (await this.judge(acts)).barred === null;
  }

  suggest(style?: string): Promise<void> {
    return this.#whileBusy(async () => {
      const answer = await this.game.line.ask({ type: "suggest", seat: this.seat, style });
      if (answer.type === "refused") this.game.tell(answer.reason);
      if (answer.type !== "suggestion") return;
      this.set(this.#housekeeping().reduce(answered, answer.order.acts));
      this.why.value = answer.why ?? "";
      this.suggested.value = true;
    });
  }

  confirm(): Promise<void> {
    return this.#whileBusy(async () => {
      const [ask, acts, changed] = [this.ask.peek(), this.acts.peek(), this.changed];
      if (changed) this.kept.keepAsSent(ask, acts);
      this.sent = true;
      this.sent = await this.#send(acts);
      if (this.sent) this.kept.forget(ask);
      else if (changed) this.kept.keepAsRefused(ask, this.acts.peek());
    });
  }

  /** Answers an offer of buttons. */
  press(key: string, option: string): Promise<void> {
    return this.give([{ act: "choose", key, option }]);
  }

  /** Sends these acts as the whole order, whatever has been drafted. */
  give(acts: Act[]): Promise<void> {
    return this.#whileBusy(async () => {
      await this.#send(acts);
    });
  }

  /** As `give`, for a form that shows its own refusals, which are thrown. */
  insist(acts: Act[]): Promise<void> {
    return this.game.insist({ type: "order", order: this.#order(acts), era: this.ask.peek().era });
  }

  /** The pieces that have a named action open to them, or an order in a list that may be changed. */
  #actors(): PieceId[] {
    const offers = [actionsIn(this.ask.value.prompt.offers), this.actions.value];
    const open = offers.flatMap((offer) => offer?.actions.filter(isOpen) ?? []);
    const listed = new Set(offers.flatMap((offer) => offer?.actions.flatMap(actorsOf) ?? []));
    const firsts = this.acts.value.map((act) => (act.act === "do" ? act.with[0] : undefined));
    return [...open.flatMap(actorsOf), ...piecesIn(firsts).filter((id) => listed.has(id))];
  }

  async #whileBusy(work: () => Promise<void>) {
    if (this.busy.peek()) return;
    this.busy.value = true;
    await work();
    this.busy.value = false;
  }

  /** The choices that have been made beside the order itself, such as a new standing order. */
  #housekeeping(): Answering[] {
    const { prompt } = this.ask.peek();
    const spare = offersOf(prompt, "choose", "number").filter(
      ({ key }) => !answerTo(prompt.default, key),
    );
    return spare.flatMap(({ key }) => answerTo(this.acts.peek(), key) ?? []);
  }

  #send(acts: Act[]): Promise<boolean> {
    this.game.notice.value = null;
    return this.game.request({ type: "order", order: this.#order(acts), era: this.ask.peek().era });
  }

  #order(acts: Act[]): Order {
    return { seat: this.seat, prompt: this.ask.peek().id, acts };
  }
}
