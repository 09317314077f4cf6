import type { About, Seat } from "../protocol.ts";
import { liveries } from "../table/livery.ts";
import { Badge } from "../table/panels/badge.tsx";

/** A seat's shape, colour and letter, as its pieces wear them. */
export function SeatBadge({ about, seat }: { about: About; seat: Seat }) {
  return <Badge livery={liveries(about.seats)(seat)} />;
}
