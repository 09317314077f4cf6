/**
 * A setting's range is not its only limit: it may depend on another setting, or on the room on the
 * table. Only the game knows, so the server is asked before a step is taken.
 */
import { useMemo, useRef, useState } from "preact/hooks";
import { api, problemOf, UNREACHABLE } from "../api.ts";
import type { Dial, Edits, Problem, ScenarioInfo, Setting } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import type { Limits } from "../ui/dial.tsx";
import { type Move, moved, settingOf, withSetting } from "../ui/settings.ts";

/** How long a setting must stand before its next moves are tried, in milliseconds. */
const PAUSE = 100;

type Props = {
  info: ScenarioInfo;
  edits: Edits | undefined;
  settings: Setting[];
  onChange: (settings: Setting[]) => void;
};

function after(settings: Setting[], dial: Dial, move: Move): Setting[] {
  return withSetting(settings, dial.name, moved(dial, settingOf(settings, dial.name), move));
}

/** Tells why a move would be refused. From settings that are refused already, any move is free. */
function judge(name: string, edits: Edits | undefined) {
  const known = new Map<string, Promise<Problem | null>>();
  const refusal = (settings: Setting[]) => {
    const key = JSON.stringify(settings);
    const failed = (error: unknown) => {
      const problem = problemOf(error);
      if (problem === UNREACHABLE) known.delete(key);
      return problem === UNREACHABLE ? null : problem;
    };
    const answer =
      known.get(key) ?? api.scenario(name, { settings, edits }).then(() => null, failed);
    known.set(key, answer);
    return answer;
  };
  return async (settings: Setting[], dial: Dial, move: Move) => {
    const problem = await refusal(after(settings, dial, move));
    return problem && !(await refusal(settings)) ? problem.message : null;
  };
}

/** The limits of each dial. Every reset, and the steps of the dial last touched, are tried ahead. */
export function useLimits({ info, edits, settings, onChange }: Props): (dial: Dial) => Limits {
  const obstacle = useMemo(() => judge(info.name, edits), [info.name, JSON.stringify(edits)]);
  const latest = useRef({ settings, onChange });
  latest.current = { settings, onChange };
  const queue = useRef(Promise.resolve());
  const [touched, setTouched] = useState("");

  const lookAhead = async (signal: AbortSignal) => {
    const barred: Record<string, Limits["barred"]> = {};
    for (const dial of info.rules.settings) {
      const moves: Move[] = dial.name === touched ? ["less", "more"] : [];
      if (settingOf(settings, dial.name) !== undefined) moves.push("reset");
      for (const move of moves) {
        const why = !signal.aborted && (await obstacle(settings, dial, move));
        if (why) barred[dial.name] = { ...barred[dial.name], [move]: why };
      }
    }
    return barred;
  };
  const ahead = useAnswer([touched, settings, edits], lookAhead, PAUSE);

  const make = async (dial: Dial, move: Move) => {
    const from = latest.current.settings;
    if (await obstacle(from, dial, move)) return;
    // What has been typed meanwhile stands.
    const now = latest.current.settings;
    if (settingOf(now, dial.name) !== settingOf(from, dial.name)) return;
    latest.current.settings = after(now, dial, move);
    latest.current.onChange(latest.current.settings);
  };
  return (dial) => ({
    barred: (!ahead.busy && ahead.value?.[dial.name]) || {},
    touch: () => setTouched(dial.name),
    step: (move) => {
      setTouched(dial.name);
      queue.current = queue.current.then(() => make(dial, move));
    },
  });
}
