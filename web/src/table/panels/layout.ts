/** What the page makes room for, judged from the scene and the prompt and never from the game's name. */

import type { Offer, Piece, Prompt } from "../../protocol.ts";
import { offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";

const TOKENS: Piece["symbol"][] = ["marker", "patrol", "jump_off", "objective", "loot"];
const SENT_AT_ONCE: Offer["offer"][] = ["buttons", "form", "draw"];

/** Whether each side is one seat with counters, so that a card for each can stay in view. */
export function hasCards({ game, moment }: Table): boolean {
  const { seats, sides } = game.info.about;
  return (
    seats.length === sides.length && moment.value.scene.counters.some((it) => it.seat !== null)
  );
}

/** Whether an answer can be made up bit by bit, and then confirmed. */
export function isComposed({ offers }: Prompt): boolean {
  return offers.length === 0 || offers.some(({ offer }) => !SENT_AT_ONCE.includes(offer));
}

/** Whether there is an order to think out, so that a bot's suggestion may help. */
export function wantsThought(prompt: Prompt): boolean {
  const answeredAtOnce = prompt.kind === "agreement" && offersOf(prompt, "buttons").length > 0;
  return isComposed(prompt) && prompt.kind !== "optional" && !answeredAtOnce;
}

/** This browser's drafts that are asked to agree to the very same thing as this one, by a button. */
export function askedAlike({ command }: Table, draft: Draft): Draft[] {
  const { prompt } = draft.ask.value;
  if (prompt.kind !== "agreement" || isComposed(prompt)) return [draft];
  const gist = JSON.stringify(prompt);
  return command.asked.value.filter(({ ask }) => JSON.stringify(ask.value.prompt) === gist);
}

/** Whether it marks a place, and is not troops. */
export function isToken({ symbol }: Piece): boolean {
  return TOKENS.includes(symbol);
}

/** Whether a prompt is about just one token, which is selected, so that there is none to choose. */
export function isAllInHand({ command }: Table, draft: Draft): boolean {
  return draft.able.value.size === 1 && command.selected.value.some(isToken);
}

function pointsAtTable(prompt: Prompt): boolean {
  const offers = offersOf(prompt, "move", "place", "target", "pick", "draw", "actions");
  return offers.length > 0 || prompt.guides.length > 0;
}

/** A battle with no troops on the map is being fought on a real table, which the players look at. */
export function needsMap(table: Table): boolean {
  const { scene, stage } = table.moment.value;
  if (stage.turn === 0 || table.playback.value || table.umpiring.value) return true;
  if (table.game.status.value.outcome) return true;
  const prompt = table.draft.value?.ask.value.prompt;
  const troops = !scene.pieces.every(isToken);
  return troops || (prompt !== undefined && pointsAtTable(prompt));
}
