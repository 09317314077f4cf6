/** Scenes, and the changes that make one into the next. */

import type { Event, Frame, Piece, Scene, SceneChange, Stage } from "../../protocol.ts";

export const EMPTY_SCENE: Scene = {
  features: [],
  pieces: [],
  counters: [],
  terrain: [],
  guides: [],
  notices: [],
};

/** What is on show: the game as it stands, or as it stood. */
export interface Moment {
  scene: Scene;
  stage: Stage;
  log: Event[];
  /** Whether play led straight here from the last moment, so that the change can be acted out. */
  follows: boolean;
}

export function byId<T extends { id: number }>(items: readonly T[]): Map<number, T> {
  return new Map(items.map((item) => [item.id, item]));
}

function revised<T extends { id: number }>(items: T[], changed: T[], gone: number[]): T[] {
  if (changed.length + gone.length === 0) return items;
  const all = byId([...items, ...changed]);
  for (const id of gone) all.delete(id);
  return [...all.values()];
}

/** Whatever has not changed keeps its identity, so that it need not be drawn again. */
export function changed(scene: Scene, change: SceneChange): Scene {
  const before = byId(change.moved.length > 0 ? scene.pieces : []);
  const moved = change.moved.flatMap(([id, x, y]): Piece[] => {
    const piece = before.get(id);
    return piece ? [{ ...piece, at: { ...piece.at, point: { x, y } } }] : [];
  });
  return {
    pieces: revised(scene.pieces, [...moved, ...change.pieces], change.gone),
    features: revised(scene.features, change.features, change.gone_features),
    counters: change.counters ?? scene.counters,
    terrain: change.terrain ?? scene.terrain,
    guides: change.guides ?? scene.guides,
    notices: change.notices ?? scene.notices,
    holdings: change.holdings ?? scene.holdings,
    prizes: change.prizes ?? scene.prizes,
  };
}

export function sceneAfter(scene: Scene, frames: readonly Frame[]): Scene {
  return frames.reduce((before, { change }) => changed(before, change), scene);
}
