import type { JSX } from "preact";

/** A value and its words. */
export type Option<T> = readonly [T, string];

/** Options under a heading. */
type Group<T> = { label: string; options: readonly Option<T>[] };

type Props<T> = Pick<JSX.IntrinsicElements["select"], "id" | "aria-label" | "aria-describedby"> & {
  options: readonly (Option<T> | Group<T>)[];
  /** Without it, the menu shows whatever was last chosen. */
  value?: T;
  onChange: (value: T) => void;
};

/** A menu, which gives back a value as it was given, and not as text. */
export function Select<T extends string | number>({ options, onChange, ...rest }: Props<T>) {
  const line = ([value, words]: Option<T>) => (
    <option key={value} value={value}>
      {words}
    </option>
  );
  const all = options.flatMap((it) => ("label" in it ? it.options : [it]));
  const choose = (chosen?: Option<T>) => chosen && onChange(chosen[0]);
  return (
    <select {...rest} onChange={(event) => choose(all[event.currentTarget.selectedIndex])}>
      {options.map((it) =>
        "label" in it ? (
          <optgroup key={it.label} label={it.label}>
            {it.options.map(line)}
          </optgroup>
        ) : (
          line(it)
        ),
      )}
    </select>
  );
}
