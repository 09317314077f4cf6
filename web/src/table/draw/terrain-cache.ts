/** Keeps the terrain as pictures, since painting it takes far longer than one frame. */

import type { Backdrop, Point, Terrain } from "../../protocol.ts";
import { type Box, inBox } from "../geometry.ts";
import { type Pen, sheet, type View, visible } from "./pen.ts";
import { EDGE, paintPhoto, paintTerrain } from "./terrain.ts";

/** The longer side, in pixels, of the picture of the whole table. */
const WHOLE = 1600;
/** How long the view must be still before the terrain is painted afresh for it. */
const SETTLE_MS = 200;

interface Picture {
  canvas: HTMLCanvasElement;
  view: View;
  roofs: boolean;
}

export class TerrainCache {
  #whole: Picture | null = null;
  #sharp: Picture | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #preparing: ReturnType<typeof setTimeout> | undefined;
  #awaited: View | null = null;
  #laid: Terrain[] = [];
  #photo: ImageBitmap | null = null;

  constructor(
    private readonly backdrop: Backdrop,
    private readonly onSharper: () => void,
  ) {}

  close(): void {
    clearTimeout(this.#preparing);
    clearTimeout(this.#timer);
  }

  /** Forgets the pictures, which a browser that is short of memory may have wiped. */
  forget(): void {
    this.#whole = this.#sharp = null;
  }

  /** While the view moves, the last sharp picture is stretched over one of the whole table. */
  paint(pen: Pen, view: View, laid: Terrain[], roofs: boolean, photo: ImageBitmap | null): void {
    if (laid !== this.#laid && laid.length + this.#laid.length > 0) this.forget();
    if (photo !== this.#photo) this.forget();
    [this.#laid, this.#photo] = [laid, photo];
    if (this.#sharp?.roofs !== roofs) {
      this.#sharp = this.#picture(view, roofs);
      if (holds(visible(view), { x: 0, y: 0 }, this.backdrop.size)) this.#whole = this.#sharp;
      // Made now, while nothing moves, so that the first pan does not stall on it.
      clearTimeout(this.#preparing);
      this.#preparing = setTimeout(() => this.#wholePicture(roofs), 3 * SETTLE_MS);
    }
    if (this.#sharp.view !== view) {
      if (!covers(this.#sharp.view, view)) lay(pen, view, this.#wholePicture(roofs));
      this.#sharpenSoon(view, roofs);
    }
    lay(pen, view, this.#sharp);
  }

  #sharpenSoon(view: View, roofs: boolean) {
    if (this.#awaited === view) return;
    this.#awaited = view;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#sharp = this.#picture(view, roofs);
      this.onSharper();
    }, SETTLE_MS);
  }

  #wholePicture(roofs: boolean): Picture {
    if (this.#whole?.roofs !== roofs) {
      this.#whole = this.#picture(this.#wholeView(), roofs);
      // A browser puts off the painting until a picture is first used.
      sheet(1, 1).drawImage(this.#whole.canvas, 0, 0);
    }
    return this.#whole;
  }

  #wholeView(): View {
    const [across, down] = [this.backdrop.size.x + 2 * EDGE, this.backdrop.size.y + 2 * EDGE];
    const scale = WHOLE / Math.max(across, down);
    const edge = EDGE * scale;
    return { x: edge, y: edge, scale, width: across * scale, height: down * scale, density: 1 };
  }

  #picture(view: View, roofs: boolean): Picture {
    const pen = sheet(view.width * view.density, view.height * view.density);
    if (this.#photo) paintPhoto(pen, view, this.backdrop, this.#laid, this.#photo);
    else paintTerrain(pen, view, this.backdrop, this.#laid, roofs);
    return { canvas: pen.canvas, view, roofs };
  }
}

function holds(box: Box, ...points: Point[]): boolean {
  return points.every((point) => inBox(box, point));
}

function covers(outer: View, inner: View): boolean {
  const { left, top, right, bottom } = visible(inner);
  return holds(visible(outer), { x: left, y: top }, { x: right, y: bottom });
}

function lay(pen: Pen, view: View, picture: Picture) {
  const stretch = view.scale / picture.view.scale;
  const [x, y] = [view.x - picture.view.x * stretch, view.y - picture.view.y * stretch];
  const size = (stretch * view.density) / picture.view.density;
  pen.setTransform(size, 0, 0, size, x * view.density, y * view.density);
  pen.drawImage(picture.canvas, 0, 0);
}
