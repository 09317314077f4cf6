/** The ground that a group can reach. It depends on who is in the group, so no prompt can list it. */

import { computed, effect, type Signal } from "@preact/signals";
import type { Act, PieceId, Point, Polygon } from "../../protocol.ts";
import { ahead, INCH, onTable } from "../geometry.ts";
import { groupIn } from "./actions.ts";
import type { Command } from "./command.ts";
import type { Draft } from "./draft.ts";

const WAYS = 16;
const FAR = 36 * INCH;

type Trials = { leader: PieceId; orders: Act[][] };

/** The orders that would send the group in hand far off each way. */
function trialsOf(command: Command, size: Point): Trials | null {
  const step = command.acting.going.value;
  const [leader] = command.find(groupIn(step?.fillings.slice(0, 1) ?? []));
  if (!step || !leader) return null;
  const orders = Array.from({ length: WAYS }, (_, nth) => {
    const point = onTable(ahead(leader.at.point, (nth * 360) / WAYS, FAR), size);
    return command.acting.trial({ point }, step);
  });
  return { leader: leader.id, orders: orders.filter((acts) => acts !== undefined) };
}

/** Keeps `ground` as the places where previews leave the group's leader, until the result is called. */
export function surveyGroups(command: Command, size: Point, ground: Signal<Polygon>): () => void {
  // As text, so that a new goal for the same group asks nothing.
  const wanted = computed(() => JSON.stringify(trialsOf(command, size)));
  return effect(() => {
    const [trials, draft]: [Trials | null, Draft | undefined] = [
      JSON.parse(wanted.value),
      command.draft.value,
    ];
    let isWanted = true;
    ground.value = [];
    const survey = async () => {
      const outline: Point[] = [];
      // One at a time, so that the player's own order waits behind no more than one.
      for (const acts of trials?.orders ?? []) {
        const verdict = await draft?.judge(acts);
        if (!isWanted) return;
        const end = verdict?.ends.findLast(({ piece }) => piece === trials?.leader);
        if (end) outline.push(end.at.point);
      }
      if (outline.length > 2) ground.value = outline;
    };
    void survey();
    return () => {
      isWanted = false;
    };
  });
}
