import { useId } from "preact/hooks";
import type { About, SeatInfo, Side } from "../protocol.ts";
import { Select } from "../ui/select.tsx";
import { capital, listed, spaced } from "../ui/words.ts";
import { SeatBadge } from "./seat-badge.tsx";
import {
  LONGEST_NAME,
  nameOf,
  peopleOf,
  personIn,
  type Seating,
  sitterOf,
  withName,
  withNewGuest,
  withSitter,
  YOU,
} from "./seating.ts";

type Props = { about: About; seating: Seating; onChange: (seating: Seating) => void };

/** A line of a seat's menu, with the seating that choosing it would make. */
type Option = { value: string; words: string; seating: Seating };

function optionsFor({ about, seating }: Props, seat: SeatInfo): Record<string, Option[]> {
  const guests = peopleOf(seating, about).filter((person) => person !== YOU);
  const people = [YOU, ...guests].map((person) => ({
    value: `person:${person}`,
    words: person === YOU ? "You" : nameOf(seating, person),
    seating: withSitter(seating, seat, { person }),
  }));
  // A guest with no other seat is as good as new. Offering another would also trap the arrow keys.
  const sitting = personIn(seating, seat);
  const hisSeats = about.seats.filter((other) => personIn(seating, other) === sitting);
  if (sitting === null || sitting === YOU || hisSeats.length > 1) {
    people.push({
      value: "new",
      words: "A new guest",
      seating: withNewGuest(seating, about, seat),
    });
  }
  const bots = (about.sides[seat.side]?.styles ?? []).map(({ key }) => ({
    value: `bot:${key}`,
    words: `Bot: ${spaced(key)}`,
    seating: withSitter(seating, seat, { style: key }),
  }));
  return { People: people, Bots: bots };
}

function SeatRow(props: Props & { seat: SeatInfo }) {
  const { about, seating, seat, onChange } = props;
  const id = useId();
  const groups = optionsFor(props, seat);
  const sitter = sitterOf(seating, seat);
  const styles = about.sides[seat.side]?.styles ?? [];
  const style = "style" in sitter && (styles.find(({ key }) => key === sitter.style) ?? styles[0]);
  const value = style ? `bot:${style.key}` : `person:${personIn(seating, seat)}`;
  const choose = (value: string) =>
    onChange(
      Object.values(groups)
        .flat()
        .find((it) => it.value === value)?.seating ?? seating,
    );
  const menu = Object.entries(groups).map(([label, all]) => ({
    label,
    options: all.map((it) => [it.value, it.words] as const),
  }));
  return (
    <li class={style ? "seat row" : "seat row person"}>
      <SeatBadge about={about} seat={about.seats.indexOf(seat)} />
      <label for={id}>{seat.name}</label>
      <Select id={id} options={menu} value={value} onChange={choose} />
    </li>
  );
}

type Fill = (seating: Seating, seat: SeatInfo) => Seating;

function SideSeats(props: Props & { side: Side }) {
  const { about, seating, side, onChange } = props;
  const { name = "", styles = [] } = about.sides[side] ?? {};
  const seats = about.seats.filter((seat) => seat.side === side);
  const toBot: Fill = (seating, seat) => withSitter(seating, seat, { style: "" });
  const fills: Array<[string, Fill]> = [
    ["you", (seating, seat) => withSitter(seating, seat, { person: YOU })],
    ["guests", (seating, seat) => withNewGuest(seating, about, seat)],
    ["bots", toBot],
  ];
  const inUse = styles.filter(({ key }, at) =>
    seats.some((seat) => {
      const sitter = sitterOf(seating, seat);
      return "style" in sitter && (sitter.style === key || (sitter.style === "" && at === 0));
    }),
  );
  return (
    <section class="side" aria-label={name}>
      <header>
        <h3 class="eyebrow">{name}</h3>
        <span class="muted">All to</span>
        {fills.map(([whom, fill]) => (
          <button
            key={whom}
            type="button"
            class="link"
            aria-label={`${name}: all to ${whom}`}
            onClick={() => onChange(seats.reduce(fill, seats.reduce(toBot, seating)))}
          >
            {whom}
          </button>
        ))}
      </header>
      <ul>
        {seats.map((seat) => (
          <SeatRow key={seat.key} {...props} seat={seat} />
        ))}
      </ul>
      {inUse.map(({ key, text }) => (
        <p key={key} class="muted">
          <strong>{capital(spaced(key))}:</strong> {text}.
        </p>
      ))}
    </section>
  );
}

function Names({ about, seating, onChange }: Props) {
  const people = peopleOf(seating, about);
  if (people.length === 0) return null;
  const seatsOf = (person: number) =>
    about.seats.filter((seat) => personIn(seating, seat) === person).map(({ name }) => name);
  return (
    <section class="side" aria-label="Names">
      <h3 class="eyebrow">Names</h3>
      <ul>
        {people.map((person) => (
          <li key={person} class="seat row">
            <label for={`name-${person}`}>{listed(seatsOf(person))}</label>
            <input
              id={`name-${person}`}
              aria-label={person === YOU ? "Your name" : `Name of guest ${person}`}
              placeholder={person === YOU ? "Your name" : `Guest ${person}`}
              maxLength={LONGEST_NAME}
              value={seating.names[person] ?? ""}
              onInput={(event) => onChange(withName(seating, person, event.currentTarget.value))}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A person or a bot for each seat. */
export function Seats(props: Props) {
  return (
    <>
      {props.about.bot_limits && <p class="muted">{props.about.bot_limits}</p>}
      {props.about.sides.map(({ key }, side) => (
        <SideSeats key={key} {...props} side={side} />
      ))}
      <Names {...props} />
    </>
  );
}
