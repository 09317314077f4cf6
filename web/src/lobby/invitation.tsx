import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Link, Links, Seat, Welcome } from "../protocol.ts";
import { address, navigate } from "../router.ts";
import { heldTokens, holdTokens, splitTokens, tablePath } from "../tokens.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { ShareLink } from "../ui/share-link.tsx";
import { useTask } from "../ui/task.ts";
import { useServer } from "./host.tsx";
import { SeatBadge } from "./seat-badge.tsx";
import { useWaitingRoom } from "./waiting-room.ts";
import "./lobby.css";
import "./invitation.css";

/** One person and all his seats. */
type Party = { name: string; seats: Seat[] };

/** People are told apart by name. Each seat that has no name stands alone. */
function partiesOf({ status }: Welcome): Party[] {
  const parties: Party[] = [];
  status.seats.forEach(({ holder }, seat) => {
    if (holder.kind !== "person") return;
    const known = parties.find(({ name }) => name !== "" && name === holder.name);
    if (known) known.seats.push(seat);
    else parties.push({ name: holder.name, seats: [seat] });
  });
  return parties;
}

function Card(props: { title: string; children: ComponentChildren }) {
  return (
    <li class="card invitation column" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </li>
  );
}

type PartyProps = {
  party: Party;
  table: Welcome;
  links: Links;
  held: string[];
  onHold: (tokens: string[]) => void;
};

function PartyCard({ party, table, links, held, onHold }: PartyProps) {
  const { about } = table.info;
  const seatName = (seat: Seat) => about.seats[seat]?.name ?? "";
  const unopened = party.seats.flatMap((seat): Link | [] => links.seats[seat] ?? []);
  const [first, ...others] = unopened;
  const url = first && [first.url, ...others.map(({ token }) => token)].join(",");
  const tokens = unopened.map(({ token }) => token);
  const rest = held.filter((token) => !tokens.includes(token));
  const yours = rest.length < held.length;
  const present = party.seats.every((seat) => table.status.seats[seat]?.present);
  const title = party.name || (yours ? "You" : "A player");
  return (
    <Card title={title}>
      <p class="invitation-seats row wrap">
        {party.seats.map((seat) => (
          <span key={seat} class="row wrap">
            <SeatBadge about={about} seat={seat} /> {seatName(seat)}
          </span>
        ))}
      </p>
      {url && <ShareLink url={url} label={title} showCode />}
      {url && (
        <label class="invitation-here row">
          <input
            type="checkbox"
            checked={yours}
            onChange={() => onHold(yours ? rest : [...rest, ...tokens])}
          />
          Plays on this device
        </label>
      )}
      {!url && (
        <p class={present ? "invitation-taken present" : "invitation-taken"} role="status">
          {present ? "✓ At the table" : "Has opened the link, and is away"}
        </p>
      )}
    </Card>
  );
}

function LoopbackNote() {
  if (useServer().value?.shared !== false) return null;
  return (
    <p class="note loopback-note">
      <strong>These links work only on this machine.</strong> To let in phones and laptops on your
      network, stop the server and start it again as <code>sandtable serve --listen 0.0.0.0</code>.
      The game will wait.
    </p>
  );
}

/** The links of one game, for its game master to hand out. */
export function InvitationPage({ id }: { id: string }) {
  const master = splitTokens(address.value.hash);
  const { table, problem, begin } = useWaitingRoom(id, master);
  const beginning = useTask();
  const links = table?.you.master;
  const [held, setHeld] = useState(heldTokens(id));
  const onHold = (tokens: string[]) => {
    holdTokens(id, tokens);
    setHeld(tokens);
  };
  const tableLink = tablePath(id, [...held, ...master]);
  const sitDown = async () => {
    await begin();
    navigate(tableLink);
  };
  return (
    <Page title="Invitations" class="invitations stack">
      <ProblemNote problem={problem ?? beginning.problem} />
      {table && links && (
        <>
          <header class="row wrap">
            <div>
              <h1>{table.info.title}</h1>
              <p class="muted">Players scan their own codes, or you can send them their links.</p>
            </div>
            <a class={table.status.paused ? "button" : "button primary"} href={tableLink}>
              Go to the table
            </a>
            {table.status.paused && (
              <button type="button" class="primary" onClick={() => beginning.run(sitDown)}>
                {table.status.stage.turn === 0 ? "Begin the game" : "Play on"}
              </button>
            )}
          </header>
          {/* A server that is started again may be reached by another address. */}
          <LoopbackNote key={links.watch} />
          <ul>
            {partiesOf(table).map((party) => (
              <PartyCard key={party.seats[0]} {...{ party, table, links, held, onHold }} />
            ))}
            <Card title="Spectators">
              <p>For a big screen, or anyone who wants to watch.</p>
              <ShareLink url={links.watch} label="the spectators" showCode />
            </Card>
            <Card title="Game master">
              <p>Can pause, rewind and hand over seats. Keep it from the players.</p>
              <ShareLink url={links.master.url} label="the game master" />
            </Card>
          </ul>
        </>
      )}
    </Page>
  );
}
