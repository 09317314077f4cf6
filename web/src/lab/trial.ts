/** One roll under study: what the user has typed, and what the server has made of it. */
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { api, problemOf } from "../api.ts";
import type { Checked, Problem, RollInfo, Setting, Solution, SolveQuery } from "../protocol.ts";
import { declared, faultyDial, restingValue, settingOf } from "../ui/settings.ts";
import type { Spec } from "./spec.ts";

/** How long typing must pause before the server is asked, in milliseconds. */
const PAUSE = 180;

/** A solution, with the question that it answers. */
type Solved = { spec: Spec; roll: RollInfo; solution: Solution };

function chosenRoll(rolls: RollInfo[], name: string): RollInfo | undefined {
  const called = (wanted: string) => rolls.find((roll) => roll.name === wanted);
  return called(name) ?? called("main") ?? rolls[0];
}

/** The changed arguments, and a value for each parameter that has no default. */
function argumentsFor(roll: RollInfo, changed: Setting[]): Setting[] {
  return roll.parameters.flatMap((dial) => {
    const value = settingOf(changed, dial.name);
    const needed = value !== undefined || dial.value === null;
    return needed ? [{ name: dial.name, value: value ?? restingValue(dial) }] : [];
  });
}

/** A browser rounds very large numbers, so that different results would run together. */
function checkMagnitudes({ odds, fields }: Solution): void {
  const rows = [odds, ...Object.values(fields)].flatMap(({ outcomes }) => outcomes);
  if (rows.some(({ value }) => typeof value === "number" && !Number.isSafeInteger(value))) {
    throw new Error("These results are too large to chart. `sandtable odds` can list them.");
  }
}

export class Trial {
  readonly spec;
  /** What the text declares, as of the last time that it had no error. */
  readonly checked = signal<Checked | null>(null);
  readonly roll;
  /** The last solution. It stays while the text is wrong, so that the chart does not flicker. */
  readonly solved = signal<Solved | null>(null);
  readonly state = signal<"solving" | "solved" | "stuck">("solving");
  readonly problem = signal<Problem | null>(null);
  readonly conditionProblem = signal<Problem | null>(null);
  /** Counts the times that the user has asked again, with nothing changed. */
  readonly retries = signal(0);
  /** Abandons any work, and does no more. */
  readonly dispose: () => void;
  /** What it held before and after each time that another text was opened in it. */
  private readonly openings: Array<[Spec, Spec]> = [];
  private opened: Spec | null = null;

  /** `slot` gives it its letter and colour. */
  constructor(
    readonly slot: number,
    spec: Spec,
    fractions: ReadonlySignal<boolean>,
  ) {
    this.spec = signal(spec);
    this.roll = computed(() =>
      chosenRoll(this.checked.value?.rules.rolls ?? [], this.spec.value.roll),
    );
    // Every field comes with each solution, so choosing another asks nothing.
    const question = computed(() =>
      JSON.stringify([{ ...this.spec.value, field: "" }, fractions.value, this.retries.value]),
    );
    this.dispose = effect(() => {
      const [asked, exact]: [Spec, boolean] = JSON.parse(question.value);
      const abandon = new AbortController();
      const pause = this.isUntouched ? 0 : PAUSE;
      const timer = setTimeout(() => this.refresh(asked, exact, abandon.signal), pause);
      this.state.value = "solving";
      return () => {
        clearTimeout(timer);
        abandon.abort();
      };
    });
  }

  change(changes: Partial<Spec>): void {
    this.spec.value = { ...this.spec.peek(), ...changes };
  }

  /** Whether it is just as it came from the library or a file, where it can be had again. */
  get isUntouched(): boolean {
    return this.spec.peek() === this.opened;
  }

  open(spec: Spec, { isOwn = false } = {}): void {
    this.openings.push([this.spec.peek(), spec]);
    this.opened = isOwn ? null : spec;
    this.spec.value = spec;
  }

  /** Follows the editor's undo or redo. If that crosses an opening, the form goes with the text. */
  retrace(text: string): void {
    const now = this.spec.peek();
    const opening = this.openings.findLast(
      (sides) =>
        sides.some((side) => side.text === now.text) && sides.some((side) => side.text === text),
    );
    if (!opening) {
      this.change({ text });
      return;
    }
    const [left, reached] = opening[0].text === text ? ([1, 0] as const) : ([0, 1] as const);
    opening[left] = now;
    this.spec.value = opening[reached];
  }

  private async refresh(spec: Spec, exact: boolean, abandoned: AbortSignal): Promise<void> {
    let solved: Solved | null = null;
    let problem: Problem | null = null;
    try {
      solved = await this.answer(spec, exact, abandoned);
    } catch (error) {
      problem = problemOf(error);
    }
    if (abandoned.aborted) return;
    batch(() => {
      this.problem.value = problem;
      this.state.value = solved ? "solved" : "stuck";
      if (solved) this.solved.value = solved;
    });
  }

  /** Gives `null` if there is nothing to solve, or if the form already shows what is wrong. */
  private async answer(spec: Spec, exact: boolean, abandoned: AbortSignal) {
    const { text } = spec;
    if (text.trim() === "") {
      this.checked.value = null;
      this.solved.value = null;
      return null;
    }
    // An edit may have removed a const that was changed, so the text is first checked bare.
    let checked = await api.check({ text, settings: [] }, abandoned);
    const settings = declared(spec.settings, checked.rules.settings);
    const faulty = faultyDial(settings, checked.rules.settings);
    try {
      if (settings.length > 0 && !faulty) checked = await api.check({ text, settings }, abandoned);
    } finally {
      if (!abandoned.aborted) this.checked.value = checked;
    }

    const roll = chosenRoll(checked.rules.rolls, spec.roll);
    if (!roll)
      throw new Error("There is no roll here. Write one, such as `roll main() { return 2d6 }`.");
    if (faulty || faultyDial(spec.arguments, roll.parameters)) return null;
    const given = argumentsFor(roll, spec.arguments);
    const query = { text, settings, roll: roll.name, arguments: given, exact };
    const solution = await this.solve(query, spec.condition.trim(), abandoned);
    checkMagnitudes(solution);
    return { spec: { ...spec, settings, arguments: given }, roll, solution };
  }

  /** A condition that is wrong, as any is while half typed, does not cost the user the chart. */
  private async solve(query: SolveQuery, chance: string, abandoned: AbortSignal) {
    let problem: Problem | null = null;
    if (chance) {
      try {
        const solution = await api.solve({ ...query, chance }, abandoned);
        this.conditionProblem.value = null;
        return solution;
      } catch (error) {
        problem = problemOf(error);
        if (abandoned.aborted || problem.over_budget) throw error;
      }
    }
    const solution = await api.solve(query, abandoned);
    this.conditionProblem.value = problem;
    return solution;
  }
}
