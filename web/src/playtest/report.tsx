import { useEffect, useRef, useState } from "preact/hooks";
import { api, type RunFile, saveFile } from "../api.ts";
import type { RunBatch, RunEntry } from "../protocol.ts";
import { navigate } from "../router.ts";
import { useAnswer } from "../ui/answer.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";
import { capital } from "../ui/words.ts";
import { gamePath } from "./paths.ts";

/**
 * Without `allow-scripts` nothing in the report can run, whatever a scenario's words are. Having
 * this page's origin only lets this page measure it.
 */
const SANDBOX = "allow-same-origin allow-popups allow-popups-to-escape-sandbox";

/** A frame that is as tall as its page, so that only the window scrolls. */
function Frame({ html }: { html: string }) {
  const watcher = useRef<ResizeObserver | null>(null);
  useEffect(() => () => watcher.current?.disconnect(), []);
  const fit = (frame: HTMLIFrameElement) => {
    const root = frame.contentDocument?.documentElement;
    if (!root) return;
    root.classList.add("framed");
    // Such a link would otherwise lead to this page, from which the frame takes its address.
    for (const link of root.querySelectorAll('a[href^="#"]')) {
      link.setAttribute("href", `about:srcdoc${link.getAttribute("href")}`);
    }
    watcher.current?.disconnect();
    watcher.current = new ResizeObserver(() => {
      frame.style.height = `${Math.ceil(root.getBoundingClientRect().height)}px`;
    });
    watcher.current.observe(root);
  };
  return (
    <iframe
      class="playtest-report"
      title="Report"
      sandbox={SANDBOX}
      srcdoc={html}
      onLoad={(event) => fit(event.currentTarget)}
    />
  );
}

type Props = { run: RunEntry; batches: RunBatch[] };

function GamePicker({ run, batches }: Props) {
  const [[batch, setBatch], [game, setGame]] = [useState(0), useState("0")];
  const last = (batches[batch]?.games ?? 1) - 1;
  const submit = (event: Event) => {
    event.preventDefault();
    navigate(gamePath(run.id, batch, Number(game)));
  };
  return (
    <form class="playtest-buttons row wrap" aria-label="Watch a game" onSubmit={submit}>
      <label>
        Game{" "}
        <input
          type="number"
          required
          min={0}
          max={last}
          value={game}
          title={`From 0 to ${last}`}
          onInput={(event) => setGame(event.currentTarget.value)}
        />
      </label>
      {batches.length > 1 && (
        <Select
          aria-label="Version of the rules"
          options={batches.map(({ label }, at) => [at, capital(label)])}
          value={batch}
          onChange={setBatch}
        />
      )}
      <button type="submit">Watch</button>
    </form>
  );
}

/** A finished run's report, with ways to save it and to watch its games. */
export function Report({ run, batches }: Props) {
  const ask = async (signal: AbortSignal) => (await api.runFile(run.id, "page", signal)).text();
  const [page, saving] = [useAnswer(run.id, ask), useTask()];
  const name = `${run.scenario}-${run.question.kind}-${run.seed}`;
  const save = (file: RunFile, ending: string) =>
    saving.run(async () => saveFile(`${name}.${ending}`, await api.runFile(run.id, file)));
  return (
    <>
      <div class="playtest-tools row wrap">
        {batches.length > 0 && <GamePicker run={run} batches={batches} />}
        <span />
        <button type="button" onClick={() => save("results", "json")}>
          Save the figures
        </button>
        <button type="button" class="primary" onClick={() => save("report", "html")}>
          Save the report
        </button>
      </div>
      <ProblemNote problem={page.problem ?? saving.problem} />
      {page.value && <Frame html={page.value} />}
    </>
  );
}
