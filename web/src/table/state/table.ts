/** All that one browser has at a table: the game, its commands, its view and the tool in hand. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { api, problemOf } from "../../api.ts";
import type { Pen, Piece, Place, Point, Polygon, Target } from "../../protocol.ts";
import type { PaintedTag } from "../draw/tags.ts";
import { ahead, between, bounds, distance, INCH, least, onTable } from "../geometry.ts";
import { isFormed, pointsOf } from "../groups.ts";
import { type Liveries, liveries } from "../livery.ts";
import { measureIn, nameBy } from "../words.ts";
import { offersOf } from "./acts.ts";
import { Camera } from "./camera.ts";
import { Command } from "./command.ts";
import type { Game } from "./game.ts";
import { surveyGroups } from "./group-ground.ts";
import { Playback } from "./playback.ts";
import { CORNERS_NEEDED, tidied } from "./sketch.ts";

/** What a drag or a tap does. A `pointer` is waiting for one place to be shown to it. */
export type Tool =
  | { kind: "hand" | "lasso" | "tape" }
  | { kind: "pointer"; hint: string; take: (place: Place) => void }
  | { kind: "pen"; key: string; pen: Pen };

/** How a view that follows the fighting moves, and how much it shows. */
const STROLL_MS = 1200;
const CLOSE_UP = 24 * INCH;
/** The scale below which units are hard to handle, and one at which they are not. */
const TOO_SMALL = 8 / INCH;
const HANDY = 12 / INCH;

export const HAND: Tool = { kind: "hand" };

export class Table {
  readonly command: Command;
  readonly camera: Camera;
  readonly livery: Liveries;

  readonly tool = signal<Tool>(HAND);
  /** Whether roofs are on. With them off, taps go to the rooms beneath. */
  readonly roofs = signal(true);
  /** The photo of the real table, if there is one, and whether it is shown in place of the painted terrain. */
  readonly photo = signal<ImageBitmap | null>(null);
  readonly showsPhoto = signal(true);
  /** Whether the game master's panel is open, so that taps give no orders. */
  readonly umpiring = signal(false);
  /** Whether the view goes by itself, once a turn, to the thick of the fighting. */
  readonly following = signal(false);
  /** Whether, on a phone, the panel takes most of the screen. */
  readonly tallPanel = signal(false);
  /** The piece or feature that was last tapped or is under the mouse, to be named. */
  readonly inspected = signal<Target | null>(null);
  readonly hovered = signal<Target | null>(null);
  /** Where on the screen the keyboard is pointing, once it has begun to. */
  readonly cursor = signal<Point | null>(null);
  readonly lasso = signal<Point[]>([]);
  readonly tape = signal<{ from: Point; to: Point } | null>(null);
  /** The stroke that the pen is making. */
  readonly sketch = signal<Point[]>([]);
  /** Whether a piece is being dragged or wheeled. */
  readonly dragging = signal(false);
  /** The other thing that the last tap may have meant, for as long as `stands` says it can be done. */
  readonly otherMeaning = signal<{ text: string; stands(): boolean; take(): void } | null>(null);
  readonly playback = signal<Playback | null>(null);
  /** The ground that the leader of the group in hand can reach, once that is known. */
  readonly groupGround = signal<Polygon>([]);

  /** The tags as they were last painted, for taps to find. */
  tags: PaintedTag[] = [];

  readonly moment = computed(() => (this.playback.value?.moment ?? this.game.now).value);

  readonly turn = computed(() => this.moment.value.stage.turn);

  /** The draft that is on show and that taps change. */
  readonly draft = computed(() =>
    this.playback.value || this.umpiring.value ? undefined : this.command.draft.value,
  );

  readonly canFinishSketch = computed(() => {
    const tool = this.tool.value;
    return (
      tool.kind === "pen" && this.sketch.value.length >= CORNERS_NEEDED[tool.pen.stroke.stroke]
    );
  });

  /** Whether the view has come nearer by itself, and so goes back when the order has been given. */
  #closedIn = false;
  readonly #stops: (() => void)[];

  constructor(
    readonly id: string,
    readonly tokens: string[],
    readonly game: Game,
  ) {
    this.command = new Command(game, id);
    measureIn(game.info.measure);
    nameBy(game.info.labels);
    this.camera = new Camera(game.info.backdrop.size);
    this.livery = liveries(game.info.about.seats);
    this.#stops = [
      surveyGroups(this.command, game.info.backdrop.size, this.groupGround),
      this.#fetchPhoto(),
      this.tool.subscribe(() => {
        this.sketch.value = [];
      }),
      this.draft.subscribe(() => {
        this.#drawBack();
        if (this.tool.peek().kind === "pointer") this.tool.value = HAND;
      }),
      effect(() => {
        if (!this.#offersTool()) untracked(() => this.cancel());
      }),
    ];
  }

