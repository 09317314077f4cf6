/** Asking after runs for as long as any is under way. */
import { useEffect, useState } from "preact/hooks";
import { api, UNREACHABLE } from "../api.ts";
import type { RunEntry } from "../protocol.ts";
import { type Answer, useAnswer, useReturns } from "../ui/answer.ts";

/** How long after each answer the server is asked again, in milliseconds. */
const PAUSE = 300;

export const isRunning = (run: RunEntry) => run.state.kind === "running";

function useFollowed<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  goesOn: (value: T) => boolean,
): Answer<T> {
  const [readings, setReadings] = useState(0);
  const answer = useAnswer([readings, useReturns()], ask);
  const { value, problem, busy } = answer;
  useEffect(() => {
    if (busy || !value || !goesOn(value) || (problem && problem !== UNREACHABLE)) return;
    const timer = setTimeout(() => setReadings((count) => count + 1), PAUSE);
    return () => clearTimeout(timer);
  }, [busy, readings]);
  return answer;
}

export const useRuns = () => useFollowed(api.runs, (runs) => runs.some(isRunning));

export const useRun = (id: string) => useFollowed((signal) => api.run(id, signal), isRunning);
