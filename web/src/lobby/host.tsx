/** Whether this browser is the host's, and how to become it. */
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { hostKey, setHostKey } from "../tokens.ts";
import { useAnswer } from "../ui/answer.ts";

export function useServer() {
  return useAnswer({ key: hostKey.value }, api.server);
}

/** For a browser that the server does not know as the host's. */
export function KeyForm({ checking }: { checking: boolean }) {
  const [typed, setTyped] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    // The whole printed link will do as well as the key at its end.
    setHostKey(typed.trim().replace(/^.*key=/, ""));
  };
  return (
    <form class="card key-form stack" onSubmit={submit}>
      <h2>Joining a game?</h2>
      <p>Ask the host for your link, or scan your QR code on the host's screen.</p>
      <label for="host-key" class="muted">
        To start games from this device, give the host's key, which <code>sandtable serve</code>{" "}
        prints.
      </label>
      <div>
        <input
          id="host-key"
          value={typed}
          placeholder="The host's key"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">Use the key</button>
      </div>
      {hostKey.value && !checking && (
        <p class="danger" role="alert">
          That is not this server's key.
        </p>
      )}
    </form>
  );
}
