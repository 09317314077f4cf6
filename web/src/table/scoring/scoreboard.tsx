/** The score of a game that has no map. It fills whatever it is put in, and is read from across a hall. */

import type { Notice, Prize, ScenarioInfo, Scene, Seat, Stage } from "../../protocol.ts";
import { type Liveries, liveries } from "../livery.ts";
import { Dice } from "../panels/dice.tsx";
import { Counts } from "../panels/score.tsx";
import { Gauge } from "../panels/track.tsx";
import { turnName } from "../words.ts";
import { useFitting } from "./fit.ts";
import "./scoreboard.css";
import "./cards.css";
import "./upright.css";

/** A card has room for a seat's first counter, large, and for this many more. */
const LESSER = 3;

/** With more cards than this, each is narrow, and the notices are given more of the board. */
const MOST_WIDE = 4;
const MOST_IN_A_ROW = 8;

const PARTS = ["header", ".board-prizes", ".board-cards", ".board-total", ".notices"];

const FLAG = "M5 2h2v1h14l-4 5 4 5H7v9H5z";
const STAR = "m12 2 3 6.6 7 .8-5.2 4.9 1.4 7.1-6.2-3.6-6.2 3.6 1.4-7.1L2 9.4l7-.8z";

/** The steps of the turn, by number, with the one that is being played lit. */
export function Steps({ steps, stage }: { steps: string[]; stage: Stage }) {
  return (
    <ol class="steps" aria-label="Steps">
      {steps.map((step, nth) => (
        <li key={step} title={step} aria-current={step === stage.step ? "step" : undefined}>
          {nth + 1}
          <span class="unseen"> {step}</span>
        </li>
      ))}
    </ol>
  );
}

/** What has just happened, and what is to be done. */
export function Notices({ notices, livery }: { notices: Notice[]; livery: Liveries }) {
  return (
    <div class="notices" aria-live="polite">
      {notices.map(({ title, text, dice, seat, prominent }, nth) => (
        <section
          key={`${notices.length - nth} ${text}`}
          class={prominent ? "news" : "call"}
          style={{ "--seat": livery(seat).colour }}
        >
          {prominent && title && <h3>{title}</h3>}
          {text.split("\n").map((line) => (
            <p key={line}>
              {line} <Dice thrown={{ faces: dice, seat }} table={{ livery }} />
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}

function PrizeTile({ prize, livery }: { prize: Prize; livery: Liveries }) {
  return (
    <li class={prize.fallen ? "fallen" : undefined} style={{ "--seat": livery(prize.seat).colour }}>
      <b>{prize.name}</b>
      <span>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={prize.symbol === "objective" ? FLAG : STAR} />
        </svg>{" "}
        {prize.text}
      </span>
    </li>
  );
}

type Props = { info: ScenarioInfo; scene: Scene; stage: Stage; winners?: Seat[] };

export function Scoreboard({ info: { about, title }, scene, stage, winners }: Props) {
  const livery = liveries(about.seats);
  const of = (seat: Seat | null) => scene.counters.filter((counter) => counter.seat === seat);
  const [main, ...others] = of(null);
  const carded = [...about.seats.entries()].filter(([seat]) => of(seat).length > 0);
  const across = Math.ceil(carded.length / Math.ceil(carded.length / MOST_IN_A_ROW));
  const looks = ["scoreboard", winners && "over", carded.length > MOST_WIDE && "crowded"];
  const board = useFitting(PARTS);
  const card = (name: string, seat: Seat) => (
    <section
      key={seat}
      class={winners?.includes(seat) ? "won" : undefined}
      aria-label={name}
      style={{ "--seat": livery(seat).colour }}
    >
      <h2 class="row">
        {name} {winners?.includes(seat) && <em>Winner</em>}
      </h2>
      <Counts counters={of(seat).slice(0, 1 + LESSER)} />
    </section>
  );
  return (
    <div ref={board} class={looks.filter(Boolean).join(" ")}>
      <div>
        <header>
          <p class="board-turn">{turnName(stage.turn)}</p>
          <h2>{stage.step || title}</h2>
          {!winners && <Steps steps={about.scorekeeper?.steps ?? []} stage={stage} />}
        </header>
        <div class="board-total">
          {main && <Gauge counter={main} />}
          <Counts counters={others} />
        </div>
        <Notices notices={scene.notices} livery={livery} />
        <div class="board-cards" style={{ "--across": across }}>
          {carded.map(([seat, { name }]) => card(name, seat))}
        </div>
        <ul class="board-prizes" aria-label="Prizes">
          {scene.prizes?.map((prize, nth) => (
            <PrizeTile key={nth} prize={prize} livery={livery} />
          ))}
        </ul>
      </div>
    </div>
  );
}
