/** Chooses the page for the address. */
import "./style.css";
import { render } from "preact";
import { address, startRouter } from "./router.ts";
import { Page } from "./ui/page.tsx";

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

function App() {
  return <NotFound />;
}

startRouter();
render(<App />, document.getElementById("app") ?? document.body);
