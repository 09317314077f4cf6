import type { Mark } from "../protocol.ts";
import "./ui.css";

export const MARK_MEANINGS: Record<Mark, string> = {
  printed: "stated in the published rules",
  reported: "taken from another account",
  house: "supplied by the scenario's author",
};

/** Says where a rule comes from. */
export function SourceMark({ mark }: { mark: Mark | null }) {
  if (!mark) return null;
  return (
    <span class={`source-mark ${mark}`} title={`This is ${MARK_MEANINGS[mark]}.`}>
      {mark}
    </span>
  );
}
