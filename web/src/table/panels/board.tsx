/** The canvas, and the tools that lie on it. */

import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SANS, SERIF } from "../draw/pen.ts";
import { Renderer } from "../draw/renderer.ts";
import { INCH } from "../geometry.ts";
import { Gestures } from "../input/gestures.ts";
import { mainPick } from "../state/acts.ts";
import type { Table } from "../state/table.ts";
import { Banners } from "./banners.tsx";
import { IconButton } from "./icon.tsx";

/** With fewer pixels than this to the inch, figures are too small to tap. */
const WORKABLE = 10;

/** Makes the canvas show the table and answer to pointers, until the returned function is called. */
function mount(table: Table, canvas: HTMLCanvasElement): () => void {
  const [renderer, leaving] = [new Renderer(table, canvas), new AbortController()];
  const { camera } = table;
  new Gestures(table, canvas, leaving.signal);
  const watcher = new ResizeObserver(() => {
    const first = camera.view.peek().scale === 0;
    camera.resize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2));
    if (first && camera.view.peek().scale * INCH < WORKABLE) table.lookAt(table.ownPieces(), 0);
    renderer.paint();
  });
  watcher.observe(canvas);
  const refresh = () => leaving.signal.aborted || renderer.refresh();
  canvas.addEventListener("contextrestored", refresh, { signal: leaving.signal });
  const fonts = [SANS, SERIF].map((family) => document.fonts.load(`700 1em ${family}`));
  void Promise.allSettled(fonts).then(refresh);
  return () => {
    leaving.abort();
    watcher.disconnect();
    renderer.close();
  };
}

/** When a seat is asked about pieces that are all out of view, the view goes to them. */
function useFollowing(table: Table) {
  useSignalEffect(() => {
    const draft = table.draft.value;
    if (!draft) return;
    const ids = mainPick(draft.ask.peek().prompt)?.pieces ?? draft.able.peek();
    const pieces = [...ids].flatMap((id) => table.command.pieces.peek().get(id) ?? []);
    if (!pieces.some(({ at }) => table.camera.sees(at.point))) table.lookAt(pieces);
  });
}

function Tools({ table }: { table: Table }) {
  const { camera, roofs, game } = table;
  const { kind } = table.tool.value;
  const roofed = game.info.backdrop.terrain.some(({ surface }) => surface === "roof");
  const commands = game.you.value.seats.length > 0;
  const lift = () => {
    roofs.value = !roofs.value;
  };
  const fillScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <div class="table-tools" role="toolbar" aria-label="Tools">
      {commands && !table.playback.value && (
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
          onClick={lift}
        />
      )}
      <span class="gap" />
      {commands && (
        <IconButton
          icon="find"
          label="My troops"
          worded
          onClick={() => table.lookAt(table.ownPieces())}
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
      {document.fullscreenEnabled && (
        <IconButton icon="screen" label="Full screen" class="roomy" onClick={fillScreen} />
      )}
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
  useFollowing(table);
  // The view is written on the canvas, so that whatever drives the page can point at a place.
  useSignalEffect(() => {
    const { x, y, scale } = table.camera.view.value;
    const settled = scale > 0 && !table.camera.gliding.value;
    canvas.current?.setAttribute("data-view", settled ? `${x} ${y} ${scale}` : "");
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
      <Banners table={table} />
      <Tools table={table} />
    </div>
  );
}
