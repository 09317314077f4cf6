/** The map editor: its tools, the table in layers, and the shape that is chosen. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { SURFACES } from "../../looks.ts";
import type { Point } from "../../protocol.ts";
import { EDGE } from "../../table/draw/terrain.ts";
import { INCH } from "../../table/geometry.ts";
import { grouped } from "../../table/groups.ts";
import { perInch } from "../../table/words.ts";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { Select } from "../../ui/select.tsx";
import { isSiege, measureOf, type Path, shown, sidesOf } from "../outline.ts";
import { Painting } from "../painting.tsx";
import type { Work } from "../work.ts";
import { Inspector } from "./inspector.tsx";
import { Overlay } from "./overlay.tsx";
import { usePhoto } from "./photo.tsx";
import { type Form, movedTo, pointOf, type Shape, shapesOf } from "./shapes.ts";
import { Sketch } from "./sketch.tsx";
import { looksOf, type Tool, toolsOfASiege, toolsOfAText } from "./tools.ts";
import { WholeMap } from "./whole.tsx";
import "./map.css";

/** A map of more shapes is only sketched, since painting it would hold up the next stroke. */
const MOST_PAINTED = 400;

const SNAPS = { inches: [0.5, 1, 0.25], cm: [1, 5, 0.5] };
const NO_SNAP = 0.01;

const TAPE: Tool = { group: "", label: "Tape", form: "line", draw: () => [] };

const HOW: Record<Form, string> = {
  area: "Drag from corner to corner; or tap each corner, and the first again.",
  line: "Drag along it; or tap each bend, and the last again.",
  span: "Drag from one end to the other: for a way in, from outside to inside, or from below to above.",
  spot: "Tap the place.",
};

const keyOf = (tool: Tool) => `${tool.group}: ${tool.label}`;
const isAt = (path: Path) => (shape: Shape) => shape.path.every((step, nth) => step === path[nth]);

