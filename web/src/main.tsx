/** Chooses the page for the address. */
import "./style.css";
import { computed, effect } from "@preact/signals";
import { type FunctionComponent, render } from "preact";
import { startDrafts } from "./drafts.ts";
import { HomePage } from "./lobby/home.tsx";
import { InvitationPage } from "./lobby/invitation.tsx";
import { SetupPage } from "./lobby/setup.tsx";
import { address, navigate, startRouter } from "./router.ts";
import { TablePage } from "./table/index.tsx";
import { setHostKey } from "./tokens.ts";
import { useAnswer } from "./ui/answer.ts";
import { guardAgainstHaste, unsettle } from "./ui/haste.ts";
import { NotFound } from "./ui/not-found.tsx";
import { Page } from "./ui/page.tsx";
import { ProblemNote } from "./ui/problem-note.tsx";

/** The labs are fetched only when they are wanted, since their editor is most of the client. */
const LABS = {
  "Odds lab": async () => (await import("./lab/index.tsx")).LabPage,
  "Playtest lab": async () => (await import("./playtest/index.tsx")).PlaytestPage,
  Workshop: async () => (await import("./workshop/index.tsx")).WorkshopPage,
};

function LazyLab({ title, parts }: { title: keyof typeof LABS; parts: string[] }) {
  const { value: Lab, problem } = useAnswer<FunctionComponent<{ parts: string[] }>>(
    title,
    LABS[title],
  );
  if (Lab) return <Lab parts={parts} />;
  const message = "This page could not be fetched. Is the server running? Reload to try again.";
  return (
    <Page title={title}>
      <ProblemNote problem={problem && { ...problem, message }} />
    </Page>
  );
}

function partsOf(path: string): string[] | null {
  try {
    return path.split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return null;
  }
}

function App() {
  const { pathname, hash, search, searchParams } = address.value;
  const parts = partsOf(pathname);
  if (!parts) return <NotFound />;
  const [page, id] = parts;
  if (page === "playtest")
    return <LazyLab key={page} title="Playtest lab" parts={parts.slice(1)} />;
  if (parts.length > 2) return <NotFound />;
  if (page === undefined) return <HomePage />;
  if (page === "lab" && id === undefined) return <LazyLab key={page} title="Odds lab" parts={[]} />;
  if (id === undefined) return <NotFound />;
  if (page === "workshop") return <LazyLab key={id} title="Workshop" parts={[id]} />;
  // Other tokens make another person of the reader, so the page begins afresh.
  if (page === "game") return <TablePage key={id + hash} id={id} />;
  if (page === "invite") return <InvitationPage key={id + hash} id={id} />;
  if (page !== "scenario") return <NotFound />;
  return <SetupPage key={id + search} name={id} edited={searchParams.has("edited")} />;
}

/** The host's key is taken out of the address bar, which a whole room may be able to see. */
function takeHostKey(): void {
  const { hash, pathname } = address.value;
  if (!hash.startsWith("#key=")) return;
  setHostKey(hash.slice("#key=".length));
  navigate(pathname, { replace: true });
}

startDrafts();
guardAgainstHaste();
startRouter();
computed(() => address.value.pathname).subscribe(unsettle);
effect(takeHostKey);
render(<App />, document.getElementById("app") ?? document.body);
