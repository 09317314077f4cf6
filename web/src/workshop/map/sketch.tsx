/** Every shape of a map in flat colour, which is quick however many there are. */
import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../../protocol.ts";
import { useWidth } from "../../ui/width.ts";
import { fit } from "../painting.tsx";
import { outlineOf, type Shape } from "./shapes.ts";

type Props = { shapes: Shape[]; size: Point; edge: number; isMirrored: boolean; isFilled: boolean };

/** Unless it is filled, it has only what a painted table does not show. */
export function Sketch({ shapes, size, edge, isMirrored, isFilled }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || width === 0) return;
    fit(pen.canvas);
    const [scale, pixel] = [pen.canvas.width / (size.x + 2 * edge), (size.x + 2 * edge) / width];
    const paint = (shape: Shape) => {
      pen.beginPath();
      for (const { x, y } of outlineOf(shape)) {
        if (shape.form === "spot") pen.arc(x, y, 5 * pixel, 0, 2 * Math.PI);
        else pen.lineTo(x, y);
      }
      if (shape.form === "area") pen.closePath();
      const isSolid = shape.form === "spot" || (shape.form === "area" && !shape.isHollow);
      pen.fillStyle = `${shape.colour}${shape.form === "spot" ? "" : "b0"}`;
      pen.strokeStyle = isSolid ? "#2a2118" : shape.colour;
      pen.lineWidth = isSolid ? pixel : Math.max(shape.width, 2.5 * pixel);
      pen.setLineDash(shape.isHollow || shape.path[0] === "sectors" ? [7 * pixel, 5 * pixel] : []);
      if (isSolid) pen.fill();
      pen.stroke();
    };
    const shown = shapes.filter(
      (it) =>
        isFilled || it.isHollow || ["sectors", "columns", "heroes"].includes(String(it.path[0])),
    );
    if (isMirrored) {
      pen.setTransform(-scale, 0, 0, -scale, (edge + size.x) * scale, (edge + size.y) * scale);
      shown.filter(({ path }) => path[0] === "terrain" || path[0] === "markers").forEach(paint);
    }
    pen.setTransform(scale, 0, 0, scale, edge * scale, edge * scale);
    shown.forEach(paint);
  }, [shapes, size.x, size.y, edge, isMirrored, isFilled, width]);
  return <canvas ref={canvas} />;
}
