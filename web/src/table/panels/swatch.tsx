/** Small pictures of things on the table, drawn as the table draws them. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Piece, Surface } from "../../protocol.ts";
import { type Pen, penOf, type View } from "../draw/pen.ts";
import { Painter } from "../draw/pieces.ts";
import { paintSwatch } from "../draw/terrain.ts";
import type { Table } from "../state/table.ts";

const SIDE = 44;
const DENSITY = 2;

/** A view of the origin, in which `span` table units fill a swatch. */
export function swatchView(span: number): View {
  const scale = SIDE / span;
  return { x: SIDE / 2, y: SIDE / 2, scale, width: SIDE, height: SIDE, density: DENSITY };
}

/** It is painted afresh only when `of`, which names what it shows, changes. */
export function Swatch({ of, paint }: { of: string; paint: (pen: Pen) => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penOf(canvas.current);
    pen.reset();
    paint(pen);
  }, [of]);
  return <canvas ref={canvas} class="swatch" width={DENSITY * SIDE} height={DENSITY * SIDE} />;
}

type PieceProps = {
  table: Table;
  piece: Piece;
  /** How many times the piece's own size the picture spans. */
  span: number;
  /** How far south of the middle it stands, to leave room for a miniature's head. */
  drop?: number;
};

export function PieceSwatch({ table, piece, span, drop = 0 }: PieceProps) {
  const paint = (pen: Pen) => {
    const at = { ...piece.at, point: { x: 0, y: drop } };
    const view = swatchView(Math.max(piece.width, piece.depth) * span);
    new Painter(table.livery).paint(pen, view, [
      { piece: { ...piece, facing: 0, at }, opacity: 1 },
    ]);
  };
  return <Swatch of={`${piece.symbol} ${piece.seat} ${piece.name}`} paint={paint} />;
}

export function SurfaceSwatch({ surface }: { surface: Surface }) {
  return <Swatch of={surface} paint={(pen) => paintSwatch(pen, surface, DENSITY * SIDE)} />;
}
