import type { ComponentChildren } from "preact";

/** The head of a table, with a heading for each column. */
export function Heads({ of }: { of: ComponentChildren[] }) {
  const cell = (head: ComponentChildren, at: number) => (
    <th key={at} scope="col">
      {head}
    </th>
  );
  return (
    <thead>
      <tr>{of.map(cell)}</tr>
    </thead>
  );
}
