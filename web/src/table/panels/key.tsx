/** What the things on the table are, and how to command them. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Look, Piece } from "../../protocol.ts";
import { paintFeature, standsTall } from "../draw/features.ts";
import { inTableUnits, type Pen, penOf, type View } from "../draw/pen.ts";
import { Painter } from "../draw/pieces.ts";
import { grouped } from "../groups.ts";
import type { Table } from "../state/table.ts";

const SIDE = 44;

const LOOK_NAMES: Record<Look, string> = {
  door: "Door",
  gate: "Gate",
  breach: "Breach",
  window: "Window",
  stairs: "Stairs",
  ramp: "Ramp",
  ladder: "Ladder",
  flag: "Flag",
  fallen_flag: "Flag taken",
  casualty: "Casualty marker",
};

const WAYS = [
  [
    "Select",
    "Tap a figure for his unit, and again for him alone. Or lasso: use the tool, hold before you drag, or drag with Shift.",
  ],
  [
    "Order",
    "Tap a place, wall, door, flag or enemy, or drag the selection there. Then confirm. Orders stand until you change them.",
  ],
  [
    "Look",
    "Drag to pan; pinch or scroll to zoom. Take the roofs off to see and tap the rooms beneath.",
  ],
  [
    "Keys",
    "A all, S suggest, U undo, Ctrl+Enter confirm, L lasso, T tape, R roofs, + − 0 zoom, Esc let go.",
  ],
];

/** A view of the origin, in which `span` table units fill a swatch. */
function swatchView(span: number): View {
  return { x: SIDE / 2, y: SIDE / 2, scale: SIDE / span, width: SIDE, height: SIDE, density: 2 };
}

function Swatch({ paint }: { paint: (pen: Pen) => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penOf(canvas.current);
    pen.reset();
    paint(pen);
  });
  return <canvas ref={canvas} width={2 * SIDE} height={2 * SIDE} />;
}

function PieceEntry({ table, alike }: { table: Table; alike: Piece[] }) {
  const [first] = alike;
  if (!first) return null;
  const names = [...new Set(alike.map(({ name }) => name))];
  const paint = (span: number, y: number) => (pen: Pen) => {
    const piece = { ...first, facing: 0, at: { ...first.at, point: { x: 0, y } } };
    const view = swatchView(Math.max(first.width, first.depth) * span);
    new Painter(table.livery).paint(pen, view, [{ piece, opacity: 1 }]);
  };
  const kind = first.symbol[0]?.toUpperCase() + first.symbol.slice(1);
  const man = !["gun", "block", "marker"].includes(first.symbol);
  return (
    <li>
      <Swatch paint={man ? paint(2.1, 170) : paint(1.7, 0)} />
      {man && <Swatch paint={paint(2.7, 0)} />}
      {names.length > 1 ? kind : names[0]}
    </li>
  );
}

function LookEntry({ table, look }: { table: Table; look: Look }) {
  const paint = (pen: Pen) => {
    const seat = look === "flag" ? null : table.game.info.about.seats.length - 1;
    const [from, to] = [
      { x: 0, y: 500 },
      { x: 0, y: -500 },
    ];
    const way = { id: 0, name: "", look, from, to, width: look === "window" ? 500 : 1200, seat };
    const foot = { x: -350, y: 600 };
    const feature = standsTall(way) ? { ...way, from: foot, to: foot } : way;
    inTableUnits(pen, swatchView(1700));
    paintFeature(pen, feature, table.livery(seat));
  };
  return (
    <li>
      <Swatch paint={paint} /> {LOOK_NAMES[look]}
    </li>
  );
}

export function Key({ table }: { table: Table }) {
  const { pieces, features } = table.moment.value.scene;
  const kinds = grouped(pieces, ({ seat, symbol }) => `${table.livery(seat).side} ${symbol}`);
  return (
    <div class="table-sheet table-key">
      <dl>
        {WAYS.map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <h3>
        Pieces <small>from near and from afar</small>
      </h3>
      <ul>
        {[...kinds].map(([kind, alike]) => (
          <PieceEntry key={kind} table={table} alike={alike} />
        ))}
      </ul>
      <p class="muted">
        An orange glow is a melee. A faint figure is under a roof. A small cross is where somebody
        lately fell.
      </p>
      <h3>Features</h3>
      <ul>
        {[...new Set(features.map(({ look }) => look))].map((look) => (
          <LookEntry key={look} table={table} look={look} />
        ))}
      </ul>
    </div>
  );
}
