/** The rolls being compared, and how they are shown. */
import { batch, computed, signal } from "@preact/signals";
import { setAside } from "./kept.ts";
import { isSame, MOST_ROLLS, type Sheet, type Spec } from "./spec.ts";
import { Trial } from "./trial.ts";

/** What a trial held when it was closed, or had a text opened over it. */
type Loss = { by: "closing" | "replacing"; trial: Trial; spec: Spec };

export class Bench {
  readonly view;
  readonly fractions;
  readonly trials;
  /** The one in the editor. */
  readonly open;
  readonly sheet;
  private readonly losses = signal<Loss[]>([]);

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

  /** Adds a roll and opens it. It takes the `wanted` letter if that is free, or else the first. */
  add(spec: Spec, wanted = 0): void {
    const trials = this.trials.value;
    const isFree = (slot: number) => trials.every((trial) => trial.slot !== slot);
    const slot = [wanted, ...Array(MOST_ROLLS).keys()].find(isFree);
    if (slot === undefined) return;
    const trial = new Trial(slot, spec, this.fractions);
    batch(() => {
      this.trials.value = [...trials, trial].sort((a, b) => a.slot - b.slot);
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
      this.lose("closing", trial);
      this.trials.value = rest;
      if (this.open.value === trial) this.open.value = next;
    });
  }

  /** Opens a text in place of the open roll. */
  replace(spec: Spec): void {
    this.lose("replacing", this.open.value);
    this.open.value.open(spec);
  }

  /** What `undo` would bring back: the latest loss that there is room for, and is still lost. */
  get lastLoss(): Loss | undefined {
    return this.losses.value.findLast(({ by, trial, spec }) =>
      by === "closing"
        ? !this.isFull
        : this.trials.value.includes(trial) && !isSame(trial.spec.value, spec),
    );
  }

  undo(): void {
    const loss = this.lastLoss;
    if (!loss) return;
    const { by, trial, spec } = loss;
    batch(() => {
      this.losses.value = this.losses.value.filter((other) => other !== loss);
      if (by === "closing") return this.add(spec, trial.slot);
      if (!trial.isUntouched) setAside(trial.spec.value);
      trial.open(spec, { isOwn: true });
      this.open.value = trial;
    });
  }

  /** Takes up the sheet as another tab has left it. */
  show({ rolls, open, view, fractions }: Sheet): void {
    batch(() => {
      for (const trial of this.trials.value.slice(rolls.length)) trial.dispose();
      this.trials.value = this.trials.value.slice(0, rolls.length);
      for (const spec of rolls.slice(this.trials.value.length)) this.add(spec);
      for (const [at, trial] of this.trials.value.entries()) trial.change(rolls[at] ?? {});
      this.open.value = this.trials.value[open] ?? this.open.value;
      this.view.value = view;
      this.fractions.value = fractions;
    });
  }

  private lose(by: Loss["by"], trial: Trial): void {
    const spec = trial.spec.value;
    if (!trial.isUntouched) setAside(spec);
    this.losses.value = [...this.losses.value, { by, trial, spec }];
  }

  dispose(): void {
    for (const trial of this.trials.value) trial.dispose();
  }
}
