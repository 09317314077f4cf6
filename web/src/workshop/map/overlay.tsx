/** The top layer of the map, which takes the pointer: choosing, dragging, drawing and measuring. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Measure, Point } from "../../protocol.ts";
import { bounds, clamp, distance, shifted } from "../../table/geometry.ts";
import { useWidth } from "../../ui/width.ts";
import { shown } from "../outline.ts";
import { ARROWS, Handle, pointIn } from "../painting.tsx";
import { type Form, outlineOf, type Shape, shapeAt } from "./shapes.ts";

/** In pixels: how far a press strays before it is a drag. */
const STRAY = 6;

type Props = {
  shapes: Shape[];
  size: Point;
  edge: number;
  measure: Measure;
  /** What points are rounded to. */
  snap: number;
  /** What a press begins to draw. With none, it chooses a shape. */
  form: Form | undefined;
  chosen: Shape | undefined;
  faulty: Shape | undefined;
  onChoose: (shape: Shape | undefined) => void;
  onMove: (shape: Shape, points: Point[]) => void;
  onDraw: (points: Point[]) => void;
};

type Press = { from: Point; screen: Point; shape: Shape | undefined; hasStrayed: boolean };
type Drawn = { form: Form; points: Point[] };

function Outline({ shape, kind, radius }: { shape: Drawn; kind: string; radius: number }) {
  const outline = outlineOf(shape);
  const points = outline.map(({ x, y }) => `${x},${y}`).join(" ");
  if (outline.length === 1)
    return <circle class={kind} cx={outline[0]?.x} cy={outline[0]?.y} r={radius} />;
  return shape.form === "area" ? (
    <polygon class={kind} points={points} />
  ) : (
    <polyline class={kind} points={points} />
  );
}

function sizeOf({ form, points }: Drawn, measure: Measure): string {
  const { left, top, right, bottom } = bounds(points);
  if (points.length === 1) return `${shown(left, measure)}, ${shown(top, measure)}`;
  if (form === "area") return `${shown(right - left, measure)} × ${shown(bottom - top, measure)}`;
  return shown(
    points.reduce((all, it, nth) => all + distance(it, points[nth - 1] ?? it), 0),
    measure,
  );
}

