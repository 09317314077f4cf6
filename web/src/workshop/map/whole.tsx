/** What is done to the whole map: a photo, a generated table, or a bare one. */
import { useState } from "preact/hooks";
import { listOf, textOf } from "../../loose.ts";
import type { Change, Point } from "../../protocol.ts";
import { distance, INCH, onTable, turned } from "../../table/geometry.ts";
import { perInch } from "../../table/words.ts";
import { FileButton } from "../../ui/file-button.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { Select } from "../../ui/select.tsx";
import { useTask } from "../../ui/task.ts";
import { capital } from "../../ui/words.ts";
import { workshop } from "../api.ts";
import { added, isSiege, measureOf, sidesOf, type Tree, treeOf } from "../outline.ts";
import type { Work } from "../work.ts";
import { PhotoDialog, readPhoto } from "./photo.tsx";
import { pairOf, pointOf } from "./shapes.ts";
import { cleared, looksOf } from "./tools.ts";

const THEATRES = ["normandy", "eastern-front", "desert", "italy", "ardennes"];

/** The markers that mirroring lays, written out, so that they stay when it is switched off. */
function markersImages(tree: Tree, size: Point): Change[] {
  const sides = sidesOf(tree).map(({ key }) => key);
  const images = listOf(tree.mirrored ? tree.markers : [])
    .map(treeOf)
    .flatMap((marker) => {
      const at = pointOf(marker.at, measureOf(tree));
      const image = { x: size.x - at.x, y: size.y - at.y };
      if (!marker.at || distance(at, image) < 0.001) return [];
      const side = marker.side
        ? sides[(sides.indexOf(textOf(marker.side)) + 1) % sides.length]
        : undefined;
      const facing = typeof marker.facing === "number" ? turned(marker.facing, 180) : undefined;
      return [{ ...marker, at: pairOf(image), side, facing }];
    });
  return added(tree, ["markers"], ...images);
}

/** Takes the place of the terrain. What the rules have no kind of terrain for is left out. */
async function generate(work: Work, theatre: string, size: Point): Promise<void> {
  const unit = INCH / perInch(measureOf(work.outline.peek()));
  const inMils = { x: Math.floor(size.x * unit), y: Math.floor(size.y * unit) };
  const made = await workshop.terrain(work.name, {
    size: inMils,
    theatre,
    number: Math.floor(Math.random() * 1e6),
  });
  const looks = [...looksOf(work)];
  const cornerOf = (point: Point) =>
    Object.values(onTable(point, inMils)).map((it) => Math.floor((it / unit) * 100) / 100);
  const value = made.flatMap(({ surface, outline }) => {
    const kind = looks.find(([, look]) => look === surface)?.[0];
    return kind && outline.length <= 200 ? [{ kind, shape: outline.map(cornerOf) }] : [];
  });
  if (value.length === 0)
    throw new Error("These rules have no kind of terrain that is found there.");
  work.change([
    ...markersImages(work.outline.peek(), size),
    { path: ["mirrored"], value: null },
    { path: ["terrain"], value },
  ]);
}

type Props = { work: Work; size: Point; strength: number; onStrength: (percent: number) => void };

export function WholeMap({ work, size, strength, onStrength }: Props) {
  const [tree, task] = [work.outline.value, useTask()];
  const [photo, setPhoto] = useState<ImageData | null>(null);
  const [theatre, setTheatre] = useState("normandy");
  const lift = async () => {
    await workshop.layPhoto(work.name, new Blob([]));
    work.saved.value = { ...work.saved.peek(), photo: null };
  };
  return (
    <section class="stack" aria-label="The whole map">
      <h2>The table</h2>
      <FileButton onFile={(file) => task.run(async () => setPhoto(await readPhoto(file)))}>
        Lay a photo…
      </FileButton>
      {work.saved.value.photo && (
        <>
          <label class="field">
            Show the photo
            <input
              type="range"
              min={0}
              max={100}
              step={10}
              value={strength}
              onInput={(event) => onStrength(event.currentTarget.valueAsNumber)}
            />
          </label>
          <button type="button" onClick={() => task.run(lift)}>
            Take the photo away
          </button>
        </>
      )}
      {!isSiege(tree) && (
        <>
          <div class="pair">
            <Select
              aria-label="Theatre"
              options={THEATRES.map((it) => [it, capital(it.replace("-", " "))])}
              value={theatre}
              onChange={setTheatre}
            />
            <button type="button" onClick={() => task.run(() => generate(work, theatre, size))}>
              Generate
            </button>
          </div>
          <label class="row">
            <input
              type="checkbox"
              checked={tree.mirrored === true}
              onChange={(event) =>
                work.change([{ path: ["mirrored"], value: event.currentTarget.checked }])
              }
            />
            Mirror it across the middle
          </label>
        </>
      )}
      <button type="button" onClick={() => work.change(cleared(tree))}>
        Clear the map
      </button>
      <ProblemNote problem={task.problem} />
      {photo && (
        <PhotoDialog work={work} photo={photo} size={size} onClose={() => setPhoto(null)} />
      )}
    </section>
  );
}
