import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../api.ts";
import type { Problem } from "../protocol.ts";

/** What has come of a question to the server. */
export type Answer<T> = {
  /** The last good answer, which may be to an earlier question. */
  value: T | null;
  /** Why the last question to be answered failed, if it did. */
  problem: Problem | null;
  /** Whether the present question has yet to be answered. */
  busy: boolean;
};

/**
 * Asks afresh whenever `question` changes, once it has stood for `delay` milliseconds, and
 * abandons the request that it replaces. A question of `null` asks nothing.
 */
export function useAnswer<T>(
  question: unknown,
  ask: (signal: AbortSignal) => Promise<T>,
  delay = 0,
): Answer<T> {
  const key = JSON.stringify(question);
  const [last, setLast] = useState({
    key: "",
    value: null as T | null,
    problem: null as Problem | null,
  });

  useEffect(() => {
    if (question === null) return;
    const abandon = new AbortController();
    const settle = async () => {
      try {
        const value = await ask(abandon.signal);
        if (!abandon.signal.aborted) setLast({ key, value, problem: null });
      } catch (error) {
        if (abandon.signal.aborted) return;
        setLast(({ value }) => ({ key, value, problem: problemOf(error) }));
      }
    };
    const timer = setTimeout(settle, last.key === "" ? 0 : delay);
    return () => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [key]);

  return { value: last.value, problem: last.problem, busy: question !== null && last.key !== key };
}
