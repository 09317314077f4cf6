/** A seat's unconfirmed order, kept through a reload, and through prompts that come and go beside it. */

import { type Signal, signal } from "@preact/signals";
import { keptDraft } from "../../drafts.ts";
import { type Loose, listOf, textOf } from "../../loose.ts";
import type { Act, Ask, Prompt, Seat } from "../../protocol.ts";
import { offered, offersOf } from "./acts.ts";
import { readAct } from "./read-act.ts";

/** How long what was begun at a table is kept after its last change. */
export const KEPT_FOR = { days: 14 };

interface Stored {
  /** The one prompt that `acts` answer. */
  question: string;
  acts: Act[];
  /** What was made up beside buttons, and the era in which it was. */
  aside: Act[];
  era: number;
}

function read({ question, acts, aside, era }: Loose): Stored {
  return {
    question: textOf(question),
    acts: listOf(acts).flatMap(readAct),
    aside: listOf(aside).flatMap(readAct),
    era: typeof era === "number" ? era : 0,
  };
}

export const questionOf = ({ era, id }: Ask) => `${era} ${id}`;

/**
 * Whether play goes on by a prompt's buttons, and whatever is made up is only beside them. Such a
 * prompt is put afresh after anybody's press, and is still the same question.
 */
export function isOngoing(prompt: Prompt): boolean {
  const leisurely = prompt.kind === "optional" || prompt.kind === "agreement";
  return leisurely && offersOf(prompt, "buttons").length > 0;
}

export class KeptOrder {
  readonly #stored: Signal<Stored>;

  /**
   * A game that has no id is only watched, and nothing of it is stored. `onReturn` is told of an
   * order that comes back refused, by when the seat may have a newer prompt.
   */
  constructor(
    game: string,
    seat: Seat,
    private readonly onReturn: () => void,
  ) {
    this.#stored = game ? keptDraft(`order.${game}.${seat}`, read, KEPT_FOR) : signal(read({}));
  }

  /** What has been made up for a prompt, if anything. */
  recall(ask: Ask): Act[] | undefined {
    const { question, acts } = this.#stored.peek();
    if (question === questionOf(ask)) return offered(acts, ask.prompt);
    const aside = isOngoing(ask.prompt) ? offered(this.#aside(ask), ask.prompt) : [];
    return aside.length > 0 ? aside : undefined;
  }

  keep(ask: Ask, acts: Act[]): void {
    const madeUp = isOngoing(ask.prompt) ? acts.filter(({ act }) => act !== "choose") : [];
    this.#store(ask, { question: questionOf(ask), acts }, madeUp);
  }

  /** An order on its way is kept for its own prompt alone: any later one means that it arrived. */
  keepAsSent(ask: Ask, acts: Act[]): void {
    this.#store(ask, { question: questionOf(ask), acts }, []);
  }

  keepAsRefused(ask: Ask, acts: Act[]): void {
    this.keep(ask, acts);
    this.onReturn();
  }

  forget(ask: Ask): void {
    const stored = this.#stored.peek();
    const later = stored.question !== "" && stored.question !== questionOf(ask);
    if (!later) this.#store(ask, { question: "", acts: [] }, []);
  }

  #aside({ era }: Ask): Act[] {
    const stored = this.#stored.peek();
    return stored.era === era ? stored.aside : [];
  }

  /** What this prompt does not offer stays aside, for one that does. */
  #store(ask: Ask, answer: Pick<Stored, "question" | "acts">, madeUp: Act[]) {
    const waiting = this.#aside(ask).filter((act) => offered([act], ask.prompt).length === 0);
    const aside = [...waiting, ...madeUp];
    this.#stored.value = { ...answer, aside, era: aside.length > 0 ? ask.era : 0 };
  }
}
