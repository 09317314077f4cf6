/** A game as the server last told it. */

import { batch, computed, type Signal, signal } from "@preact/signals";
import type {
  Message,
  ScenarioInfo,
  Seat,
  Status,
  TableAction,
  Welcome,
  You,
} from "../../protocol.ts";
import { unsettle } from "../../ui/haste.ts";
import type { Answer, Line } from "./line.ts";
import { type Moment, sceneAfter } from "./scene.ts";

/** Requests that only set something, so that making one twice is the same as making it once. */
const SETTINGS: TableAction["type"][] = ["rename", "take_over", "real_dice", "set_timing"];

function momentOf({ scene, status, log }: Welcome): Moment {
  return { scene, stage: status.stage, log, follows: false };
}

export class Game {
  readonly info: ScenarioInfo;
  readonly now: Signal<Moment>;
  readonly you: Signal<You>;
  /** With the time, by `performance.now`, at which its clocks were read. */
  readonly status: Signal<Status & { heard: number }>;
  /** Goes up whenever anything may have happened in the game. */
  readonly changes = signal(0);
  /** Something that the person at this browser should be told, such as a refusal. */
  readonly notice = signal<{ text: string } | null>(null);
  /** Goes up whenever the game's series may have changed. */
  readonly seriesNews = signal(0);

  /** Changes whenever this browser is asked something else: for an order, or for dice. */
  readonly #questions = computed(() => {
    const asks = this.you.value.seats.map(({ ask }) => ask && [ask.era, ask.id]);
    return JSON.stringify([asks, this.status.value.seats.map(({ call }) => call?.id)]);
  });
  readonly #underWay = new Map<string, Promise<Answer>>();
  #deadTokens = 0;

  constructor(
    readonly line: Pick<Line, "ask" | "up">,
    welcome: Welcome,
  ) {
    this.info = welcome.info;
    this.now = signal(momentOf(welcome));
    this.you = signal(welcome.you);
    this.status = signal({ ...welcome.status, heard: performance.now() });
    this.#noteDeadTokens(welcome);
    unsettle();
  }

  hear(message: Message): void {
    const asked = this.#questions.peek();
    batch(() => {
      if (message.type === "welcome" || message.type === "reset") this.#reset(message.table);
      if (message.type === "update") this.#update(message);
      if (message.type === "welcome" || message.type === "series_changed") this.seriesNews.value++;
    });
    if (this.#questions.peek() !== asked) unsettle();
  }

  /** Says whether it was done. A refusal is shown as the notice. */
  async request(action: TableAction): Promise<boolean> {
    const answer = await this.#send(action);
    if (answer.type === "refused") this.tell(answer.reason);
    return answer.type !== "refused";
  }

  /** For a form that shows its own refusals, which are thrown. */
  async insist(action: TableAction): Promise<void> {
    const answer = await this.#send(action);
    if (answer.type === "refused") throw new Error(answer.reason);
  }

  tell(text: string): void {
    this.notice.value = { text };
  }

  seatName(seat: Seat): string {
    return this.info.about.seats[seat]?.name ?? `Seat ${seat + 1}`;
  }

  holds(seat: Seat): boolean {
    return this.you.value.seats.some((yours) => yours.seat === seat);
  }

  /** A request is carried out once, however often its button is pressed while the server has yet to answer. */
  async #send(action: TableAction): Promise<Answer> {
    if (SETTINGS.includes(action.type)) return this.line.ask(action);
    const key = JSON.stringify(action);
    const answering = this.#underWay.get(key) ?? this.line.ask(action);
    this.#underWay.set(key, answering);
    unsettle();
    const answer = await answering;
    this.#underWay.delete(key);
    unsettle();
    return answer;
  }

  #reset(welcome: Welcome) {
    this.now.value = momentOf(welcome);
    this.you.value = welcome.you;
    this.status.value = { ...welcome.status, heard: performance.now() };
    this.changes.value++;
    this.#noteDeadTokens(welcome);
  }

  #noteDeadTokens({ dead_tokens }: Welcome) {
    if (dead_tokens.length <= this.#deadTokens) return;
    this.#deadTokens = dead_tokens.length;
    this.tell("This link no longer opens its seat. The game master can give you a new one.");
  }

  #update({ frames, status, you }: Extract<Message, { type: "update" }>) {
    this.status.value = { ...status, heard: performance.now() };
    if (you) this.you.value = you;
    if (frames.length === 0) return;
    const { scene, log } = this.now.peek();
    this.now.value = {
      scene: sceneAfter(scene, frames),
      stage: status.stage,
      log: log.concat(frames.flatMap(({ events }) => events)),
      follows: frames.every(({ rewound_to }) => rewound_to === null),
    };
    this.changes.value++;
  }
}
