/** What has been entered for a call so far, which outlasts a reload, and what it comes to. */
import { useEffect } from "preact/hooks";
import { keptDraft } from "../../drafts.ts";
import { type Loose, listOf, textOf } from "../../loose.ts";
import type { Call, CalledField, Fall, Seat } from "../../protocol.ts";
import { KEPT_FOR } from "../state/kept-order.ts";
import type { Table } from "../state/table.ts";
import { diceIn, readFaces } from "./faces.ts";

/** A fall, or null if nothing can be sent, and a word on it. */
type Reading = { fall: Fall | null; note: string };

function ofFaces(faces: number[], { dice }: Call): Reading {
  if (faces.length === 0) return { fall: null, note: "" };
  return { fall: { kind: "faces", faces }, note: `${faces.length} of ${diceIn(dice)}` };
}

/** A field that can have only one value is not asked for. */
export function isAsked(field: CalledField, { result }: Call): boolean {
  const fixed = ({ least, most }: CalledField) => least === most;
  return !fixed(field) || result.every(fixed);
}

/** Each way of entering a throw, and how the texts of its fields are read. */
export const READERS = {
  Faces([text = ""]: string[], call: Call): Reading {
    const faces = readFaces(text, call.dice);
    return faces ? ofFaces(faces, call) : { fall: null, note: "type only numbers" };
  },
  Counts(texts: string[], call: Call): Reading {
    const { count = 0 } = call.dice[0] ?? {};
    if (!texts.every((text) => /^\d*$/.test(text) && Number(text) <= count)) {
      return { fall: null, note: `each count is from 0 to ${count}` };
    }
    return ofFaces(
      texts.flatMap((text, at) => Array<number>(Number(text)).fill(at + 1)),
      call,
    );
  },
  Result(texts: string[], call: Call): Reading {
    const all = call.result.map((it, at) =>
      isAsked(it, call) ? (texts[at] ?? "") : `${it.least}`,
    );
    const whole = all.every((text) => /^-?\d{1,15}$/.test(text));
    return { fall: whole ? { kind: "result", values: all.map(Number) } : null, note: "" };
  },
};

export type Way = keyof typeof READERS;

function read({ call, way, texts }: Loose) {
  return { call: textOf(call), way: textOf(way), texts: listOf(texts).map(textOf) };
}

/** The way and the texts are blank for a call that has not been begun on. */
export function useEntered({ id, game }: Table, seat: Seat, call: Call) {
  const kept = keptDraft(`dice.${id}.${seat}`, read, KEPT_FOR);
  // A roll that is cancelled and begun again may have the same id.
  useEffect(
    () => () => {
      const gone = game.status.peek().seats[seat]?.call?.id !== call.id;
      if (gone && kept.peek().call === call.id) kept.value = read({});
    },
    [call.id],
  );
  const enter = (way: Way, texts: string[]) => {
    kept.value = { call: call.id, way, texts };
  };
  return { ...(kept.value.call === call.id ? kept.value : read({})), enter };
}
