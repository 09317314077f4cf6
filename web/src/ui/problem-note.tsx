import type { ComponentChildren } from "preact";
import type { Problem } from "../protocol.ts";
import { Prose } from "./prose.tsx";
import { capital } from "./words.ts";
import "./ui.css";

/** Says what went wrong, and what to do about it. */
export function ProblemNote(props: { problem: Problem | null; children?: ComponentChildren }) {
  if (!props.problem) return null;
  const { message, help } = props.problem;
  return (
    <div class="problem-note" role="alert">
      {[message, ...help].map((line) => (
        <p key={line}>
          <Prose text={capital(line)} />
        </p>
      ))}
      {props.children}
    </div>
  );
}
