/** Paints the canvas whenever anything on it changes, and for as long as anything moves. */

import { computed, effect } from "@preact/signals";
import type { Feature, Piece, PieceId, Target } from "../../protocol.ts";
import { between, clamp } from "../geometry.ts";
import { isCovered, levelsAt } from "../ground.ts";
import { grouped, isHandled } from "../groups.ts";
import { prefersStillness } from "../state/camera.ts";
import type { Table } from "../state/table.ts";
import {
  footprints,
  ghostTags,
  paintHalo,
  paintLasso,
  paintOverlay,
  paintSketch,
  paintTape,
  paintUnderlay,
  reachTags,
  readingTags,
} from "./chalk.ts";
import { flagSize, paintFeature, standsTall } from "./features.ts";
import { guideTags, paintGuides } from "./guides.ts";
import { handleOf, paintHandle } from "./handle.ts";
import { Motion } from "./motion.ts";
import { fill, INK, inTableUnits, type Pen, penOf, stroke, type View } from "./pen.ts";
import { Painter, type Shown } from "./pieces.ts";
import { planOf } from "./plan.ts";
import { captionsOf, heightOf, paintTags, pieceTags, type Tag } from "./tags.ts";
import { paintLabels } from "./terrain.ts";
import { TerrainCache } from "./terrain-cache.ts";
import { asSeen, TOKENS } from "./tokens.ts";

function standingOf(shown: Shown[]): Piece[] {
  return shown.filter(({ fallen }) => fallen === undefined).map(({ piece }) => piece);
}

export class Renderer {
  readonly #pen: Pen;
  readonly #painter: Painter;
  readonly #terrain: TerrainCache;
  readonly #motion = new Motion();
  readonly #stop: () => void;
  #frame = 0;