export function Overlay(props: Props) {
  const { size, edge, snap, form, chosen, faulty, onChoose } = props;
  const frame = useRef<HTMLDivElement>(null);
  const pixel = (size.x + 2 * edge) / (useWidth(frame) || 1000);
  const press = useRef<Press | null>(null);
  /** The points of the chosen shape, while it is being moved. */
  const moving = useSignal<Point[] | null>(null);
  const tapped = useSignal<Point[]>([]);
  const pointer = useSignal<Point | null>(null);
  useEffect(() => {
    tapped.value = [];
  }, [form]);

  const stepped = (length: number) => Math.round(length / snap) * snap;
  const snapped = ({ x, y }: Point) => ({
    x: clamp(stepped(x), 0, size.x),
    y: clamp(stepped(y), 0, size.y),
  });
  const shiftedBy = ({ points }: Shape, by: Point) => {
    const { left, top, right, bottom } = bounds(points);
    const to = {
      x: clamp(stepped(by.x), -left, size.x - right),
      y: clamp(stepped(by.y), -top, size.y - bottom),
    };
    return points.map((it) => shifted(it, { x: 0, y: 0 }, to));
  };
  const drop = () => {
    if (chosen && moving.value) props.onMove(chosen, moving.value);
    moving.value = null;
  };
  const finish = (points: Point[]) => {
    tapped.value = [];
    const { left, top, right, bottom } = bounds(points);
    const extent =
      form === "area" ? Math.min(right - left, bottom - top) : Math.max(right - left, bottom - top);
    if (form === "spot" || extent > 0) props.onDraw(points);
  };
  const tap = (at: Point) => {
    const before = tapped.value;
    const isAgain = [before.at(-1), form === "area" && before[0]].some(
      (it) => it && distance(it, at) <= STRAY * pixel,
    );
    if (isAgain) finish(before);
    else if (form === "spot" || (form === "span" && before.length > 0)) finish([...before, at]);
    else tapped.value = [...before, at];
  };

  const down = (event: PointerEvent & { currentTarget: SVGSVGElement }) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const from = pointIn(event.currentTarget, event);
    const shape = form ? undefined : shapeAt(props.shapes, from, 8 * pixel);
    press.current = {
      from,
      screen: { x: event.clientX, y: event.clientY },
      shape,
      hasStrayed: false,
    };
    if (shape) onChoose(shape);
  };
  const move = (event: PointerEvent & { currentTarget: SVGSVGElement }) => {
    const [at, held, screen] = [
      pointIn(event.currentTarget, event),
      press.current,
      { x: event.clientX, y: event.clientY },
    ];
    pointer.value = form ? snapped(at) : null;
    if (!held || (!held.hasStrayed && distance(held.screen, screen) <= STRAY)) return;
    if (held.shape)
      moving.value = shiftedBy(held.shape, { x: at.x - held.from.x, y: at.y - held.from.y });
    else if (!form)
      frame.current
        ?.closest(".map-window")
        ?.scrollBy(held.screen.x - screen.x, held.screen.y - screen.y);
    else if (form !== "spot" && tapped.value.length === 0) tapped.value = [snapped(held.from)];
    press.current = { ...held, screen, hasStrayed: true };
  };
  const up = (event: PointerEvent & { currentTarget: SVGSVGElement }) => {
    const [at, held] = [snapped(pointIn(event.currentTarget, event)), press.current];
    press.current = null;
    if (!held) return;
    if (held.shape) drop();
    else if (!form && !held.hasStrayed) onChoose(undefined);
    else if (form && held.hasStrayed && tapped.value.length === 1) finish([...tapped.value, at]);
    else if (form) tap(at);
  };
  const key = (event: KeyboardEvent) => {
    const [way, at] = [
      ARROWS[event.key],
      pointer.value ?? snapped({ x: size.x / 2, y: size.y / 2 }),
    ];
    const step = Math.max(snap, size.x / 400) * (event.shiftKey ? 8 : 1);
    if (way && form) pointer.value = snapped({ x: at.x + way.x * step, y: at.y + way.y * step });
    else if (way && chosen)
      props.onMove(chosen, shiftedBy(chosen, { x: way.x * step, y: way.y * step }));
    else if (event.key === " " && form) tap(at);
    else if (event.key === "Enter" && form && tapped.value.length > 1) finish(tapped.value);
    else if (event.key === "Escape" && tapped.value.length > 0) tapped.value = [];
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const held = chosen && { form: chosen.form, points: moving.value ?? chosen.points };
  const drawn = form && pointer.value && { form, points: [...tapped.value, pointer.value] };
  const measured = drawn || held;
  const box = measured && bounds(measured.points);
  return (
    <div ref={frame}>
      <svg
        class={form ? "drawing" : undefined}
        role="application"
        aria-label="Map"
        tabindex={0}
        viewBox={`${-edge} ${-edge} ${size.x + 2 * edge} ${size.y + 2 * edge}`}
        onPointerDown={down}
        onPointerMove={move}
        onPointerUp={up}
        onKeyDown={key}
        onPointerCancel={() => {
          press.current = moving.value = null;
        }}
      >
        {faulty && <Outline shape={faulty} kind="faulty" radius={16 * pixel} />}
        {held && <Outline shape={held} kind="chosen" radius={12 * pixel} />}
        {drawn && <Outline shape={drawn} kind="chosen" radius={4 * pixel} />}
        {!form &&
          held &&
          held.points.length > 1 &&
          held.points.map((at, nth) => (
            <Handle
              key={nth}
              label={`Point ${nth + 1}`}
              at={at}
              radius={7 * pixel}
              step={Math.max(snap, pixel)}
              onDrop={drop}
              onMove={(to) => {
                moving.value = held.points.map((it, other) => (other === nth ? snapped(to) : it));
              }}
            />
          ))}
        {measured && box && (
          <text
            x={clamp((box.left + box.right) / 2, 60 * pixel, size.x - 60 * pixel)}
            y={box.top > 34 * pixel ? box.top - 16 * pixel : box.bottom + 26 * pixel}
            font-size={15 * pixel}
            stroke-width={4 * pixel}
          >
            {sizeOf(measured, props.measure)}
          </text>
        )}
      </svg>
    </div>
  );
}
