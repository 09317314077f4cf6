import { useEffect, useState } from "preact/hooks";
import { problemOf, UNREACHABLE } from "../api.ts";
import type { Problem } from "../protocol.ts";

/** How long to wait before asking again of a server that was not there, in milliseconds. */
const RETRY = 1500;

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
 * abandons the request that it replaces. A question of `null` asks nothing. It keeps asking
 * for as long as the server cannot be reached.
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
        const problem = problemOf(error);
        setLast(({ value }) => ({ key, value, problem }));
        if (problem === UNREACHABLE) timer = setTimeout(settle, RETRY);
      }
    };
    let timer = setTimeout(settle, last.key === "" ? 0 : delay);
    return () => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [key]);

  return { value: last.value, problem: last.problem, busy: question !== null && last.key !== key };
}

/** A count that goes up whenever the user comes back to the window. */
export function useReturns(): number {
  const [returns, setReturns] = useState(0);
  useEffect(() => {
    const count = () => setReturns((count) => count + 1);
    addEventListener("focus", count);
    return () => removeEventListener("focus", count);
  }, []);
  return returns;
}
