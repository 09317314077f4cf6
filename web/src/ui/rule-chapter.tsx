import type { Chapter } from "../protocol.ts";
import { Prose } from "./prose.tsx";
import { SourceMark } from "./source-mark.tsx";

/** One part of a game's rules, each rule with its source. */
export function RuleChapter({ title, clauses }: Chapter) {
  return (
    <section class="rule-chapter">
      <h3>{title}</h3>
      {clauses.map(({ text, mark }) => (
        <p key={text}>
          <Prose text={text} /> <SourceMark mark={mark} />
        </p>
      ))}
    </section>
  );
}
