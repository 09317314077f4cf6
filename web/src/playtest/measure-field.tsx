import { useId } from "preact/hooks";
import type { About, Term } from "../protocol.ts";
import { capital, spaced } from "../ui/words.ts";
import { measureOf } from "./plan.ts";

function Options({ label, terms }: { label: string; terms: Term[] }) {
  return (
    <optgroup label={label}>
      {terms.map(({ key }) => (
        <option key={key} value={key}>
          {capital(spaced(key).replaceAll(".", ": "))}
        </option>
      ))}
    </optgroup>
  );
}

/** A scenario's outcomes and metrics, for a `select`. */
export function MeasureOptions({ about }: { about: About }) {
  return (
    <>
      <Options label="How often a game ends in" terms={about.outcomes} />
      <Options label="The average of" terms={about.metrics} />
    </>
  );
}

type Props = { about: About; value: string; onChange: (key: string) => void };

export function MeasureField({ about, value, onChange }: Props) {
  const [id, term] = [useId(), measureOf(about, value)];
  return (
    <div class="playtest-field">
      <label for={id}>Judge by</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">The main result</option>
        <MeasureOptions about={about} />
      </select>
      <p>
        {term ? `${capital(term.text)}.` : "The report leads with this, and shows the rest too."}
      </p>
    </div>
  );
}
