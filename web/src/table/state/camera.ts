/** Which part of the table is in view. */

import { signal } from "@preact/signals";
import type { Point } from "../../protocol.ts";
import { toScreen, toTable, type View } from "../draw/pen.ts";
import { EDGE } from "../draw/terrain.ts";
import { type Box, between, bounds, clamp, corners, INCH, inBox, middle } from "../geometry.ts";

/** The nearest view, in pixels to the inch. */
const NEAREST = 160;
/** When the camera goes somewhere by itself, it usually shows at least this much each way. */
const LEAST_FRAMED = 35 * INCH;
/** The tools cover this much of the foot of the view. */
export const TOOL_PIXELS = 56;
/** A marker on the table's edge overhangs it by about this much. */
const MARGIN_PIXELS = 8;
const GLIDE_MS = 350;
const LEAST_CLOSING = 1.3;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function eased(share: number): number {
  const part = clamp(share, 0, 1);
  return part * part * (3 - 2 * part);
}

export class Camera {
  readonly view = signal<View>({ x: 0, y: 0, scale: 0, width: 0, height: 0, density: 1 });
  /** Whether it is on its way somewhere. */
  readonly gliding = signal(false);
  readonly #table: Box;
  #frame = 0;

  constructor(size: Point) {
    this.#table = bounds([{ x: 0, y: 0 }, size], EDGE);
  }

  /** A view of the whole table stays so; any other keeps its middle and its scale. */
  resize(width: number, height: number, density: number): void {
    const old = this.view.peek();
    if (width === 0 || height === 0) return;
    const whole = old.scale <= this.#furthest() * 1.01;
    const centre = old.scale > 0 ? this.#centre() : { x: 0, y: 0 };
    this.view.value = { ...old, width, height, density };
    this.#look(centre, whole ? 0 : old.scale);
  }

  pan(dx: number, dy: number): void {
    this.stop();
    const { width, height, scale } = this.view.peek();
    this.#look(toTable(this.view.peek(), { x: width / 2 - dx, y: height / 2 - dy }), scale);
  }

  /** Zooms about a point of the screen, which goes on showing the same place. */
  zoom(factor: number, about: Point): void {
    this.stop();
    const view = this.view.peek();
    const scale = this.#allowed(view.scale * factor);
    this.#look(between(toTable(view, about), this.#centre(), view.scale / scale), scale);
  }

  /**
   * Comes nearer to a place, which stays where it is on the screen: to `scale`, or as near as keeps
   * some other places in view. Says whether that was worth doing.
   */
  closeIn(on: Point, scale: number, keep: Point[]): boolean {
    const [view, spot] = [this.view.peek(), this.onScreen(on)];
    const room = (axis: "x" | "y", pixels: number) => (point: Point) => {
      const offset = point[axis] - on[axis];
      return ((offset < 0 ? spot[axis] : pixels - spot[axis]) - MARGIN_PIXELS) / Math.abs(offset);
    };
    const limits = [
      ...keep.map(room("x", view.width)),
      ...keep.map(room("y", this.#clearHeight())),
    ];
    const nearer = Math.min(scale, ...limits);
    if (!(nearer > view.scale * LEAST_CLOSING)) return false;
    this.#glide(between(on, this.#centre(), view.scale / nearer), nearer, GLIDE_MS);
    return true;
  }

  step(factor: number): void {
    this.#glide(this.#centre(), this.view.peek().scale * factor, GLIDE_MS / 2);
  }

  showAll(duration = GLIDE_MS): void {
    this.#glide(middle(corners(this.#table)), 0, duration);
  }

  /** Brings a box into view above the tools, and fills the rest with table and not with floor. */
  frame(box: Box, duration = GLIDE_MS, span = LEAST_FRAMED): void {
    const { width, height } = this.view.peek();
    const scale = this.#allowed(Math.min(this.#scaleFor(box), Math.min(width, height) / span));
    const within = (wanted: number, pixels: number, from: number, to: number) => {
      const half = Math.min(pixels / scale, to - from) / 2;
      return clamp(wanted, from + half, to - half);
    };
    const { left, top, right, bottom } = this.#room(scale);
    const x = within((box.left + box.right) / 2, width, left, right);
    const y = within(
      (box.top + box.bottom + (height - this.#clearHeight()) / scale) / 2,
      height,
      top,
      bottom,
    );
    this.#glide({ x, y }, scale, duration);
  }

  /** Whether a place is in view, and neither at its very edge nor behind the tools. */
  sees(point: Point): boolean {
    const { width } = this.view.peek();
    const clear = { left: 0, top: 0, right: width, bottom: this.#clearHeight() };
    return inBox(bounds(corners(clear), -MARGIN_PIXELS), this.onScreen(point));
  }

  onScreen(point: Point): Point {
    return toScreen(this.view.peek(), point);
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    this.gliding.value = false;
  }

  #centre(): Point {
    const view = this.view.peek();
    return toTable(view, { x: view.width / 2, y: view.height / 2 });
  }

  #scaleFor({ left, top, right, bottom }: Box): number {
    return Math.min(this.view.peek().width / (right - left), this.#clearHeight() / (bottom - top));
  }

  /** How much of the view is above the tools. A very low view lets them lie over the table. */
  #clearHeight(): number {
    const { height } = this.view.peek();
    return Math.max(height - TOOL_PIXELS, height / 2);
  }

  /** The table, with room round it for markers on its edge and for the tools. */
  #room(scale: number): Box {
    const room = bounds(corners(this.#table), MARGIN_PIXELS / scale);
    return { ...room, bottom: this.#table.bottom + TOOL_PIXELS / scale };
  }

  /** The scale at which all of that is in view. */
  #furthest(): number {
    const [{ width }, { left, top, right, bottom }] = [this.view.peek(), this.#table];
    const across = Math.max(width - 2 * MARGIN_PIXELS, width / 2);
    const down = Math.max(this.#clearHeight() - MARGIN_PIXELS, this.#clearHeight() / 2);
    return Math.min(across / (right - left), down / (bottom - top));
  }

  #allowed(scale: number): number {
    return Math.max(Math.min(scale, NEAREST / INCH), this.#furthest());
  }

  /** The table's edge can come only so far in: enough to clear the buttons that lie over it. */
  #look(centre: Point, wanted: number) {
    const [view, scale] = [this.view.peek(), this.#allowed(wanted)];
    const zoomed = clamp(scale / this.#furthest() - 1, 0, 1);
    const offset = (pixels: number, at: number, from: number, to: number) => {
      const slack = Math.max((to - from) / 2 - ((pixels / 2) * (1 - zoomed)) / scale, 0);
      return pixels / 2 - clamp(at, (from + to) / 2 - slack, (from + to) / 2 + slack) * scale;
    };
    const { left, top, right, bottom } = this.#room(scale);
    const x = offset(view.width, centre.x, left, right);
    this.view.value = { ...view, scale, x, y: offset(view.height, centre.y, top, bottom) };
  }

  #glide(centre: Point, wanted: number, duration: number) {
    this.stop();
    if (this.view.peek().scale === 0) return;
    const [from, was, scale] = [this.#centre(), this.view.peek().scale, this.#allowed(wanted)];
    const began = performance.now();
    const advance = () => {
      const still = duration === 0 || prefersStillness();
      const share = still ? 1 : eased((performance.now() - began) / duration);
      this.#look(between(from, centre, share), 1 / (1 / was + (1 / scale - 1 / was) * share));
      this.gliding.value = share < 1;
      if (share < 1) this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }
}