  readonly #plan = computed(() => {
    const draft = this.table.draft.value;
    return draft && planOf(this.table, draft);
  });

  /** The pieces that show only faintly: those under a roof or, with the roofs off, over a room. */
  readonly #veiled = computed(() => {
    const { backdrop } = this.table.game.info;
    const overRoom = ({ at }: Piece) =>
      at.level === "top" && levelsAt(backdrop, at.point).length > 1;
    const veiled = this.table.roofs.value ? ({ at }: Piece) => isCovered(backdrop, at) : overRoom;
    return new Set(this.table.moment.value.scene.pieces.filter(veiled).map(({ id }) => id));
  });

  readonly #captions = computed(() => {
    const { moment, game, livery, command } = this.table;
    const waiting = command.tray.value.filter(isHandled);
    return captionsOf([...moment.value.scene.pieces, ...waiting], livery, (seat) =>
      game.holds(seat),
    );
  });

  /** Everything that a picture depends on, so that a change in any of it asks for a new one. */
  readonly #sight = computed(() => ({
    view: this.table.camera.view.value,
    moment: this.table.moment.value,
    roofs: this.table.roofs.value,
    plan: this.#plan.value,
    guides: this.#plan.value?.guides ?? this.table.moment.value.scene.guides,
    handle: handleOf(this.table, this.table.camera.view.value),
    dragging: this.table.dragging.value,
    tool: this.table.tool.value,
    sketch: this.table.sketch.value,
    photo: this.table.showsPhoto.value ? this.table.photo.value : null,
    lasso: this.table.lasso.value,
    tape: this.table.tape.value,
    named: [this.table.hovered.value, this.table.inspected.value],
  }));

  constructor(
    private readonly table: Table,
    canvas: HTMLCanvasElement,
  ) {
    this.#pen = penOf(canvas);
    this.#painter = new Painter(table.livery);
    this.#terrain = new TerrainCache(table.game.info.backdrop, () => this.#request());
    this.#stop = effect(() => {
      const acted = !document.hidden && !prefersStillness();
      this.#motion.show(this.#sight.value.moment, acted, performance.now());
      this.#request();
    });
  }

  close(): void {
    this.#stop();
    this.#terrain.close();
    cancelAnimationFrame(this.#frame);
  }

  /** Makes every picture afresh. */
  refresh(): void {
    this.#terrain.forget();
    this.reletter();
  }

  /** Makes afresh the pictures that bear letters, as when a font has arrived. */
  reletter(): void {
    this.#painter.forget();
    this.#request();
  }

  #request() {
    this.#frame ||= requestAnimationFrame(() => this.paint());
  }

  paint(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const [pen, now] = [this.#pen, performance.now()];
    const { view, moment, roofs, plan, guides, photo } = this.#sight.peek();
    if (view.scale === 0) return;
    const [{ features, terrain }, { size }] = [moment.scene, this.table.game.info.backdrop];
    this.#clear(view);
    this.#terrain.paint(pen, view, terrain, roofs, photo);
    paintLabels(pen, view, this.table.game.info.backdrop);
    inTableUnits(pen, view);
    this.#paintFeatures(features.filter((feature) => !standsTall(feature)));
    this.#motion.paintGraves(pen, this.table.livery);
    paintGuides(pen, view, [...guides, ...(plan?.foreseen ?? [])], this.table.livery, size);
    if (plan) paintUnderlay(pen, view, plan, size);
    const shown = this.#motion
      .pieces(now)
      .map((one) => ({ ...one, piece: asSeen(one.piece, view) }));
    this.#paintPieces(view, shown);
    this.#paintGhosts(view);
    this.#paintFeatures(features.filter(standsTall));
    this.#motion.paintSmoke(pen, now);
    this.#paintMarks(view, shown);
    if (this.#motion.busy) this.#request();
  }

  #clear({ width, height, density }: View) {
    const { canvas } = this.#pen;
    const [across, down] = [Math.ceil(width * density), Math.ceil(height * density)];
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
    }
    this.#pen.resetTransform();
    this.#pen.clearRect(0, 0, across, down);
  }

  #paintFeatures(features: Feature[]) {
    const { view } = this.#sight.peek();
    for (const feature of features) {
      const size = standsTall(feature) ? flagSize(view) : 1;
      paintFeature(this.#pen, feature, this.table.livery(feature.seat), size);
    }
  }

  /** Selected pieces go over the rest, or their halo would be lost in a crowd. */
  #paintPieces(view: View, shown: Shown[]) {
    const [pen, veiled, { roofs, plan }] = [this.#pen, this.#veiled.peek(), this.#sight.peek()];
    const standing = standingOf(shown);
    const [engaged, hidden] = [
      standing.filter((it) => it.engaged),
      standing.filter((it) => it.hidden),
    ];
    fill(pen, footprints(engaged, 130), "#ff5a1f99");
    fill(pen, footprints(engaged.filter(isHandled), 380), "#ff5a1f77");
    stroke(pen, footprints(hidden, 260), INK, 50, [120, 90]);
    const selected = new Set(plan?.selected.map(({ id }) => id));
    const left = this.#left();
    const layers = grouped(shown, ({ piece: { id } }) =>
      left.has(id) ? "left" : selected.has(id) ? "selected" : veiled.has(id) ? "veiled" : "plain",
    );
    const faint = (by: number) => (one: Shown) => ({ ...one, opacity: one.opacity * by });
    this.#painter.paint(pen, view, layers.get("veiled")?.map(faint(roofs ? 0.5 : 0.22)) ?? []);
    this.#painter.paint(pen, view, layers.get("left")?.map(faint(0.35)) ?? []);
    this.#painter.paint(pen, view, layers.get("plain") ?? []);
    paintHalo(pen, view, standingOf(layers.get("selected") ?? []));
    this.#painter.paint(pen, view, layers.get("selected") ?? []);
  }

  /** The units and markers that are shown where they are bound, and only faintly where they are. */
  #left(): Set<PieceId> {
    const ghosts = this.#sight.peek().plan?.ghosts ?? [];
    return new Set(ghosts.flatMap(({ piece }) => (isHandled(piece) ? piece.id : [])));
  }

  #paintGhosts(view: View) {
    const { plan } = this.#sight.peek();
    for (const { piece: bound, barred } of plan?.ghosts ?? []) {
      const [piece, handled] = [asSeen(bound, view), isHandled(bound)];
      const selected = plan?.selected.some(({ id }) => id === piece.id);
      if (handled && (selected || barred)) paintHalo(this.#pen, view, [piece], barred);
      const opacity = handled && !barred ? 1 : 0.6;
      if (handled || piece.facing !== null)
        this.#painter.paint(this.#pen, view, [{ piece, opacity }]);
    }
  }

  #paintMarks(view: View, shown: Shown[]) {
    const [pen, { livery, game }] = [this.#pen, this.table];
    const { plan, guides, handle, dragging, tool, sketch, lasso, tape, named } = this.#sight.peek();
    if (plan) paintOverlay(pen, view, plan);
    if (lasso.length > 1) paintLasso(pen, view, lasso);
    if (tool.kind === "pen") paintSketch(pen, view, tool.pen, sketch);
    const reading = tape ? [paintTape(pen, view, tape.from, tape.to)] : [];
    const left = this.#left();
    const staying = standingOf(shown).filter(({ id }) => !left.has(id));
    const bound = plan?.ghosts.map(({ piece }) => asSeen(piece, view)).filter(isHandled) ?? [];
    const clearOf = [...staying.filter(isHandled), ...bound];
    // The panel has the selection's states, which here would hide the ground that it can reach.
    const tagged = [...staying, ...bound].map((piece) =>
      plan?.selected.some(({ id }) => id === piece.id) ? { ...piece, marks: [] } : piece,
    );
    const small = [
      ...(plan ? reachTags(view, plan, staying, game.info.backdrop.size) : []),
      ...guideTags(view, guides, livery),
      ...pieceTags(tagged, this.#captions.peek(), view, livery),
    ];
    const spent = plan ? ghostTags(view, plan, dragging) : [];
    // Under a finger it must be read at all costs. At rest the panel says it too, so it gives way.
    const [urgent, calm] = dragging ? [spent, []] : [[], spent];
    const large = [...reading, ...urgent, ...named.flatMap((it) => this.#nameTag(it))];
    const readings = plan ? readingTags(view, plan, livery, dragging) : [];
    this.table.tags = paintTags(pen, view, [
      { tags: large, size: 15 },
      { tags: [...calm, ...readings], size: 13, clearOf },
      { tags: small, size: clamp(view.scale * 700, 9, 13), clearOf },
    ]);
    inTableUnits(pen, view);
    if (handle) paintHandle(pen, view, handle);
  }

  #nameTag(thing: Target | null): Tag[] {
    const { view, moment } = this.#sight.peek();
    const lift = 18 + view.scale * 600;
    if (thing && "feature" in thing) {
      const feature = moment.scene.features.find(({ id }) => id === thing.feature);
      if (!feature) return [];
      return [{ text: feature.name, at: between(feature.from, feature.to), colour: INK, lift }];
    }
    const piece = moment.scene.pieces.find(({ id }) => id === thing?.piece);
    if (!piece) return [];
    const facts = [
      piece.name,
      piece.is_neutral
        ? ""
        : this.table.game.seatName(piece.seat) +
          (piece.unit === null ? "" : `, unit ${piece.unit}`),
      { top: "up on top", indoors: "indoors", ground: "" }[piece.at.level],
      piece.engaged && !(piece.symbol in TOKENS) ? "in a melee" : "",
      ...(piece.notes ?? []),
      piece.hidden ? "hidden from the enemy" : "",
    ];
    const above = isHandled(piece) ? lift + view.scale * heightOf(asSeen(piece, view), view) : lift;
    return [
      { text: facts.filter(Boolean).join(" · "), at: piece.at.point, colour: INK, lift: above },
    ];
  }
}
