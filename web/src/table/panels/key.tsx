/** What the things on the table are, and how to command them. */

import { FEATURES, SURFACES, SYMBOLS } from "../../looks.ts";
import type { Look, Piece } from "../../protocol.ts";
import { paintFeature, standsTall } from "../draw/features.ts";
import { inTableUnits, type Pen } from "../draw/pen.ts";
import { grouped, isCharacter, isFigure } from "../groups.ts";
import type { Table } from "../state/table.ts";
import { ownName } from "../words.ts";
import { PieceSwatch, SurfaceSwatch, Swatch, swatchView } from "./swatch.tsx";

/** How to work the table, leaving out what it has no use for. */
function ways(pieces: Piece[], roofed: boolean, acts: boolean): string[][] {
  const figures = [
    [
      "Select",
      "Tap a figure for his unit, and again for him alone. Or lasso: use the tool, hold before you drag, or drag with Shift.",
    ],
    [
      "Order",
      "Tap a place, a way through or an enemy, or drag the selection there. Then confirm. Orders stand until you change them.",
    ],
  ];
  const others = [
    ["Move", "Drag a piece, or tap it and then its place or its target. Then confirm."],
  ];
  const actions = [
    [
      "Act",
      "Tap a lit piece to see what it may do. Then tap a place or a lit target, or press an action first. Read the odds, and confirm.",
    ],
  ];
  const formed = [
    ["Wheel", "Drag the round knob ahead of a selected unit, or press [ and ]."],
    ["Group", "Tap a unit twice for its whole line, or lasso several units. Then drag one."],
  ];
  const roofs = roofed ? " Take the roofs off to see and tap the rooms beneath." : "";
  return [
    ...(acts ? actions : pieces.some(isFigure) ? figures : others),
    ...(pieces.some(({ stands }) => stands) && !acts ? formed : []),
    ["Look", `Drag the ground to pan; pinch or scroll to zoom.${roofs}`],
    [
      "Keys",
      `A all, S suggest, U undo, Ctrl+Enter confirm, L lasso, T tape, ${roofed ? "R roofs, " : ""}+ − 0 zoom, Esc let go.`,
    ],
  ];
}

function PiecePictures({ table, piece }: { table: Table; piece: Piece }) {
  if (isFigure(piece)) {
    return (
      <>
        <PieceSwatch table={table} piece={piece} span={2.1} drop={170} />
        <PieceSwatch table={table} piece={piece} span={2.7} />
      </>
    );
  }
  if (isCharacter(piece))
    return <PieceSwatch table={table} piece={piece} span={2.1} drop={piece.width / 3} />;
  const { stands, width, depth } = piece;
  const stand = stands && {
    stands: { files: 1, ranks: 1 },
    width: width / stands.files,
    depth: depth / stands.ranks,
  };
  const span = stands || depth <= width ? 1.6 : 1.3;
  return <PieceSwatch table={table} piece={{ ...piece, ...stand, engaged: false }} span={span} />;
}

function PieceEntry({ table, alike }: { table: Table; alike: Piece[] }) {
  const [first] = alike;
  if (!first) return null;
  const isNamed = alike.every(({ name }) => name === first.name);
  return (
    <li class="row">
      <PiecePictures table={table} piece={first} />
      {isNamed ? first.name : ownName(SYMBOLS[first.symbol].name)}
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
    <li class="row">
      <Swatch of={look} paint={paint} /> {ownName(FEATURES[look].name)}
    </li>
  );
}

export function Key({ table }: { table: Table }) {
  const { pieces, features, terrain } = table.moment.value.scene;
  const kinds = grouped(
    pieces,
    (it) => `${it.is_neutral ? "" : table.livery(it.seat).side} ${it.symbol}`,
  );
  const looks = new Set(features.map(({ look }) => look));
  const ground = [...table.game.info.backdrop.terrain, ...terrain];
  const surfaces = new Set(ground.map(({ surface }) => surface));
  const figures = pieces.some(isFigure);
  return (
    <div class="table-sheet stack table-key">
      <dl>
        {ways(pieces, surfaces.has("roof"), table.command.acting.offer.value !== undefined).map(
          ([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ),
        )}
      </dl>
      {kinds.size > 0 && <h3>Pieces {figures && <small>from near and from afar</small>}</h3>}
      <ul>
        {[...kinds].map(([kind, alike]) => (
          <PieceEntry key={kind} table={table} alike={alike} />
        ))}
      </ul>
      <p class="muted">
        {pieces.some((piece) => piece.stands || isFigure(piece)) && "An orange glow is a melee. "}
        {surfaces.has("roof") && "A faint figure is under a roof. "}
        {figures && "A small cross is where somebody lately fell."}
      </p>
      {looks.size > 0 && <h3>Features</h3>}
      <ul>
        {[...looks].map((look) => (
          <LookEntry key={look} table={table} look={look} />
        ))}
      </ul>
      {surfaces.size > 0 && <h3>Terrain</h3>}
      <ul class="surfaces">
        {[...surfaces].map((surface) => (
          <li key={surface} class="row">
            <SurfaceSwatch surface={surface} /> {SURFACES[surface].name}
          </li>
        ))}
      </ul>
    </div>
  );
}
