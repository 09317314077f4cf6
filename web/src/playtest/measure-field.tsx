import { useId } from "preact/hooks";
import type { About, Term } from "../protocol.ts";
import { Select } from "../ui/select.tsx";
import { capital, spaced } from "../ui/words.ts";
import { measureOf, winsOf } from "./plan.ts";

/** A scenario's outcomes, metrics and seats, for a menu. */
export function measureOptions(about: About) {
  const { outcomes, metrics } = about;
  const option = ({ key }: Term) => [key, capital(spaced(key).replaceAll(".", ": "))] as const;
  return [
    { label: "How often a game ends in", options: outcomes.map(option) },
    { label: "The average of", options: metrics.map(option) },
    { label: "How often a seat wins", options: winsOf(about).map(option) },
  ];
}

type Props = { about: About; value: string; onChange: (key: string) => void };

export function MeasureField({ about, value, onChange }: Props) {
  const [id, term] = [useId(), measureOf(about, value)];
  const options = [["", "The main result"] as const, ...measureOptions(about)];
  return (
    <div class="playtest-field">
      <label for={id}>Judge by</label>
      <Select id={id} options={options} value={value} onChange={onChange} />
      <p>
        {term ? `${capital(term.text)}.` : "The report leads with this, and shows the rest too."}
      </p>
    </div>
  );
}
