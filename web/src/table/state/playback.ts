/** Watching a game again. */

import { type Signal, signal } from "@preact/signals";
import type { Event, Frame, Scene } from "../../protocol.ts";
import { clamp } from "../geometry.ts";
import { EMPTY_SCENE, type Moment, sceneAfter } from "./scene.ts";

/** A whole scene is kept at every so many stops, so that scrubbing anywhere is quick. */
const STOPS_TO_A_SCENE = 16;
const STOP_MS = 900;

/** Frames in runs that each end with something to see or read. */
function stopsOf(frames: readonly Frame[]): Frame[][] {
  const stops: Frame[][] = [];
  let run: Frame[] = [];
  for (const frame of frames) {
    const { pieces, moved, gone, features } = frame.change;
    run.push(frame);
    const shows = pieces.length + moved.length + gone.length + features.length > 0;
    const tells = frame.events.some(({ weight }) => weight === "headline");
    if (shows || tells || frame === frames.at(-1)) {
      stops.push(run);
      run = [];
    }
  }
  return stops;
}

export class Playback {
  readonly at = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly moment: Signal<Moment>;

  readonly #stops: Frame[][];
  readonly #scenes: Scene[] = [];
  readonly #events: Event[][];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(frames: readonly Frame[]) {
    this.#stops = stopsOf(frames);
    this.#events = this.#stops.map((run) => run.flatMap(({ events }) => events));
    let scene = EMPTY_SCENE;
    for (const [stop, run] of this.#stops.entries()) {
      if (stop % STOPS_TO_A_SCENE === 0) this.#scenes.push(scene);
      scene = sceneAfter(scene, run);
    }
    this.moment = signal(this.#momentAt(0, false));
  }

  get last(): number {
    return Math.max(this.#stops.length - 1, 0);
  }

  seek(wanted: number): void {
    const stop = clamp(wanted, 0, this.last);
    if (stop === this.at.peek()) return;
    const rewinds = this.#stops[stop]?.some(({ rewound_to }) => rewound_to !== null);
    this.moment.value = this.#momentAt(stop, stop === this.at.peek() + 1 && !rewinds);
    this.at.value = stop;
  }

  play(): void {
    if (this.at.peek() === this.last) this.seek(0);
    this.playing.value = true;
    this.#goOn();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.playing.value = false;
  }

  #goOn() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.seek(this.at.peek() + 1);
      if (this.at.peek() === this.last) this.pause();
      else this.#goOn();
    }, STOP_MS / this.speed.peek());
  }

  #momentAt(stop: number, follows: boolean): Moment {
    const kept = Math.floor(stop / STOPS_TO_A_SCENE);
    const frames = this.#stops.slice(kept * STOPS_TO_A_SCENE, stop + 1).flat();
    return {
      scene: sceneAfter(this.#scenes[kept] ?? EMPTY_SCENE, frames),
      stage: frames.at(-1)?.stage ?? { turn: 0, step: "" },
      log: this.#events.slice(0, stop + 1).flat(),
      follows,
    };
  }
}
