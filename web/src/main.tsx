/** Chooses the page for the address. */
import "./style.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { HomePage } from "./lobby/home.tsx";
import { InvitationPage } from "./lobby/invitation.tsx";
import { SetupPage } from "./lobby/setup.tsx";
import { address, navigate, startRouter } from "./router.ts";
import { TablePage } from "./table/index.tsx";
import { setHostKey } from "./tokens.ts";
import { useAnswer } from "./ui/answer.ts";
import { Page } from "./ui/page.tsx";
import { ProblemNote } from "./ui/problem-note.tsx";

/** The lab is fetched only when it is wanted, since its editor is most of the client. */
function LazyLab() {
  const { value: lab, problem } = useAnswer("lab", () => import("./lab/index.tsx"));
  if (lab) return <lab.LabPage />;
  const message = "The odds lab could not be fetched. Is the server running? Reload to try again.";
  return (
    <Page title="Odds lab">
      <ProblemNote problem={problem && { ...problem, message }} />
    </Page>
  );
}

function NotFound() {
  return (
    <Page title="No such page">
      <h1>There is no such page</h1>
      <p>
        Nothing is at {address.value.pathname}. <a href="/">Go to the lobby</a>.
      </p>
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
  if (!parts || parts.length > 2) return <NotFound />;
  const [page, id] = parts;
  if (page === undefined) return <HomePage />;
  if (id === undefined) return page === "lab" ? <LazyLab /> : <NotFound />;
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

startRouter();
effect(takeHostKey);
render(<App />, document.getElementById("app") ?? document.body);
