/** The seats that this browser commands: their drafts, and the pieces that are selected. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Act, Angle, Piece, PieceId, Place, Seat, Target, You } from "../../protocol.ts";
import { distance } from "../geometry.ts";
import {
  assigned,
  errandsOnlyFor,
  goalOf,
  isJourney,
  journey,
  offersOf,
  sameTarget,
} from "./acts.ts";
import { Draft } from "./draft.ts";
import type { Game } from "./game.ts";
import { byId } from "./scene.ts";

export class Command {
  readonly drafts = signal<Draft[]>([]);
  readonly #chosen = signal<Seat | null>(null);
  readonly #selection = signal<{ draft: Draft; pieces: PieceId[] } | null>(null);
  /** Orders that are being taken back, with which their seats' next drafts begin. */
  readonly #recalled = new Map<Seat, Act[]>();
  readonly #stops: (() => void)[];

  /** The draft that taps and buttons change. */
  readonly draft = computed(() => {
    const drafts = this.drafts.value;
    return drafts.find(({ seat }) => seat === this.#chosen.value) ?? drafts[0];
  });

  readonly pieces = computed(() => byId(this.game.now.value.scene.pieces));

  readonly selected = computed(() => {
    const [selection, draft] = [this.#selection.value, this.draft.value];
    if (!draft || selection?.draft !== draft) return [];
    return this.find(selection.pieces.filter((id) => draft.able.value.has(id)));
  });

  constructor(private readonly game: Game) {
    this.#stops = [
      effect(() => {
        const you = game.you.value;
        untracked(() => this.#follow(you));
      }),
      game.now.subscribe(() => {
        for (const draft of this.drafts.peek()) void draft.check();
      }),
    ];
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  /** Those of the pieces that are on the table. */
  find(ids: Iterable<PieceId>): Piece[] {
    const pieces = this.pieces.value;
    return [...ids].flatMap((id) => pieces.get(id) ?? []);
  }

  choose(seat: Seat): void {
    this.#chosen.value = seat;
  }

  select(pieces: readonly Piece[], draft = this.draft.peek()): void {
    batch(() => {
      if (draft) this.choose(draft.seat);
      this.#selection.value = draft ? { draft, pieces: pieces.map(({ id }) => id) } : null;
    });
  }

  /** Sends the selected pieces toward a place, and says whether any of them can be sent. */
  send(goal: Place, again = false): boolean {
    const [draft, way] = [this.draft.peek(), this.#way()];
    if (!draft || !way) return false;
    draft.set(assigned(draft.acts.peek(), journey(way.kind, way.pieces, goal)), again);
    return true;
  }

  /** Turns each selected piece that has a facing, where it stands or where it is bound. */
  face(toward: (from: Place, facing: Angle) => Angle): void {
    const [draft, way] = [this.draft.peek(), this.#way()];
    if (!draft || !way) return;
    let acts = draft.acts.peek();
    for (const { id, at, facing } of this.find(way.pieces)) {
      if (facing === null) continue;
      const bound = acts.filter(isJourney).find(({ pieces }) => pieces.includes(id));
      const end = draft.verdict.peek()?.ends.find(({ piece }) => piece === id)?.at ?? at;
      const turned = toward(end, bound?.facing ?? facing);
      acts = assigned(acts, journey(way.kind, [id], bound ? goalOf(bound) : at, turned));
    }
    draft.set(acts);
  }

  /** Whether the prompt lists this among its targets. */
  offers(target: Target): boolean {
    return this.#aimers(target).length > 0;
  }

  /** Aims the selected pieces, or else all that could be, at a target. */
  aim(target: Target): void {
    const draft = this.draft.peek();
    if (!draft) return;
    const selected = this.selected.peek();
    const pieces = selected.length > 0 ? selected : this.find(this.#aimers(target));
    const mark = "piece" in target ? this.pieces.peek().get(target.piece) : undefined;
    const fields = draft.ask.peek().fields_of_fire;
    const beyond = ({ id, at }: Piece) => {
      const range = fields.find(({ pieces }) => pieces.includes(id))?.range ?? 0;
      return mark ? distance(at.point, mark.at.point) - range : 0;
    };
    // Nearest first: those who can are then together, which takes the fewest questions to find.
    const ids = [...pieces].sort((a, b) => beyond(a) - beyond(b)).map(({ id }) => id);
    const inRange = pieces.filter((piece) => beyond(piece) <= 0).length;
    if (ids.length > 0) void draft.assignAble({ act: "target", pieces: ids, target }, inRange);
  }

  /** Takes away the errands of some pieces. */
  hold(pieces: readonly PieceId[]): void {
    const [draft, held] = [this.draft.peek(), new Set(pieces)];
    draft?.set(errandsOnlyFor(draft.acts.peek(), (piece) => !held.has(piece)));
  }

  async takeBack(seat: Seat): Promise<void> {
    const order = this.game.you.peek().seats.find((yours) => yours.seat === seat)?.undo;
    if (!order) return;
    this.#recalled.set(seat, order.acts);
    if (await this.game.request({ type: "undo", seat })) this.choose(seat);
    this.#recalled.delete(seat);
  }

  #aimers(target: Target): PieceId[] {
    const prompt = this.draft.peek()?.ask.peek().prompt;
    return (prompt ? offersOf(prompt, "target") : [])
      .filter(({ targets }) => targets.some((other) => sameTarget(other, target)))
      .flatMap(({ pieces }) => pieces);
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

  /** A draft lasts as long as its prompt, through other seats' orders and lost connections. */
  #follow({ seats }: You) {
    const drafts = this.drafts.peek();
    this.drafts.value = seats.flatMap(({ seat, ask }) => {
      if (!ask) return [];
      const same = drafts.find((draft) => {
        const { id, era } = draft.ask.peek();
        return draft.seat === seat && id === ask.id && era === ask.era;
      });
      same?.renew(ask);
      return same ?? new Draft(this.game, seat, ask, this.#recalled.get(seat));
    });
  }
}
