import { address } from "../router.ts";
import { Page } from "./page.tsx";

export function NotFound() {
  return (
    <Page title="No such page">
      <h1>There is no such page</h1>
      <p>
        Nothing is at {address.value.pathname}. <a href="/">Go to the lobby</a>.
      </p>
    </Page>
  );
}
