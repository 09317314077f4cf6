/** The canvas, and the tools that lie on it. */

import { effect, type Signal, untracked, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../../protocol.ts";
import { SANS, SERIF } from "../draw/pen.ts";
import { targetPoint } from "../draw/plan.ts";
import { Renderer } from "../draw/renderer.ts";
import { INCH } from "../geometry.ts";
import { isFigure, pointsOf } from "../groups.ts";
import { Gestures } from "../input/gestures.ts";
import { mainPick } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { FullScreen, IconButton } from "./icon.tsx";

/** With fewer pixels than this to the inch, figures are too small to tap. */
const WORKABLE = 10;

/** A view that has shrunk, as when the panel grows, may have left the selection out. */
function keepSelectionInView(table: Table) {
  const { camera, command } = table;
  const pieces = command.selected.peek().filter((piece) => !command.inTray(piece));
  const planned = pieces.map((piece) => command.planned(piece));
  const isSeen = [...pieces, ...planned].some(({ at }) => camera.sees(at.point));
  if (!isSeen && !table.dragging.peek()) table.lookAt(planned, [], 0);
}

/** Makes the canvas show the table and answer to pointers, until the returned function is called. */
function mount(table: Table, canvas: HTMLCanvasElement): () => void {
  const [renderer, leaving] = [new Renderer(table, canvas), new AbortController()];
  const { camera } = table;
  new Gestures(table, canvas, leaving.signal);
  const watcher = new ResizeObserver(() => {
    if (canvas.clientWidth === 0) return;
    const first = camera.view.peek().scale === 0;
    camera.resize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2));
    const figures = table.ownPieces().filter(isFigure);
    if (first && figures.length > 0 && camera.view.peek().scale * INCH < WORKABLE) {
      table.lookAt(table.ownPieces(), [], 0);
    }
    keepSelectionInView(table);
    renderer.paint();
  });
  watcher.observe(canvas);
  canvas.addEventListener("contextrestored", () => renderer.refresh(), { signal: leaving.signal });
  const fonts = [SANS, SERIF].map((family) => document.fonts.load(`700 1em ${family}`));
  void Promise.allSettled(fonts).then(() => leaving.signal.aborted || renderer.reletter());
  // The view is written on the canvas, so that whatever drives the page can point at a place.
  const stopWriting = effect(() => {
    const { x, y, scale } = camera.view.value;
    canvas.dataset.view = scale > 0 && !camera.gliding.value ? `${x} ${y} ${scale}` : "";
  });
  return () => {
    stopWriting();
    leaving.abort();
    watcher.disconnect();
    renderer.close();
  };
}

/** If the pieces that a seat is asked about, or their targets, are all out of view, goes to them. */
function bringIntoView(table: Table, draft: Draft) {
  const { camera, command } = table;
  const asked = command.find(mainPick(draft.ask.value.prompt)?.pieces ?? draft.able.value);
  const pieces = asked.filter((piece) => !command.inTray(piece));
  const targets = draft.acts.value.flatMap(
    (act) => (act.act === "target" && targetPoint(table, act.target)) || [],
  );
  const unseen = (points: Point[]) => points.length > 0 && !points.some((at) => camera.sees(at));
  if (unseen(pointsOf(pieces)) || unseen(targets)) table.lookAt(pieces, targets);
  // A question that is answered by a button says with its guides whom it is about.
  const marks = draft.ask.value.prompt.guides.flatMap(({ shape }) =>
    shape.shape === "ring" ? shape.centre : shape.shape === "area" ? shape.outline : shape.points,
  );
  if (asked.length === 0 && !draft.optional && unseen(marks)) table.lookAt([], marks);
}

function Tools({ table }: { table: Table }) {
  const { camera, roofs, tallPanel, following, game } = table;
  const { kind } = table.tool.value;
  const roofed = game.info.backdrop.terrain.some(({ surface }) => surface === "roof");
  const commands = game.you.value.seats.length > 0 && !table.playback.value;
  const flip = (flag: Signal<boolean>) => () => {
    flag.value = !flag.value;
  };

  return (
    <div class="table-tools" role="toolbar" aria-label="Tools">
      {commands && (
        <IconButton
          icon="lasso"
          label="Lasso"
          shortcut="L"
          worded
          pressed={kind === "lasso"}
          onClick={() => table.toggle("lasso")}
        />
      )}
      <IconButton
        icon="tape"
        label="Tape"
        shortcut="T"
        worded
        pressed={kind === "tape"}
        onClick={() => table.toggle("tape")}
      />
      {roofed && (
        <IconButton
          icon="roof"
          label="Roofs off"
          shortcut="R"
          worded
          pressed={!roofs.value}
          onClick={flip(roofs)}
        />
      )}
      {table.photo.value && (
        <IconButton
          icon="photo"
          label="Photo"
          worded
          pressed={table.showsPhoto.value}
          onClick={flip(table.showsPhoto)}
        />
      )}
      <span class="gap" />
      <IconButton
        icon={tallPanel.value ? "down" : "up"}
        label="Taller panel"
        class="cramped"
        pressed={tallPanel.value}
        onClick={flip(tallPanel)}
      />
      <span class="gap" />
      {commands && (
        <IconButton
          icon="find"
          label="My troops"
          worded
          onClick={() => table.lookAt(table.ownPieces())}
        />
      )}
      {!commands && (
        <IconButton
          icon="eye"
          label="Follow the fighting"
          worded
          pressed={following.value}
          onClick={flip(following)}
        />
      )}
      <IconButton
        icon="whole"
        label="Whole table"
        shortcut="0"
        worded
        onClick={() => camera.showAll()}
      />
      <IconButton
        icon="further"
        label="Zoom out"
        shortcut="-"
        class="roomy"
        onClick={() => camera.step(1 / 1.5)}
      />
      <IconButton
        icon="nearer"
        label="Zoom in"
        shortcut="+"
        class="roomy"
        onClick={() => camera.step(1.5)}
      />
      <FullScreen class="roomy" />
    </div>
  );
}

function Cursor({ table }: { table: Table }) {
  const at = table.cursor.value;
  return at && <span class="table-cursor" style={{ left: `${at.x}px`, top: `${at.y}px` }} />;
}

export function Board({ table }: { table: Table }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => (canvas.current ? mount(table, canvas.current) : undefined), [table]);
  useSignalEffect(() => {
    const draft = table.draft.value;
    if (draft) untracked(() => bringIntoView(table, draft));
  });
  useSignalEffect(() => {
    if (table.following.value && table.turn.value >= 0) untracked(() => table.lookAtFighting());
  });
  return (
    <div class="table-board">
      <canvas
        ref={canvas}
        class={table.tool.value.kind}
        tabIndex={0}
        aria-label="The table. Arrow keys move a cursor, and Enter taps there."
      />
      <Cursor table={table} />
      <Tools table={table} />
    </div>
  );
}
