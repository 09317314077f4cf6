/** The form that a seat has open, and its answers so far. It lasts for as long as the step does. */

import type { Signal } from "@preact/signals";
import { keptDraft } from "../../drafts.ts";
import { fieldsOf, type Loose, textOf, textsIn } from "../../loose.ts";
import type { Act, FormQuestion } from "../../protocol.ts";
import { type OfferOf, offersOf } from "./acts.ts";
import type { Draft } from "./draft.ts";
import { KEPT_FOR, questionOf } from "./kept-order.ts";
import type { Table } from "./table.ts";

export type Form = OfferOf<"form">;

interface Stored {
  step: string;
  key: string;
  answers: Partial<Record<string, string>>;
  /** The prompt that it has been sent in answer to, if it has. Any later one means that it arrived. */
  sent: string;
}

function read({ step, key, answers, sent }: Loose): Stored {
  const texts = textsIn(answers, Object.keys(fieldsOf(answers)));
  return { step: textOf(step), key: textOf(key), answers: texts, sent: textOf(sent) };
}

export class KeptForm {
  readonly #stored: Signal<Stored>;
  readonly #step: string;

  constructor(
    { id, game }: Table,
    private readonly draft: Draft,
  ) {
    const { turn, step } = game.status.value.stage;
    this.#step = `${draft.ask.value.era} ${turn} ${step}`;
    this.#stored = keptDraft(`form.${id}.${draft.seat}`, read, KEPT_FOR);
  }

  get form(): Form | undefined {
    const [{ step, key, sent }, ask] = [this.#stored.value, this.draft.ask.value];
    if (step !== this.#step || (sent !== "" && sent !== questionOf(ask))) return undefined;
    return offersOf(ask.prompt, "form").find((form) => form.key === key);
  }

  open({ key }: Form): void {
    this.#stored.value = read({ step: this.#step, key });
  }

  close(): void {
    this.#stored.value = read({});
  }

  /** The option that has been chosen, if it is still offered. */
  chosen({ key, options }: FormQuestion): string | undefined {
    return options.find((option) => option.key === this.#stored.value.answers[key])?.key;
  }

  choose({ key }: FormQuestion, option: string): void {
    const stored = this.#stored.peek();
    this.#stored.value = { ...stored, answers: { ...stored.answers, [key]: option } };
  }

  /** Sends it by one of its last buttons. A refusal is thrown, and leaves it open. */
  async send({ key, questions }: Form, option: string): Promise<void> {
    const answers = questions.flatMap((question): Act[] => {
      const option = this.chosen(question);
      return option === undefined ? [] : [{ act: "choose", key: question.key, option }];
    });
    const stored = this.#stored.peek();
    this.#stored.value = { ...stored, sent: questionOf(this.draft.ask.peek()) };
    try {
      await this.draft.insist([{ act: "choose", key, option }, ...answers]);
      this.close();
    } catch (refusal) {
      if (this.#stored.peek().key === key) this.#stored.value = { ...stored, sent: "" };
      throw refusal;
    }
  }
}
