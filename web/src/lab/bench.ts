/** The rolls being compared, and how they are shown. */
import { batch, computed, signal } from "@preact/signals";
import { MOST_ROLLS, type Sheet, type Spec } from "./spec.ts";
import { Trial } from "./trial.ts";

export class Bench {
  readonly view;
  readonly fractions;
  readonly trials;
  /** The one in the editor. */
  readonly open;
  readonly sheet;

  constructor(sheet: Sheet) {
    this.view = signal(sheet.view);
    this.fractions = signal(sheet.fractions);
    const trials = sheet.rolls.map((spec, slot) => new Trial(slot, spec, this.fractions));
    const open = trials[sheet.open];
    if (!open) throw new RangeError("A sheet's open roll must be one of its rolls.");
    this.trials = signal(trials);
    this.open = signal(open);
    this.sheet = computed(
      (): Sheet => ({
        rolls: this.trials.value.map((trial) => trial.spec.value),
        open: this.trials.value.indexOf(this.open.value),
        view: this.view.value,
        fractions: this.fractions.value,
      }),
    );
  }

  get isFull(): boolean {
    return this.trials.value.length >= MOST_ROLLS;
  }

  /** Adds a roll under the first free letter, and opens it. */
  add(spec: Spec): void {
    if (this.isFull) return;
    const trials = this.trials.value;
    const gap = trials.findIndex((trial, index) => trial.slot !== index);
    const slot = gap < 0 ? trials.length : gap;
    const trial = new Trial(slot, spec, this.fractions);
    batch(() => {
      this.trials.value = [...trials.slice(0, slot), trial, ...trials.slice(slot)];
      this.open.value = trial;
    });
  }

  /** The last roll stays. */
  remove(trial: Trial): void {
    const rest = this.trials.value.filter((other) => other !== trial);
    const next = rest.at(-1);
    if (!next) return;
    trial.dispose();
    batch(() => {
      this.trials.value = rest;
      if (this.open.value === trial) this.open.value = next;
    });
  }

  dispose(): void {
    for (const trial of this.trials.value) trial.dispose();
  }
}
