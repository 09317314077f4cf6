/** Making up an order from named actions: the one in hand, and what a tap would do with it. */

import { batch, computed, signal } from "@preact/signals";
import type { Act, Action, Angle, Blank, Filling, PieceId, Place } from "../../protocol.ts";
import {
  actionsIn,
  actorsOf,
  begun,
  type Fillings,
  filled,
  fillingsOf,
  fits,
  groupIn,
  isOpen,
  piecesIn,
  subjectOf,
} from "./actions.ts";
import type { Command } from "./command.ts";
import type { Draft } from "./draft.ts";

/** An action as far as it has been filled in, and its place in the draft. */
export interface Step {
  action: Action;
  fillings: Fillings;
  /** The actions that were offered with it, any of which could take its place. */
  among: Action[];
  /** How many of the draft's acts come before it, and how many are its own. */
  at: number;
  length: number;
  /** Whether its button was pressed, so that taps are meant for it and for no other. */
  pressed?: boolean;
}

/** The pieces that do a step. */
export function doersOf({ action, fillings }: Step): PieceId[] {
  const subject = subjectOf(action);
  return subject === undefined ? groupIn(fillings.slice(0, 1)) : [subject];
}

/** Which blank a filling goes in: the first that fits it and is empty, or else the last that fits. */
function blankFor({ action, fillings }: Step, filling: Filling): number | undefined {
  const fitting = action.blanks.flatMap((blank, nth) => (fits(blank, filling) ? nth : []));
  return fitting.find((nth) => !fillings[nth]) ?? fitting.at(-1);
}

function isAlike(one: Action, other: Action): boolean {
  const gist = ({ lead, key, given }: Action) => JSON.stringify([lead, key, given]);
  return gist(one) === gist(other);
}

export class Acting {
  /** It is let go when anything else changes the draft, such as Undo. */
  readonly #taken = signal<{ draft: Draft; acts: Act[]; step: Step } | null>(null);
  /** An order in a list may have been offered only after those before it. */
  readonly #origins = new WeakMap<Act, Action[]>();

  readonly #die = signal<{ draft: Draft; face: number } | null>(null);

  /** The face of the die that has been taken from the hand. Only what would spend it is then offered. */
  readonly die = computed(() => {
    const taken = this.#die.value;
    return taken?.draft === this.command.draft.value ? taken?.face : undefined;
  });

  /** What the prompt offers, if that is actions. */
  readonly offer = computed(() => actionsIn(this.command.draft.value?.ask.value.prompt.offers));

