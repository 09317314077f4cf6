/** Commanding the seats of this browser: the pieces that are selected, and what they are told to do. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Act, Angle, Offer, Piece, PieceId, Place, Seat, Target } from "../../protocol.ts";
import { unsettle } from "../../ui/haste.ts";
import { distance } from "../geometry.ts";
import { grouped, isHandled, isLeader, lineOf } from "../groups.ts";
import { Acting, doersOf, type Step } from "./acting.ts";
import { isOpen } from "./actions.ts";
import {
  aimsOf,
  assigned,
  assignmentOf,
  assignmentsOnlyFor,
  drillsOf,
  excused,
  goalOf,
  isJourney,
  journey,
  limited,
  type OfferOf,
  offersOf,
  pickedFor,
  picking,
  reaimed,
} from "./acts.ts";
import type { Draft } from "./draft.ts";
import type { Game } from "./game.ts";
import { type Ghost, ghostsOf, trayOf } from "./ghosts.ts";
import { keptTogether } from "./goals.ts";
import { byId } from "./scene.ts";
import { SeatDrafts } from "./seat-drafts.ts";

interface Selection {
  draft: Draft;
  pieces: PieceId[];
  /** The draft's acts as they were when the pieces were selected. */
  since: Act[];
}

export class Command {
  readonly drafts: ReadonlySignal<Draft[]>;
  readonly #chosen = signal<Draft | null>(null);
  readonly #selection = signal<Selection | null>(null);
  readonly #armed = signal<{ draft: Draft; option: string } | null>(null);
  readonly #seats: SeatDrafts;
  readonly acting: Acting = new Acting(this);

  /** The drafts that the game waits for. */
  readonly asked = computed(() => this.drafts.value.filter(({ optional }) => !optional));

