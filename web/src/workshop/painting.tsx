/** A table as it is seen in play, beneath whatever is drawn over it. */
import { useEffect, useRef } from "preact/hooks";
import type { Point, ScenarioInfo, Scene } from "../protocol.ts";
import { drawPicture } from "../table/picture.ts";
import { useWidth } from "../ui/width.ts";

/** Phones refuse a canvas that is much wider. */
const MOST_PIXELS = 3600;

/** Gives a canvas a pixel for each of the screen's. */
export function fit(canvas: HTMLCanvasElement): void {
  canvas.width = Math.min(MOST_PIXELS, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.round((canvas.width * canvas.clientHeight) / canvas.clientWidth);
}

export function Painting({ info, scene }: { info: ScenarioInfo; scene: Scene }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  useEffect(() => {
    if (!canvas.current || width === 0) return;
    fit(canvas.current);
    drawPicture(canvas.current, info.backdrop, scene, info.about.seats);
  }, [info, scene, width]);
  return <canvas ref={canvas} />;
}

/** Where a pointer is, in the units of an SVG picture. */
export function pointIn(picture: SVGSVGElement, { clientX, clientY }: PointerEvent): Point {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    picture.getScreenCTM()?.inverse(),
  );
  return { x, y };
}

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

type HandleProps = {
  label: string;
  at: Point;
  radius: number;
  step: number;
  onMove: (to: Point) => void;
  onDrop?: () => void;
};

/** A ring in an SVG picture, which is dragged, or moved by the arrow keys. */
export function Handle({ label, at, radius, step, onMove, onDrop }: HandleProps) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: an SVG picture has no buttons.
    <circle
      class="handle"
      role="button"
      aria-label={label}
      tabindex={0}
      cx={at.x}
      cy={at.y}
      r={radius}
      onPointerDown={(event) => {
        event.stopPropagation();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const ring = event.currentTarget;
        if (ring.ownerSVGElement && ring.hasPointerCapture(event.pointerId))
          onMove(pointIn(ring.ownerSVGElement, event));
      }}
      onPointerUp={onDrop}
      onKeyDown={(event) => {
        const way = ARROWS[event.key];
        if (!way) return;
        event.preventDefault();
        event.stopPropagation();
        onMove({ x: at.x + way.x * step, y: at.y + way.y * step });
      }}
      onKeyUp={({ key }) => key in ARROWS && onDrop?.()}
    />
  );
}
