/** Turns fingers, the mouse and keys on the canvas into taps, drags, pans and zooms. */

import type { Point } from "../../protocol.ts";
import { isHasty } from "../../ui/haste.ts";
import { between, distance } from "../geometry.ts";
import type { Table } from "../state/table.ts";
import { type Drag, dragFor } from "./drags.ts";
import { order, tap } from "./taps.ts";
import { cursorFor, type Touch, thingUnder, touchAt } from "./touch.ts";

/** How many pixels a mouse and a finger may be off what they mean. */
const MOUSE_SLOP = 6;
const FINGER_SLOP = 14;
/** A press that strays by this share of that is a drag. */
const STRAY = 0.7;
/** A press that is held this long before it moves draws a lasso. */
const HOLD_MS = 400;

interface Press {
  at: Point;
  touch: Touch;
  button: number;
  since: number;
  /** Null for as long as it may yet be a tap. */
  drag: Drag | null;
}

export class Gestures {
  /** Where each pointer that is down was last. */
  readonly #pointers = new Map<number, Point>();
  #press: Press | null = null;

  constructor(
    private readonly table: Table,
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    canvas.addEventListener("pointerdown", (event) => this.#down(event), options);
    canvas.addEventListener("pointermove", (event) => this.#move(event), options);
    canvas.addEventListener("pointerup", (event) => this.#up(event, true), options);
    canvas.addEventListener("pointercancel", (event) => this.#up(event, false), options);
    canvas.addEventListener("pointerleave", () => this.#hover(null), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    canvas.addEventListener("keydown", (event) => this.#key(event), options);
    // Or a quick drag would count as a fling, and the browser would spend the next tap on stopping it.
    canvas.addEventListener(
      "touchmove",
      (event) => event.cancelable && event.preventDefault(),
      options,
    );
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  #where({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #down(event: PointerEvent) {
    const at = this.#where(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.table.camera.stop();
    this.table.cursor.value = null;
    this.#hover(null);
    this.#pointers.set(event.pointerId, at);
    this.#press?.drag?.end?.(false);
    const touch = touchAt(this.table, at, slopOf(event), event.shiftKey);
    const press = { at, touch, button: event.button, since: event.timeStamp, drag: null };
    this.#press = this.#pointers.size === 1 ? press : null;
  }

  #move(event: PointerEvent) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.#where(event)];
    if (!from) return this.#hover(to);
    const press = this.#press;
    if (press && !press.drag && distance(press.at, to) < slopOf(event) * STRAY) return;
    this.#pointers.set(event.pointerId, to);
    if (press) {
      const held = event.timeStamp - press.since > HOLD_MS;
      press.drag ??= dragFor(this.table, press.touch, press.button, held);
      press.drag.move(to, from);
    } else {
      this.#pinch(from, to, [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1]);
    }
  }

  /** One finger of a pinch has moved. If the other has lifted, this one goes on panning. */
  #pinch(from: Point, to: Point, other: Point | undefined) {
    const share = other ? 0.5 : 1;
    if (other && distance(from, other) > 0) {
      this.table.camera.zoom(distance(to, other) / distance(from, other), between(from, other));
    }
    this.table.camera.pan((to.x - from.x) * share, (to.y - from.y) * share);
  }

  #up(event: PointerEvent, completed: boolean) {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    this.#press = null;
    if (!press) return;
    if (press.drag) return press.drag.end?.(completed);
    if (!completed || isHasty(press.since)) return;
    if (press.button === 0) tap(this.table, press.touch);
    if (press.button === 2) order(this.table, press.touch);
  }

  #hover(at: Point | null) {
    const thing = at && thingUnder(this.table, touchAt(this.table, at, 2));
    this.canvas.style.cursor = at ? cursorFor(this.table, touchAt(this.table, at, MOUSE_SLOP)) : "";
    const { hovered } = this.table;
    if (JSON.stringify(thing) !== JSON.stringify(hovered.peek())) hovered.value = thing;
  }

  /** A pinch on a trackpad comes as a wheel with Ctrl held, in much smaller steps. */
  #wheel(event: WheelEvent) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.table.camera.zoom(2 ** (-pixels / (event.ctrlKey ? 120 : 400)), this.#where(event));
  }

  /** Arrows move a cursor, and the view when it reaches the edge; Enter taps there. */
  #key(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { camera, cursor } = this.table;
    const view = camera.view.peek();
    const at = cursor.peek() ?? { x: view.width / 2, y: view.height / 2 };
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (dx !== undefined && dy !== undefined) {
      const pixels = event.shiftKey ? 5 : 30;
      const to = { x: at.x + dx * pixels, y: at.y + dy * pixels };
      const inside = to.x > 0 && to.x < view.width && to.y > 0 && to.y < view.height;
      if (!inside) camera.pan(-dx * pixels, -dy * pixels);
      cursor.value = inside ? to : at;
      this.#hover(cursor.value);
    } else if (event.key === "Enter" || event.key === " ") {
      if (cursor.peek()) tap(this.table, touchAt(this.table, at, FINGER_SLOP, event.shiftKey));
      cursor.value = at;
    } else {
      return;
    }
    event.preventDefault();
  }
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function slopOf({ pointerType }: PointerEvent): number {
  return pointerType === "mouse" ? MOUSE_SLOP : FINGER_SLOP;
}