  /** The draft that taps and buttons change. A seat that is not waited for must be chosen afresh. */
  readonly draft = computed(() => {
    const [drafts, asked, chosen] = [this.drafts.value, this.asked.value, this.#chosen.value];
    const wanted =
      drafts.find((it) => it === chosen) ?? asked.find((it) => it.seat === chosen?.seat);
    return wanted ?? asked[0] ?? drafts[0];
  });

  /** The pieces that wait to be set down. */
  readonly tray = computed(() => {
    const draft = this.draft.value;
    // A hidden unit is in reserve, but its own side sees it on the table.
    const shown = byId(this.game.now.value.scene.pieces);
    return draft ? trayOf(draft.ask.value.prompt).filter(({ id }) => !shown.has(id)) : [];
  });

  readonly pieces = computed(() => byId([...this.tray.value, ...this.game.now.value.scene.pieces]));

  /** The pieces that the draft moves, as they would then stand. */
  readonly ghosts = computed(() => {
    const draft = this.draft.value;
    return draft ? ghostsOf(draft, this.pieces.value) : new Map<PieceId, Ghost>();
  });

  readonly selected = computed((): Piece[] => {
    const [selection, draft] = [this.#selection.value, this.draft.value];
    if (!draft) return [];
    const held = this.acting.held.value;
    if (held && doersOf(held).length > 0) return this.find(doersOf(held));
    if (selection?.draft !== draft) return this.#obvious(draft);
    return this.find(selection.pieces.filter((id) => draft.able.value.has(id)));
  });

  /** Whether the player has chosen pieces and has yet to tell them anything. */
  readonly awaitsOrder = computed(() => {
    const [selection, draft] = [this.#selection.value, this.draft.value];
    return selection?.draft === draft && selection?.since === draft?.acts.value;
  });

  /** The drills that any of the selection can do, and whether all of those have been told to. */
  readonly drills = computed(() => {
    const draft = this.draft.value;
    if (!draft) return [];
    return drillsOf(draft.ask.value.prompt).flatMap((offer) => {
      const pieces = this.selected.value.filter(({ id }) => offer.pieces.includes(id));
      const picked = pickedFor(draft.acts.value, offer.key);
      const given = pieces.every(({ id }) => picked.includes(id));
      return pieces.length > 0 ? [{ offer, pieces, given }] : [];
    });
  });

  /** Whether a target can be given to all at once. Units that could also move, or have ways to choose among, are chosen first. */
  readonly actTogether = computed(() => {
    const draft = this.draft.value;
    if (!draft) return false;
    const plain = (offer: Offer) => offer.offer === "target" && offer.options.length === 0;
    return (
      draft.ask.value.prompt.offers.every(plain) || !this.find(draft.able.value).every(isHandled)
    );
  });

  /** The special ways in which the selection can act on a target. */
  readonly options = computed(() => {
    const all = this.#aims().flatMap(({ options }) => options);
    return [...grouped(all, ({ key }) => key).values()].flatMap((alike) => alike.slice(0, 1));
  });

  /** The one of those that the next target will be given. */
  readonly option = computed(() => {
    const armed = this.#armed.value;
    const open = this.options.value.some(({ key }) => key === armed?.option);
    return armed && open && armed.draft === this.draft.value ? armed.option : null;
  });

  /** What the selection, or else any piece, can be aimed at in the way that is armed. */
  readonly targets = computed((): Target[] => {
    if (this.acting.offer.value) return this.acting.targets.value.map((piece) => ({ piece }));
    const option = this.option.value;
    return this.#aims()
      .filter(({ options }) => option === null || options.some(({ key }) => key === option))
      .flatMap(({ targets }) => targets);
  });

  /** The pieces among those. */
  readonly targetPieces = computed(() =>
    this.find(this.targets.value.flatMap((it) => ("piece" in it ? it.piece : []))),
  );

  constructor(
    private readonly game: Game,
    gameId = "",
  ) {
    this.#seats = new SeatDrafts(game, gameId, (old, draft) => {
      const selection = this.#selection.peek();
      if (selection?.draft === old) this.#selection.value = { ...selection, draft };
    });
    this.drafts = this.#seats.all;
  }

  close(): void {
    this.#seats.close();
  }

  /** Those of the pieces that are on the table or in the tray. */
  find(ids: Iterable<PieceId>): Piece[] {
    const pieces = this.pieces.value;
    return [...ids].flatMap((id) => pieces.get(id) ?? []);
  }

  inTray(piece: Piece): boolean {
    return this.tray.value.includes(piece);
  }

  /** Whether the draft sends a piece somewhere, aims it, or has it do an action. */
  hasOrder(piece: PieceId): boolean {
    const acts = this.draft.value?.acts.value ?? [];
    const steps = this.acting.steps.value;
    return (
      assignmentOf(acts, piece) !== undefined || steps.some((it) => doersOf(it).includes(piece))
    );
  }

  /** A piece as the draft would leave it. */
  planned(piece: Piece): Piece {
    return this.ghosts.value.get(piece.id)?.piece ?? piece;
  }

  choose(seat: Seat): void {
    this.#chosen.value = this.drafts.peek().find((draft) => draft.seat === seat) ?? null;
  }

  select(pieces: readonly Piece[], draft = this.draft.peek()): void {
    const idsOf = (all: readonly Piece[]) => all.map(({ id }) => id);
    const [ids, before] = [idsOf(pieces), idsOf(this.selected.peek())];
    batch(() => {
      if (`${ids}` !== `${before}`) this.#armed.value = null;
      if (draft) this.choose(draft.seat);
      this.#selection.value = draft ? { draft, pieces: ids, since: draft.acts.peek() } : null;
      this.acting.begin();
    });
  }

  /** Once the rules allow where the tray's selected pieces are set down, the next comes to hand. */
  async takeNextFromTray(): Promise<void> {
    const [draft, selection] = [this.draft.peek(), this.#selection.peek()];
    if (!draft) return;
    const [acts, able] = [draft.acts.peek(), draft.able.peek()];
    // A piece that had a good place already is being corrected, and may be again.
    const isNew = (piece: Piece) =>
      this.inTray(piece) && this.ghosts.peek().get(piece.id)?.barred !== false;
    const next = this.tray.peek().find(({ id }) => able.has(id) && !this.hasOrder(id));
    if (!next || this.acting.offer.peek()?.many === false || this.acting.held.peek()?.length === 0)
      return;
    if (!this.selected.peek().every(isNew) || !(await draft.allows(acts))) return;
    if (acts !== draft.acts.peek() || selection !== this.#selection.peek()) return;
    this.select([next], draft);
    unsettle();
  }

  /** The line that a unit stands in, as far as a group of them may be given an order. */
  lineOf(piece: Piece): Piece[] {
    const firsts = this.draft.value?.actions.value?.actions
      .filter(isOpen)
      .map((it) => it.blanks[0]);
    const ids = firsts?.flatMap((blank) => (blank?.blank === "pieces" ? blank.pieces : []));
    return lineOf(
      piece,
      this.find(ids?.filter((id) => id === piece.id || !this.#goesApart(id)) ?? []),
    );
  }

  /** Whether any of the selection can be sent to a place. */
  canSend(): boolean {
    return this.#way() !== undefined;
  }

  /**
   * Sends the selected pieces toward a place, and says whether any of them can be sent.
   * A gun that has been turned keeps its new facing, and so does a unit that goes alone.
   */
  send(goal: Place, again = false): boolean {
    const [draft, way] = [this.draft.peek(), this.#way()];
    if (!draft || !way) return false;
    const [before, pieces] = [draft.acts.peek(), this.find(way.pieces)];
    const turned = pieces.flatMap((piece) => {
      const bound = assignmentOf(before, piece.id);
      const facing = bound && isJourney(bound) ? bound.facing : undefined;
      const keeps = facing !== undefined && (pieces.length === 1 || !isHandled(piece));
      return keeps ? { id: piece.id, facing } : [];
    });
    const { prompt } = draft.ask.peek();
    const to = keptTogether(prompt, pieces, goal);
    let acts = assigned(before, journey(way.kind, way.pieces, to));
    for (const { id, facing } of turned) acts = assigned(acts, journey(way.kind, [id], to, facing));
    draft.set(limited(acts, prompt), again);
    return true;
  }

  /** Whether a piece has a facing and may be given another. */
  turns({ id, facing }: Piece): boolean {
    if (this.acting.turning.value) return facing !== null;
    const prompt = this.draft.value?.ask.value.prompt;
    const offers = prompt ? offersOf(prompt, "move", "place") : [];
    return facing !== null && offers.some(({ pieces }) => pieces.includes(id));
  }

  /** Turns each selected piece that has a facing, where it stands or where it is bound. */
  face(toward: (from: Place, facing: Angle) => Angle, again = false): void {
    this.acting.face(toward, again);
    const [draft, way] = [this.draft.peek(), this.#way()];
    if (!draft || !way) return;
    let acts = draft.acts.peek();
    for (const piece of this.find(way.pieces)) {
      if (piece.facing === null) continue;
      const [assignment, end] = [assignmentOf(draft.acts.peek(), piece.id), this.planned(piece)];
      const bound = assignment && isJourney(assignment) ? assignment : undefined;
      const turned = toward(end.at, bound?.facing ?? end.facing ?? piece.facing);
      // A group's goal is its first piece's, and the others' lie beside it.
      const follows = isHandled(piece) && bound?.pieces[0] !== piece.id;
      const goal = !bound ? piece.at : follows ? end.at : goalOf(bound);
      acts = assigned(acts, journey(way.kind, [piece.id], goal, turned));
    }
    if (acts !== draft.acts.peek()) draft.set(limited(acts, draft.ask.peek().prompt), again);
  }

  /** Tells the selection to do a drill or, if it has been told already, not to. */
  drill({ key }: OfferOf<"pick">): void {
    const [draft, drill] = [
      this.draft.peek(),
      this.drills.peek().find((it) => it.offer.key === key),
    ];
    if (!draft || !drill) return;
    const ids = drill.pieces.map(({ id }) => id);
    const without = excused(draft.acts.peek(), drill.offer, ids);
    draft.set(
      drill.given ? without : picking(without, drill.offer, [...pickedFor(without, key), ...ids]),
    );
  }

  /** Whether the prompt lists this among its targets. */
  offers(target: Target): boolean {
    return this.#aimers(target).length > 0;
  }

  /** Arms a special way of acting, or none. Pieces that have a target act on it in that way, or not at all. */
  takeOption(option: string | null): void {
    const [draft, [first]] = [this.draft.peek(), this.selected.peek()];
    if (!draft) return;
    this.#armed.value = option === null ? null : { draft, option };
    const assignment = first && assignmentOf(draft.acts.peek(), first.id);
    if (assignment?.act !== "target") return;
    if (this.#waysAt(assignment.target).some((key) => key === option)) this.aim(assignment.target);
    else this.hold(assignment.pieces);
  }

  /** Aims the selected pieces, or else all that could be, at a target. */
  aim(target: Target): void {
    const draft = this.draft.peek();
    if (!draft) return;
    const selected = this.selected.peek();
    const pieces = selected.length > 0 ? selected : this.find(new Set(this.#aimers(target)));
    const mark = "piece" in target ? this.pieces.peek().get(target.piece) : undefined;
    const fields = draft.ask.peek().fields_of_fire;
    const beyond = ({ id, at }: Piece) => {
      const range = fields.find(({ pieces }) => pieces.includes(id))?.range ?? 0;
      return mark ? distance(at.point, mark.at.point) - range : 0;
    };
    // Nearest first: those who can are then together, which takes the fewest questions to find.
    const ids = [...pieces].sort((a, b) => beyond(a) - beyond(b)).map(({ id }) => id);
    const inRange = pieces.filter((piece) => beyond(piece) <= 0).length;
    const assignment = {
      act: "target",
      pieces: ids,
      target,
      option: this.option.peek() ?? undefined,
    } as const;
    const [only, second] = ids;
    if (second !== undefined) void draft.aimAble(assignment, inRange);
    if (only === undefined || second !== undefined) return;
    const [ways, old] = [this.#waysAt(target), assignmentOf(draft.acts.peek(), only)];
    const had = ways.filter((key) => old?.act === "target" && old.option === key);
    const tries = assignment.option ? [assignment.option] : new Set([...had, undefined, ...ways]);
    void draft.assignFirst([...tries].map((option) => ({ ...assignment, option })));
  }

  /** Aims those of the selection that are offered a target at it, as one step of a drag. */
  point(target: Target, again: boolean): void {
    const [draft, able] = [this.draft.peek(), this.#aimers(target)];
    const pieces = this.selected.peek().flatMap(({ id }) => (able.includes(id) ? id : []));
    const option = this.option.peek() ?? undefined;
    draft?.set(reaimed(draft.acts.peek(), { act: "target", pieces, target, option }), again);
  }

  /** Takes away the assignments and drills of some pieces. */
  hold(pieces: readonly PieceId[]): void {
    const [draft, held] = [this.draft.peek(), new Set(pieces)];
    if (!draft) return;
    const rest = assignmentsOnlyFor(draft.acts.peek(), (piece) => !held.has(piece));
    const drills = drillsOf(draft.ask.peek().prompt);
    draft.set(drills.reduce((acts, offer) => excused(acts, offer, pieces), rest));
  }

  async takeBack(seat: Seat): Promise<void> {
    if (await this.#seats.takeBack(seat)) this.choose(seat);
  }

  /** What needs no selecting: the first piece of a tray, or the one unit that a prompt is about. */
  #obvious(draft: Draft): Piece[] {
    const able = this.find(draft.able.value);
    const alone = able.length === 1 && offersOf(draft.ask.value.prompt, "buttons").length === 0;
    const obvious = !draft.optional && (alone || able.every((piece) => this.inTray(piece)));
    return obvious ? able.slice(0, 1).filter((it) => isHandled(it) || draft.actions.value) : [];
  }

  /** The offers of targets that are open to the selection or, if there is none, to any piece. */
  #aims(target?: Target): OfferOf<"target">[] {
    const [draft, ids] = [this.draft.value, this.selected.value.map(({ id }) => id)];
    if (!draft) return [];
    const actors = ids.length > 0 ? ids : this.actTogether.value ? [...draft.able.value] : [];
    return aimsOf(draft.widened.value, actors, target);
  }

  /** Whether a piece is a leader with an order of his own. */
  #goesApart(piece: PieceId): boolean {
    const isOwn = (step: Step) => `${doersOf(step)}` === `${piece}`;
    return this.acting.steps.value.some(isOwn) && this.find([piece]).some(isLeader);
  }

  /** The keys of the special ways in which the selection can act on a target. */
  #waysAt(target: Target): string[] {
    return this.#aims(target).flatMap(({ options }) => options.map(({ key }) => key));
  }

  #aimers(target: Target): PieceId[] {
    const draft = this.draft.peek();
    const offers = draft ? aimsOf(draft.widened.peek(), [...draft.able.peek()], target) : [];
    return offers.flatMap(({ pieces }) => pieces);
  }

  /** How the selected pieces can get about, and which of them can. */
  #way() {
    const prompt = this.draft.peek()?.ask.peek().prompt;
    const offers = prompt ? offersOf(prompt, "move", "place") : [];
    const ids = this.selected.peek().map(({ id }) => id);
    const kind = offers.find(({ pieces }) => ids.some((id) => pieces.includes(id)))?.offer;
    const able = new Set(offers.flatMap(({ offer, pieces }) => (offer === kind ? pieces : [])));
    return kind && { kind, pieces: ids.filter((id) => able.has(id)) };
  }
}
