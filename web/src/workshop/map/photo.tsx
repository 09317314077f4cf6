/** Laying a photo of the real table beneath the map. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point } from "../../protocol.ts";
import { clamp } from "../../table/geometry.ts";
import { useAnswer } from "../../ui/answer.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { useTask } from "../../ui/task.ts";
import { checkSize, workshop } from "../api.ts";
import { Handle } from "../painting.tsx";
import type { Work } from "../work.ts";
import { areInOrder, type Corners, squared } from "./warp.ts";

const PHOTO_MB = 40;

/** The longer side, in pixels: of the photo as it is worked on, and as it is kept. */
const WORKED = 3000;
const KEPT = 2000;

const NAMES = ["North-west", "North-east", "South-east", "South-west"];

function penOf(width: number, height: number): CanvasRenderingContext2D {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("This browser has no room for the photo.");
  return pen;
}

/** The browser turns it the way that the phone was held. */
export async function readPhoto(file: File): Promise<ImageData> {
  checkSize(file, PHOTO_MB);
  const photo = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can open. Save it as a JPEG.`);
  });
  const shrink = Math.min(1, WORKED / Math.max(photo.width, photo.height));
  const [width, height] = [Math.ceil(photo.width * shrink), Math.ceil(photo.height * shrink)];
  const pen = penOf(width, height);
  pen.drawImage(photo, 0, 0, width, height);
  photo.close();
  return pen.getImageData(0, 0, width, height);
}

/** An address for the scenario's photo, if it has one. */
export function usePhoto(work: Work): string | undefined {
  const laid = work.saved.value.photo;
  const { value } = useAnswer(laid, (signal) => workshop.photo(work.name, signal));
  const address = useMemo(() => (value ? URL.createObjectURL(value) : ""), [value]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return laid && address ? address : undefined;
}

type Props = { work: Work; photo: ImageData; size: Point; onClose: () => void };

export function PhotoDialog({ work, photo, size, onClose }: Props) {
  const { width, height } = photo;
  const at = (x: number, y: number) => ({ x: x * width, y: y * height });
  const [corners, setCorners] = useState<Corners>([
    at(0.08, 0.08),
    at(0.92, 0.08),
    at(0.92, 0.92),
    at(0.08, 0.92),
  ]);
  const [canvas, task] = [useRef<HTMLCanvasElement>(null), useTask()];
  useEffect(() => canvas.current?.getContext("2d")?.putImageData(photo, 0, 0), [photo]);
  const move = (nth: number, { x, y }: Point) => {
    const moved: Corners = [...corners];
    moved[nth] = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
    setCorners(moved);
  };
  const lay = async () => {
    if (!areInOrder(corners))
      throw new Error(
        "The corners must go clockwise round the table, with no line crossing another.",
      );
    const scale = KEPT / Math.max(size.x, size.y);
    const made = squared(photo, corners, Math.ceil(size.x * scale), Math.ceil(size.y * scale));
    const pen = penOf(made.width, made.height);
    pen.putImageData(made, 0, 0);
    const jpeg = await new Promise<Blob | null>((done) =>
      pen.canvas.toBlob(done, "image/jpeg", 0.85),
    );
    if (!jpeg) throw new Error("This browser has no room for the photo.");
    const { photo: laid } = await workshop.layPhoto(work.name, jpeg);
    work.saved.value = { ...work.saved.peek(), photo: laid };
    onClose();
  };
  const [a, b, c, d] = corners;
  const unit = Math.max(width, height) / 50;
  return (
    <Dialog title="Square up the photo" class="photo-dialog" onClose={onClose}>
      <p>
        Drag each ring to that corner of the table. Only the table is kept, and nothing of where the
        photo was taken.
      </p>
      <div
        class="layers"
        style={{
          aspectRatio: `${width} / ${height}`,
          width: `min(100%, ${(62 * width) / height}vh)`,
        }}
      >
        <canvas ref={canvas} width={width} height={height} />
        <svg viewBox={`0 0 ${width} ${height}`} aria-label="The photo">
          <polygon class="tape" points={corners.map(({ x, y }) => `${x},${y}`).join(" ")} />
          {corners.map((corner, nth) => (
            <g key={nth}>
              <Handle
                label={`${NAMES[nth]} corner`}
                at={corner}
                radius={1.3 * unit}
                step={unit / 4}
                onMove={(to) => move(nth, to)}
              />
              <text
                x={corner.x}
                y={corner.y + (corner.y < height / 2 ? 2.8 : -1.9) * unit}
                font-size={1.2 * unit}
                stroke-width={unit / 4}
              >
                {NAMES[nth]}
              </text>
            </g>
          ))}
        </svg>
      </div>
      <ProblemNote problem={task.problem} />
      <div class="dialog-actions wrap">
        <button type="button" onClick={() => setCorners([b, c, d, a])}>
          Turn north
        </button>
        <button type="button" class="primary" aria-busy={task.busy} onClick={() => task.run(lay)}>
          Lay it beneath the map
        </button>
      </div>
    </Dialog>
  );
}