  /** The orders that are in the draft, less any that no action is known for. */
  readonly steps = computed((): Step[] => {
    const [draft, offer] = [this.command.draft.value, this.offer.value];
    if (!draft || !offer) return [];
    const read = (acts: Act[], at: number) => {
      const among = (acts[0] && this.#origins.get(acts[0])) ?? offer.actions;
      return among.flatMap((action) => {
        const fillings = fillingsOf(action, acts);
        return fillings ? { action, fillings, among, at, length: acts.length } : [];
      });
    };
    const acts = draft.acts.value;
    return offer.many ? acts.flatMap((act, at) => read([act], at)) : read(acts, 0);
  });

  /** The step that the player has taken up or, where the answer is one action, that is drafted. */
  readonly held = computed(() => {
    const [taken, draft] = [this.#taken.value, this.command.draft.value];
    if (taken && taken.draft === draft && taken.acts === draft.acts.value) return taken.step;
    return this.offer.value?.many ? undefined : this.steps.value[0];
  });

  /** A step for each action that has a button now, barred or not. */
  readonly choices = computed((): Step[] => {
    const [draft, offer, held] = [this.command.draft.value, this.offer.value, this.held.value];
    if (!draft || !offer) return [];
    const [ids, { length }] = [this.#selected(), draft.acts.value];
    // One piece's own actions come first, and several pieces have only those of a group.
    const isOwn = (it: Action) => ids.length === 1 && subjectOf(it) === ids[0];
    const stepsOf = ({ among, ...place }: Pick<Step, "among" | "at" | "length">) =>
      [...among.filter(isOwn), ...among.filter((it) => subjectOf(it) === undefined)].map(
        (action) => ({ ...place, among, action, fillings: begun(action, ids) }),
      );
    const all = draft.actions.value?.actions ?? [];
    const spending = all.filter((it) => isOwn(it) && it.spends?.includes(this.die.value ?? 0));
    const among = spending.length > 0 ? spending : all;
    if (!offer.many) return stepsOf({ among, at: 0, length });
    // What cannot come after the piece's last order may yet take its place.
    const last = held ?? this.#ordersOf(ids).at(-1);
    const instead = last ? stepsOf({ among: last.among, at: last.at, length: last.length }) : [];
    const after = stepsOf({ among, at: length, length: 0 });
    const rival = ({ action }: Step, steps: Step[]) =>
      steps.find((it) => isAlike(it.action, action));
    const mayFollow = (it: Step) =>
      isOpen(it.action) &&
      (doersOf(it).length > 0 || actorsOf(it.action).length === 0 || ids.length === 0);
    return [
      ...after.map((it) => (mayFollow(it) ? it : (rival(it, instead) ?? it))),
      ...instead.filter((it) => !rival(it, after)),
    ];
  });

  /** The steps that a tap on the table might fill in, the likeliest first. */
  readonly ways = computed((): Step[] => {
    const [held, ids, offer] = [this.held.value, this.#selected(), this.offer.value];
    if (held?.pressed && (!offer?.many || held.length === 0)) return [held];
    const open = this.choices.value.filter(({ action }) => isOpen(action));
    const isForPieces = offer?.actions.some((it) => actorsOf(it).length > 0);
    const own = open.filter((step) => !isForPieces || doersOf(step).length > 0);
    const [further, instead] = [own.filter((it) => !it.length), own.filter((it) => it.length)];
    return [...(held ? [held] : []), ...further, ...this.#ordersOf(ids).reverse(), ...instead];
  });

  /** The step whose blanks are on show: the one that is held, or the only one that has any. */
  readonly shown = computed(() => {
    const [first, ...rest] = this.ways.value.filter(({ action }) => action.blanks.length > 0);
    const isOnly = first && rest.every(({ action }) => isAlike(action, first.action));
    return this.held.value ?? (isOnly ? first : undefined);
  });

  /** The pieces that a tap would fill a blank with. One that could be selected is, unless a button says not. */
  readonly targets = computed(() => {
    const able = this.command.draft.value?.able.value;
    const listed = this.ways.value.flatMap(({ action, pressed }) =>
      action.blanks.flatMap((blank) =>
        blank.blank === "piece" ? blank.pieces.filter((id) => pressed || !able?.has(id)) : [],
      ),
    );
    return [...new Set(listed)];
  });

  /** The step that a tap on the ground would fill in. */
  readonly going = computed(() =>
    this.ways.value.find(({ action }) => action.blanks.some(({ blank }) => blank === "point")),
  );

  /** The step that turning the selection would fill in. */
  readonly turning = computed(() =>
    this.ways.value.find(({ action, fillings, length }) => {
      // A piece on the table that has been sent nowhere turns where it stands.
      const [piece] = this.command.find([subjectOf(action) ?? -1]);
      const mayStay = piece && !this.command.inTray(piece) && length === 0;
      const isKnown = ({ blank }: Blank, nth: number) =>
        fillings[nth] !== undefined || (blank === "point" && mayStay);
      return action.blanks.every(isKnown) && action.blanks.some(({ blank }) => blank === "facing");
    }),
  );

  /** The group that is being gathered, which a tap on one of `pieces` joins or leaves. */
  readonly gathering = computed(() => {
    const step = this.shown.value;
    if (!step || (this.offer.value?.many && step.length > 0)) return undefined;
    const nth = step.action.blanks.findIndex(({ blank }) => blank === "pieces");
    const blank = step.action.blanks[nth];
    return blank?.blank === "pieces" ? { step, nth, pieces: blank.pieces } : undefined;
  });

  constructor(private readonly command: Command) {}

  /** Follows a change of selection. A piece that has just one plain thing to do is told to do it. */
  begin(): void {
    const [draft, offer] = [this.command.draft.peek(), this.offer.peek()];
    this.#taken.value = null;
    if (!draft || !offer) return;
    if (!offer.many && draft.acts.peek().length > 0) draft.set([]);
    const [only, other] = this.choices.peek().filter(({ action }) => actorsOf(action).length > 0);
    const isPlain = only && !other && isOpen(only.action) && only.action.blanks.length === 0;
    if (isPlain && only.length === 0) this.#put(only);
  }

  takeDie(face: number | undefined): void {
    const draft = this.command.draft.peek();
    this.#die.value = draft && face !== undefined ? { draft, face } : null;
  }

  /** Whether a piece can be given a die: that one, or else whichever has been taken. */
  takesDie(piece: PieceId, face = this.die.value): boolean {
    const spends = (it: Action) => subjectOf(it) === piece && it.spends?.includes(face ?? 0);
    return face === undefined || this.offer.value?.actions.some(spends) === true;
  }

  /** Takes up an order of the list, to change it. */
  resume(step: Step): void {
    const draft = this.command.draft.peek();
    if (draft) this.#taken.value = { draft, acts: draft.acts.peek(), step };
  }

  isHeld({ action }: Step): boolean {
    const held = this.held.value;
    return held !== undefined && isAlike(held.action, action);
  }

  /** Takes up an action by its button, with whatever fits it of the one whose place it takes. */
  press(choice: Step): void {
    const held = this.held.peek();
    const isSamePlace = held?.at === choice.at;
    if (held && isSamePlace && this.isHeld(choice)) {
      if (held.pressed || held.action.blanks.length === 0) this.cancel(held);
      else this.resume({ ...held, pressed: true });
      return;
    }
    const had = isSamePlace ? held.fillings.filter((it) => it !== undefined) : [];
    const fillings = choice.action.blanks.map((blank, nth) => {
      const isOnTable = blank.blank === "point" || blank.blank === "piece";
      const kept = isOnTable ? had.find((it) => fits(blank, it)) : undefined;
      const [only, other] = blank.blank === "piece" ? blank.pieces : [];
      const sole = only !== undefined && other === undefined ? { piece: only } : undefined;
      return kept ?? sole ?? choice.fillings[nth];
    });
    this.#put({ ...choice, fillings, pressed: true });
  }

  cancel({ at, length }: Pick<Step, "at" | "length">): void {
    const draft = this.command.draft.peek();
    this.#taken.value = null;
    if (length > 0)
      draft?.set(draft.acts.peek().filter((_, nth) => nth < at || nth >= at + length));
  }

  /** With `again`, the change takes the place of the last one, as each step of a drag does. */
  fill(step: Step, nth: number, filling: Filling | undefined, again = false): void {
    const fillings = step.fillings.map((old, at) => (at === nth ? filling : old));
    this.#put({ ...step, fillings }, again);
  }

  /** Fills in the first of some steps that has a blank for it, and says whether any has. */
  give(filling: Filling, steps = this.ways.peek(), again = false): boolean {
    for (const step of steps) {
      const nth = blankFor(step, filling);
      if (nth === undefined) continue;
      this.fill(step, nth, filling, again);
      return true;
    }
    return false;
  }

  face(toward: (from: Place, facing: Angle) => Angle, again = false): void {
    const step = this.turning.peek();
    if (!step) return;
    const [piece] = this.command.find(doersOf(step)).map((it) => this.command.planned(it));
    const [given] = step.fillings.flatMap((it) => (it && "facing" in it ? (it.facing ?? []) : []));
    const from = piece?.at ?? { point: { x: 0, y: 0 }, level: "ground" };
    const fillings = step.fillings.map((it) => it ?? { point: from.point });
    this.give(
      { facing: toward(from, given ?? piece?.facing ?? 0) },
      [{ ...step, fillings }],
      again,
    );
  }

  /** Adds a piece to a group, or takes it out. */
  toggle(step: Step, nth: number, piece: PieceId): void {
    const had = piecesIn([step.fillings[nth]]);
    const pieces = had.includes(piece) ? had.filter((id) => id !== piece) : [...had, piece];
    this.fill(step, nth, pieces.length > 0 ? { pieces } : undefined);
  }

  /** The acts that the draft would have with a step's blank filled in so, whether that is listed or not. */
  trial(filling: Filling, step = this.shown.peek()): Act[] | undefined {
    const nth = step?.action.blanks.findIndex(({ blank }) => blank in filling) ?? -1;
    const fillings = step?.fillings.map((old, at) => (at === nth ? filling : old));
    const own = step && fillings && nth >= 0 ? filled(step.action, fillings) : undefined;
    return step && own && this.#with(step, own);
  }

  #selected(): PieceId[] {
    return this.command.selected.value.map(({ id }) => id);
  }

  #ordersOf(ids: PieceId[]): Step[] {
    return this.steps.value.filter((step) => doersOf(step).some((id) => ids.includes(id)));
  }

  #with({ at, length }: Step, own: Act[]): Act[] {
    const acts = this.command.draft.peek()?.acts.peek() ?? [];
    return [...acts.slice(0, at), ...own, ...acts.slice(at + length)];
  }

  /** Holds a step, which is in the draft for as long as all its blanks are filled. */
  #put(step: Step, again = false) {
    const draft = this.command.draft.peek();
    const own = filled(step.action, step.fillings) ?? [];
    if (own[0] && this.offer.peek()?.many) this.#origins.set(own[0], step.among);
    batch(() => {
      if (own.length + step.length > 0) draft?.set(this.#with(step, own), again);
      this.resume({ ...step, length: own.length });
    });
  }
}
