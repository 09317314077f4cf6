/** What lies under a finger: the level of the ground there, and the piece or feature. */

import type { Backdrop, Feature, Level, Piece, Place, Point, Terrain } from "../protocol.ts";
import {
  between,
  contains,
  distance,
  distanceToSegment,
  INCH,
  least,
  offsetFrom,
  onTable,
} from "./geometry.ts";
import { RULER } from "./words.ts";

const LEVELS: Partial<Record<Terrain["surface"], Level>> = {
  roof: "top",
  floor: "indoors",
  yard: "ground",
};

/** The areas that people can stand in at a point, the highest first. */
function areasAt(backdrop: Backdrop, point: Point): Terrain[] {
  const holds = ({ surface, outline }: Terrain) => surface in LEVELS && contains(outline, point);
  return backdrop.terrain.filter(holds).reverse();
}

/** The levels that there are at a point, the highest first. */
export function levelsAt(backdrop: Backdrop, point: Point): Level[] {
  const levels = areasAt(backdrop, point).map(({ surface }) => LEVELS[surface] ?? "ground");
  return levels.length > 0 ? [...new Set(levels)] : ["ground"];
}

/** The place that a tap means: on the roof, or beneath it if the roofs are off. */
export function placeAt(backdrop: Backdrop, at: Point, roofs: boolean): Place {
  const point = onTable(at, backdrop.size);
  return { point, level: levelsAt(backdrop, point).at(roofs ? 0 : -1) ?? "ground" };
}

/** Whether a place has a roof over it. */
export function isCovered(backdrop: Backdrop, { point, level }: Place): boolean {
  return level === "indoors" || (level === "ground" && levelsAt(backdrop, point)[0] === "top");
}

/** Where pieces that are sent to a feature make for: through a door, up a ladder, to a flag. */
export function placeBeyond(backdrop: Backdrop, feature: Feature, pieces: Piece[]): Place {
  const { look, from, to } = feature;
  if (distance(from, to) === 0) return placeAt(backdrop, to, true);
  const climbs = look === "ladder" || look === "stairs" || look === "ramp";
  const inner: Place = climbs ? { point: to, level: "top" } : placeAt(backdrop, to, false);
  const area = areasAt(backdrop, to).find(({ surface }) => LEVELS[surface] === inner.level);
  const within = pieces.filter(
    ({ at }) => at.level === inner.level && area && contains(area.outline, at.point),
  );
  return within.length * 2 > pieces.length ? placeAt(backdrop, from, false) : inner;
}

/** How far a point is outside a piece's base. */
export function gapToPiece({ at, facing, width, depth }: Piece, point: Point): number {
  const { right, forward } = offsetFrom(at.point, facing ?? 0, point);
  const [across, along] = [Math.abs(right) - width / 2, Math.abs(forward) - depth / 2];
  return Math.hypot(Math.max(across, 0), Math.max(along, 0));
}

/** The piece under a point, or within `slop` of it. Of two in one place, the one that shows. */
export function pieceAt(pieces: Iterable<Piece>, point: Point, slop: number, roofs: boolean) {
  const veiled = ({ at }: Piece) => at.level === (roofs ? "indoors" : "top");
  return least(pieces, (piece) =>
    gapToPiece(piece, point) > slop
      ? Infinity
      : distance(piece.at.point, point) + (veiled(piece) ? INCH / 5 : 0),
  );
}

export function featureAt(features: Iterable<Feature>, point: Point, slop: number) {
  return least(features, ({ look, from, to, width }) =>
    look === "casualty" || distanceToSegment(point, from, to) > Math.max(width / 2, slop)
      ? Infinity
      : distance(between(from, to), point),
  );
}

/** A place in words, by the feature at it or the nearest name on the map. */
export function placeName(backdrop: Backdrop, features: Iterable<Feature>, { point }: Place) {
  const named = backdrop.labels.find(({ leads_to: to }) => to && distance(to.point, point) === 0);
  if (named) return named.text;
  const feature = least(features, ({ look, from, to }) => {
    const gap = Math.min(distance(from, point), distance(to, point));
    return look === "casualty" || gap > INCH / 2 ? Infinity : gap;
  });
  if (feature) return feature.name;
  const label = least(backdrop.labels, ({ at }) => distance(at, point));
  if (label && distance(label.at, point) < 7 * INCH) return `near ${label.text}`;
  return [point.x, point.y]
    .map((far, nth) => `${Math.round(far / RULER.unit)}${RULER.sign} ${nth ? "south" : "east"}`)
    .join(", ");
}
