/** The moves and targets of a draft, a line each. */

import type { Piece, PieceId, Target } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import { placeName } from "../ground.ts";
import { isFigure } from "../groups.ts";
import {
  type Aim,
  type Assignment,
  aimsOf,
  assigned,
  drillsOf,
  goalOf,
  isAssignment,
  offersOf,
} from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { lengthWords, uncapital, whoThey } from "../words.ts";
import { splitLabel } from "./buttons.tsx";
import { IconButton } from "./icon.tsx";
import { isToken } from "./layout.ts";

type Props = { table: Table; draft: Draft };

export function targetName({ command, game }: Table, target: Target): string {
  if ("feature" in target) {
    const { features } = game.now.value.scene;
    return features.find(({ id }) => id === target.feature)?.name ?? "Something gone";
  }
  const piece = command.pieces.value.get(target.piece);
  return piece ? `${piece.name} (${game.seatName(piece.seat)})` : "Somebody gone";
}

/** What aiming at a target means: the option taken, or else the offer. */
function aimWords(draft: Draft, { pieces, target, option }: Aim): string {
  const offers = offersOf(draft.ask.value.prompt, "target");
  const way = offers.flatMap(({ options }) => options).find(({ key }) => key === option);
  const [offer] = aimsOf(draft.widened.value, pieces, target);
  if (way && !loneOption(draft)) return `${splitLabel(way.text).label} →`;
  if (!offer) return "at";
  return offer.text.endsWith(" at") ? offer.text.toLowerCase() : `${offer.text.toLowerCase()} →`;
}

function purpose({ table, draft }: Props, assignment: Assignment): string {
  if (assignment.act === "target") {
    return `${aimWords(draft, assignment)} ${uncapital(targetName(table, assignment.target))}`;
  }
  const { info, now } = table.game;
  const end = draft.verdict.value?.ends.find(({ piece }) => piece === assignment.pieces[0]);
  if (end?.spent)
    return `goes ${lengthWords(end.spent.distance)} of ${lengthWords(end.spent.allowance)}`;
  const place = uncapital(placeName(info.backdrop, now.value.scene.features, goalOf(assignment)));
  return `→ ${place}${assignment.facing === undefined ? "" : `, facing ${assignment.facing}°`}`;
}

/** Whether the prompt has just one special way of acting on a target, which is then a tick. */
export function loneOption(draft: Draft): boolean {
  return offersOf(draft.ask.value.prompt, "target").flatMap(({ options }) => options).length === 1;
}

/** A gun that shares its target with others may take a special way by itself. */
function apart({ command }: Table, aim: Aim): Aim[] {
  const guns = command.find(aim.pieces).filter((piece) => !isFigure(piece));
  return guns.length > 0 ? guns.map(({ id }) => ({ ...aim, pieces: [id] })) : [aim];
}

/** A special way of acting on a target, offered only for the assignments that may take it. */
export function SpecialWays({ table, draft }: Props) {
  const acts = draft.acts.value;
  const ways = offersOf(draft.ask.value.prompt, "target").flatMap(({ pieces, options }) =>
    acts
      .filter((act) => act.act === "target")
      .filter((act) => act.pieces.some((id) => pieces.includes(id)))
      .flatMap((act) => apart(table, act))
      .flatMap((act) =>
        options.map((option) => ({ act, option, name: `${act.pieces} ${option.key}` })),
      ),
  );
  const probe = async () => {
    const tries = ways.map(async ({ act, option, name }) =>
      (await draft.allows(assigned(acts, { ...act, option: option.key }))) ? name : null,
    );
    return Promise.all(tries);
  };
  const allowed = useAnswer([draft.seat, draft.ask.value.id, ways], probe).value ?? [];
  return ways
    .filter(({ name }) => allowed.includes(name))
    .map(({ act, option, name }) => {
      const taken = act.option === option.key;
      const flip = () =>
        draft.set(assigned(acts, { ...act, option: taken ? undefined : option.key }));
      return (
        <label key={name} class="tick row special">
          <input type="checkbox" checked={taken} onChange={flip} />
          {whoThey(table.command.find(act.pieces))}: {uncapital(option.text)}
        </label>
      );
    });
}

type Line = { pieces: PieceId[]; words: string };

function lines({ table, draft }: Props): Line[] {
  const drills = drillsOf(draft.ask.value.prompt);
  return draft.acts.value.flatMap((act) => {
    if (isAssignment(act)) return { pieces: act.pieces, words: purpose({ table, draft }, act) };
    const drill = drills.find(({ key }) => "key" in act && key === act.key);
    const given = drill && act.act === "pick" && act.pieces.length > 0;
    return given ? { pieces: act.pieces, words: splitLabel(drill.text).label } : [];
  });
}

type LineProps = { pieces: Piece[]; words: string; onTake: () => void; onCancel: () => void };

export function OrderLine({ pieces, words, onTake, onCancel }: LineProps) {
  const who = pieces.length > 0 ? whoThey(pieces) : "";
  return (
    <li>
      <button type="button" class="quiet assignment" onClick={onTake}>
        <span>
          <b>{who}</b> {words}
        </span>
      </button>
      <IconButton
        icon="close"
        label={who ? `Cancel for ${who}` : `Cancel ${words}`}
        class="quiet"
        onClick={onCancel}
      />
    </li>
  );
}

export function Assignments({ table, draft }: Props) {
  const { command } = table;
  const all = lines({ table, draft });
  const [held, another] = command.selected.value;
  // A lone marker's assignment is told in full by the selection.
  const told =
    held && !another && isToken(held) && all.every(({ pieces }) => `${pieces}` === `${held.id}`);
  if (all.length === 0 || told) return null;
  return (
    <ul class="assignments" aria-label="This order">
      {all.map(({ pieces: ids, words }, nth) => {
        const pieces = command.find(ids);
        return (
          <OrderLine
            key={nth}
            pieces={pieces}
            words={words}
            onTake={() => command.select(pieces)}
            onCancel={() => command.hold(ids)}
          />
        );
      })}
    </ul>
  );
}