  /** Gives what stops it. The painted terrain serves if no photo comes. */
  #fetchPhoto(): () => void {
    const fetching = new AbortController();
    const show = async () => {
      const jpeg = await api.photo(this.id, fetching.signal);
      if (jpeg.size > 0) this.photo.value = await createImageBitmap(jpeg);
    };
    show().catch(() => {});
    return () => fetching.abort();
  }

  close(): void {
    for (const stop of this.#stops) stop();
    this.command.close();
    this.camera.stop();
    this.stopWatching();
  }

  /** Takes up a tool, or lays it down if it is already in hand. */
  toggle(kind: "lasso" | "tape"): void {
    this.tool.value = this.tool.peek().kind === kind ? HAND : { kind };
    this.tape.value = null;
  }

  /** Takes up a pen of an offer to draw, or lays it down if it is already in hand. */
  takePen(key: string, pen: Pen): void {
    const tool = this.tool.peek();
    const held = tool.kind === "pen" && tool.key === key && tool.pen.key === pen.key;
    this.tool.value = held ? HAND : { kind: "pen", key, pen };
    this.tape.value = null;
  }

  /** Sends the pen's stroke as an order. It stays on show until the server has answered. */
  async finishSketch(): Promise<void> {
    const [tool, draft, sketch] = [this.tool.peek(), this.draft.peek(), this.sketch.peek()];
    if (tool.kind !== "pen" || !draft) return;
    const { key, pen } = tool;
    const points = tidied(sketch, pen.stroke.stroke, this.game.info.backdrop.size);
    if (points) await draft.give([{ act: "draw", key, pen: pen.key, points }]);
    else this.game.tell("That is too small to draw. Drag further, or tap each corner.");
    if (this.sketch.peek() === sketch) this.sketch.value = [];
  }

  /** A pen lasts from one prompt to the next for as long as they offer it. */
  #offersTool(): boolean {
    const [tool, prompt] = [this.tool.value, this.draft.value?.ask.value.prompt];
    if (tool.kind !== "pen") return true;
    const offer = prompt && offersOf(prompt, "draw").find(({ key }) => key === tool.key);
    return offer?.pens.some(({ key }) => key === tool.pen.key) ?? false;
  }

  /** Lays down the tool or, if there is none, lets the selection go. */
  cancel(): void {
    if (this.tool.peek().kind === "hand") this.command.select([]);
    this.tool.value = HAND;
    this.tape.value = null;
    this.inspected.value = null;
  }

  /** Looks at some pieces and any other places, with a little room round them. */
  lookAt(pieces: readonly Piece[], also: Point[] = [], duration?: number): void {
    const points = [...pointsOf(pieces), ...also];
    if (points.length > 0) this.camera.frame(bounds(points, 3 * INCH), duration);
  }

  /**
   * On a small screen, comes near enough to a selected unit to handle it, with its targets and the
   * ground before it in view; or draws back to show all of several.
   */
  attendToSelection(): void {
    const [{ camera, command }, selected] = [this, this.command.selected.peek()];
    const [first, second] = selected.map((piece) => command.planned(piece));
    if (!first || !(isFormed(first) || command.acting.offer.peek())) return;
    if (second) {
      if (this.#closedIn) this.#drawBack();
      else if (!selected.every(({ at }) => camera.sees(at.point))) this.lookAt(selected);
    } else if (camera.view.peek().scale < TOO_SMALL) {
      const foes = command.targetPieces.peek().filter(({ seat }) => seat !== first.seat);
      const before = ahead(first.at.point, first.facing ?? 0, 8 * INCH);
      const ground = command.acting.going
        .peek()
        ?.action.blanks.flatMap((it) => (it.blank === "point" && it.ground) || []);
      // The ground toward the table's edge matters least, and would keep the view from coming near.
      const centre = between({ x: 0, y: 0 }, this.game.info.backdrop.size);
      const isInward = (at: Point) => distance(at, centre) < distance(first.at.point, centre);
      const keep = [
        ...(ground ?? []).filter(isInward),
        ...(first.facing === null ? [] : [onTable(before, this.game.info.backdrop.size)]),
        ...pointsOf(foes),
      ];
      if (camera.closeIn(first.at.point, HANDY, keep)) this.#closedIn = true;
    }
  }

  #drawBack() {
    if (this.#closedIn) this.camera.showAll();
    this.#closedIn = false;
  }

  /** Looks at the most melees that one view can hold or, if there are none, at the whole table. */
  lookAtFighting(): void {
    const fighting = this.moment.peek().scene.pieces.filter(({ engaged }) => engaged);
    const near = ({ at }: Piece) =>
      fighting.filter((other) => distance(other.at.point, at.point) < CLOSE_UP / 2);
    const thickest = least(fighting.map(near), ({ length }) => -length)?.map(({ at }) => at.point);
    if (thickest) this.camera.frame(bounds(thickest), STROLL_MS, CLOSE_UP);
    else this.camera.showAll(STROLL_MS);
  }

  /** The pieces of the seat being commanded or, between orders, of all that are held. */
  ownPieces(): Piece[] {
    const asked = this.draft.peek()?.seat;
    const mine = ({ seat, is_neutral }: Piece) =>
      !is_neutral && (asked === undefined ? this.game.holds(seat) : seat === asked);
    return this.moment.peek().scene.pieces.filter(mine);
  }

  async watchAgain(): Promise<void> {
    try {
      const { frames } = await api.replay(this.id, this.tokens);
      this.stopWatching();
      this.playback.value = new Playback(frames);
    } catch (error) {
      this.game.tell(problemOf(error).message);
    }
  }

  stopWatching(): void {
    this.playback.peek()?.pause();
    this.playback.value = null;
    this.following.value = false;
  }

  async export(): Promise<void> {
    await api
      .exportGame(this.id, this.tokens)
      .catch((error: unknown) => this.game.tell(problemOf(error).message));
  }
}