function Palette({
  tools,
  held,
  onTake,
}: {
  tools: Tool[];
  held: Tool | undefined;
  onTake: (key: string) => void;
}) {
  return (
    <div class="map-palette card">
      {[...grouped(tools, (it) => it.group)].map(([group, all]) => (
        <fieldset key={group} class="wrap">
          {group && <legend>{group}</legend>}
          {!group && (
            <button type="button" aria-pressed={!held} onClick={() => onTake("")}>
              Choose
            </button>
          )}
          {all.map((tool) => (
            <button
              key={tool.label}
              type="button"
              aria-pressed={tool === held}
              onClick={() => onTake(keyOf(tool))}
            >
              {(tool.surface || tool.colour) && (
                <i
                  style={{ background: tool.surface ? SURFACES[tool.surface].fill : tool.colour }}
                />
              )}
              {tool.label}
            </button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}

export function MapEditor({ work, onShowText }: { work: Work; onShowText: () => void }) {
  const [tree, inspection, detail] = [work.outline.value, work.inspection.value, work.detail.value];
  const [toolKey, takeTool] = useState("");
  const [chosenPath, choose] = useState<Path>([]);
  const [snapNth, setSnap] = useState(0);
  const [zoom, setZoom] = useState(1);
  const [strength, setStrength] = useState(100);
  const photo = usePhoto(work);
  const shapes = useMemo(() => shapesOf(tree, looksOf(work)), [tree, inspection?.used]);
  const tools = [TAPE, ...(isSiege(tree) ? toolsOfASiege(tree) : toolsOfAText(work))];
  const [tool, chosen] = [tools.find((it) => keyOf(it) === toolKey), shapes.find(isAt(chosenPath))];
  const remove = () => {
    work.change(chosen ? [{ path: chosen.path, value: null }] : []);
    choose([]);
  };
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (event.target instanceof Element && event.target.closest("input, select, dialog")) return;
      const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      if (letter === "z" || letter === "y")
        work.retrace(letter === "y" || event.shiftKey ? "redo" : "undo");
      else if (event.key === "Delete" || event.key === "Backspace") remove();
      else if (event.key === "Escape" && tool) takeTool("");
      else if (event.key === "Escape") choose([]);
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const measure = measureOf(tree);
  const [size, edge] = [pointOf(tree.table, measure), (EDGE / INCH) * perInch(measure)];
  const problem = inspection?.problem?.file === "scenario" ? inspection.problem : null;
  const note = (
    <ProblemNote problem={problem}>
      <button type="button" class="link" onClick={onShowText}>
        Show it in the text
      </button>
    </ProblemNote>
  );
  if (
    !inspection?.outline ||
    !(size.x > 0 && size.y > 0) ||
    !(isSiege(tree) || sidesOf(tree).length > 0)
  ) {
    return problem ? (
      note
    ) : (
      <p class="note">This game has no map to draw here. Change it under “As text”.</p>
    );
  }
  const draw = (points: Point[]) => {
    const changes = tool?.draw(points, tree) ?? [];
    work.change(changes);
    choose(changes[0]?.path ?? []);
  };
  const snaps = [...SNAPS[measure.unit], NO_SNAP];
  const isPainted = detail && !inspection.problem && shapes.length <= MOST_PAINTED;
  const faulty =
    problem && work.isInspected.value ? shapes.find(isAt(inspection.fault)) : undefined;
  const shape = (size.x + 2 * edge) / (size.y + 2 * edge);
  const inset = `${(100 * edge) / (size.y + 2 * edge)}% ${(100 * edge) / (size.x + 2 * edge)}%`;
  return (
    <div class="map-editor">
      <Palette tools={tools} held={tool} onTake={takeTool} />
      <div class="map-bar row">
        <button
          type="button"
          disabled={work.past.value.length === 0}
          onClick={() => work.retrace("undo")}
        >
          Undo
        </button>
        <button
          type="button"
          disabled={work.future.value.length === 0}
          onClick={() => work.retrace("redo")}
        >
          Redo
        </button>
        <p class="muted">
          {tool ? HOW[tool.form] : "Tap a shape to choose it. Drag it, or its corners."}
        </p>
        <Select
          aria-label="Snap to"
          value={snapNth}
          onChange={setSnap}
          options={snaps.map((it, nth) => [
            nth,
            it === NO_SNAP ? "No snap" : `Snap to ${shown(it, measure)}`,
          ])}
        />
        <button
          type="button"
          aria-label="Zoom out"
          disabled={zoom <= 1}
          onClick={() => setZoom(zoom / 1.5)}
        >
          −
        </button>
        <button
          type="button"
          aria-label="Zoom in"
          disabled={zoom > 5}
          onClick={() => setZoom(zoom * 1.5)}
        >
          +
        </button>
      </div>
      <div class="map-window">
        <div
          class="layers"
          style={{
            aspectRatio: String(shape),
            width: `calc(${zoom} * min(100cqw, ${100 * shape}cqh))`,
          }}
        >
          <div class="bare-table" style={{ inset }} />
          {isPainted && <Painting info={detail.info} scene={detail.scene} />}
          {photo && (
            <div class="map-photo" style={{ inset, opacity: strength / 100 }}>
              <img src={photo} alt="The real table" />
            </div>
          )}
          <Sketch
            shapes={shapes}
            size={size}
            edge={edge}
            isMirrored={tree.mirrored === true}
            isFilled={!isPainted || !work.isInspected.value || Boolean(photo && strength > 0)}
          />
          <Overlay
            shapes={shapes}
            size={size}
            edge={edge}
            measure={measure}
            snap={snaps[snapNth] ?? NO_SNAP}
            form={tool?.form}
            chosen={chosen}
            faulty={faulty}
            onChoose={(it) => choose(it?.path ?? [])}
            onMove={(it, points) => work.change(movedTo(it, points))}
            onDraw={draw}
          />
        </div>
      </div>
      <aside class="map-side card stack">
        {note}
        {chosen && (
          <Inspector key={String(chosen.path)} work={work} shape={chosen} onRemove={remove} />
        )}
        {!chosen && (
          <WholeMap work={work} size={size} strength={strength} onStrength={setStrength} />
        )}
        {shapes.length <= MOST_PAINTED && (
          <Select
            aria-label="Choose a shape"
            value={chosen ? shapes.indexOf(chosen) : -1}
            onChange={(nth) => choose(shapes[nth]?.path ?? [])}
            options={[
              [-1, chosen ? "The whole table" : "Choose a shape…"],
              ...shapes.map((it, nth) => [nth, it.label] as const),
            ]}
          />
        )}
      </aside>
    </div>
  );
}
