/** The odds lab: rolls are written on the left, and their odds compared on the right. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { api, problemOf, saveFile } from "../api.ts";
import type { Problem } from "../protocol.ts";
import { address } from "../router.ts";
import { useAnswer } from "../ui/answer.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { ShareLink } from "../ui/share-link.tsx";
import { Bench } from "./bench.ts";
import { Editor } from "./editor.tsx";
import { Form } from "./form.tsx";
import { makeOwn, ownSheet } from "./kept.ts";
import { Library } from "./library.tsx";
import { packSheet } from "./link.ts";
import { keepChanges, sheetAt, usualSheet } from "./opening.ts";
import { Results } from "./results.tsx";
import { Badge, letterOf, titleOf } from "./series.tsx";
import type { Trial } from "./trial.ts";
import "./lab.css";
import "./results.css";

function tabTitle({ spec, checked, roll }: Trial): string {
  return titleOf(spec.value, checked.value?.reading ? undefined : roll.value?.name);
}

/** Offers to bring back what was last closed or replaced. In a field, Ctrl-Z is the field's own. */
function Undo({ bench }: { bench: Bench }) {
  useEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent) => {
      const isTyping = target instanceof Element && target.closest("input, dialog, .code-editor");
      if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping) bench.undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [bench]);
  const loss = bench.lastLoss;
  if (!loss) return null;
  return (
    <li class="lab-add">
      <button type="button" onClick={() => bench.undo()}>
        Undo {loss.by} {letterOf(loss.trial)}
      </button>
    </li>
  );
}

function Tabs({ bench }: { bench: Bench }) {
  const trials = bench.trials.value;
  return (
    <ul class="lab-tabs wrap" aria-label="Rolls to compare">
      {trials.map((trial) => (
        <li key={trial} class={trial.state.value}>
          <button
            type="button"
            aria-pressed={trial === bench.open.value}
            onClick={() => {
              bench.open.value = trial;
            }}
          >
            <Badge trial={trial} /> <span>{tabTitle(trial)}</span>
          </button>
          {trials.length > 1 && (
            <button
              type="button"
              aria-label={`Remove ${letterOf(trial)}`}
              onClick={() => bench.remove(trial)}
            >
              ×
            </button>
          )}
        </li>
      ))}
      {!bench.isFull && (
        <li class="lab-add">
          <button
            type="button"
            title="Adds a copy of this roll, for you to change"
            onClick={() => bench.add(bench.open.value.spec.value)}
          >
            + Compare
          </button>
        </li>
      )}
      <Undo bench={bench} />
    </ul>
  );
}

function Share({ bench, onClose }: { bench: Bench; onClose: () => void }) {
  const { value, problem } = useAnswer("link", async (signal) => {
    const [server, packed] = await Promise.all([api.server(signal), packSheet(bench.sheet.value)]);
    return { url: `${server.origin}/lab#${packed}`, shared: server.shared };
  });
  return (
    <Dialog title="Share these odds" class="lab-share" onClose={onClose}>
      <p>The link holds every roll with its text and settings, and the view.</p>
      <ProblemNote problem={problem} />
      {value && <ShareLink url={value.url} label="these odds" />}
      {value && !value.shared && (
        <p class="muted">
          This server is open to this machine alone, so whoever follows the link needs a Sandtable
          of their own running.
        </p>
      )}
    </Dialog>
  );
}

function saveText(trial: Trial): void {
  const { text, source } = trial.spec.value;
  saveFile(`${source || trial.roll.value?.name || "rules"}.dice`, new Blob([text]));
}

type Opened = { id: string; bench: Bench; notice: Problem | null };

/** Says where the user's own work is, while he has some other sheet open. */
function Visit({ id, bench }: Pick<Opened, "id" | "bench">) {
  const own = ownSheet();
  if (!own || own.id === id) return null;
  return (
    <p class="lab-visit wrap">
      <span class="muted">Not your own sheet.</span>
      <a href="/lab">Back to mine</a>
      <button type="button" class="link" onClick={() => makeOwn(id, bench.sheet.value)}>
        Make this mine
      </button>
    </p>
  );
}

function Lab({ id, bench, notice }: Opened) {
  const [dialog, setDialog] = useState<"library" | "share" | null>(null);
  const close = () => setDialog(null);
  const trial = bench.open.value;
  return (
    <>
      <header class="lab-head row">
        <h1>Odds lab</h1>
        <p class="muted">Write a roll and see its exact odds as you type.</p>
        <button type="button" onClick={() => setDialog("library")}>
          Library
        </button>
        <button
          type="button"
          title="Saves this text as a .dice file"
          onClick={() => saveText(trial)}
        >
          Save
        </button>
        <button type="button" class="primary" onClick={() => setDialog("share")}>
          Share
        </button>
      </header>
      <ProblemNote problem={notice} />
      <Visit id={id} bench={bench} />
      <div class="lab-columns">
        <div class="lab-work stack">
          <Tabs bench={bench} />
          <Editor key={trial} trial={trial} />
          <Form trial={trial} />
        </div>
        <Results bench={bench} />
      </div>
      {dialog === "library" && <Library id={id} bench={bench} onClose={close} />}
      {dialog === "share" && <Share bench={bench} onClose={close} />}
    </>
  );
}

export function LabPage() {
  const [opened, setOpened] = useState<Opened | null>(null);
  const url = address.value;

  useEffect(() => {
    let wanted = true;
    void sheetAt(url)
      .then((kept) => ({ ...kept, notice: null }))
      .catch(async (error: unknown) => ({ ...(await usualSheet()), notice: problemOf(error) }))
      .then(
        ({ id, sheet, notice }) => wanted && setOpened({ id, bench: new Bench(sheet), notice }),
      );
    return () => {
      wanted = false;
      setOpened(null);
    };
  }, [url]);

  useLayoutEffect(() => {
    if (!opened) return;
    const stopKeeping = keepChanges(opened.id, opened.bench);
    return () => {
      stopKeeping();
      opened.bench.dispose();
    };
  }, [opened]);

  return (
    <Page title="Odds lab" class="lab stack">
      {opened && <Lab key={opened} {...opened} />}
    </Page>
  );
}
