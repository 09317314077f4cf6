import type { Livery } from "../livery.ts";

/** A seat's shape, colour and letter, as on its pieces. It goes beside the seat's name. */
export function Badge({ livery }: { livery: Livery }) {
  return (
    <svg class="seat-badge" viewBox="-290 -290 580 580" width="22" height="22" aria-hidden="true">
      <path d={livery.shape} fill={livery.colour} stroke="#fffaf0" stroke-width="36" />
      <text y="112" fill="#fffaf0" font-size="340" font-weight="700" text-anchor="middle">
        {livery.letter}
      </text>
    </svg>
  );
}
