/** The socket to a table, which mends itself and sends again whatever went unanswered. */

import { signal } from "@preact/signals";
import { socketUrl } from "../../api.ts";
import type { Message, TableAction } from "../../protocol.ts";

/** After this long a silence the server is pinged; after as long again the line is dead. */
const QUIET_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export type Answer = Extract<Message, { id: string }>;

/** `crypto.randomUUID` is missing from pages served by plain HTTP, as on a club's network. */
function freshId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
}

export class Line {
  /** Whether the server has welcomed the present socket. */
  readonly up = signal(false);
  /** Why there is no table here, if there is none. */
  readonly gone = signal<string | null>(null);

  readonly #unanswered = new Map<string, { text: string; settle: (answer: Answer) => void }>();
  readonly #closing = new AbortController();
  #socket: WebSocket | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  constructor(
    private readonly game: string,
    private readonly tokens: string[],
    private readonly hear: (message: Message) => void,
  ) {
    const { signal } = this.#closing;
    addEventListener("online", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.#dial();
  }

  /** A request keeps its id however often it is sent, so the server applies it once. */
  ask(action: TableAction): Promise<Answer> {
    return new Promise((settle) => {
      const id = freshId();
      const text = JSON.stringify({ id, ...action });
      this.#unanswered.set(id, { text, settle });
      if (this.up.peek()) this.#send(text);
    });
  }

  close(): void {
    this.#closing.abort();
    this.#hangUp();
  }

  #dial() {
    const socket = new WebSocket(socketUrl(this.game));
    this.#socket = socket;
    socket.onopen = () => this.#say({ type: "hello", tokens: this.tokens });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#after(2 * QUIET_MS, () => this.#retry());
  }

  #say(action: TableAction) {
    this.#send(JSON.stringify({ id: freshId(), ...action }));
  }

  /** A socket is closing for a moment before it says so. What it misses is sent on the next. */
  #send(text: string) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  #receive(message: Message) {
    this.#after(QUIET_MS, () => this.#probe(QUIET_MS));
    const turnedAway = message.type === "refused" && !this.up.peek();
    if (message.type === "gone" || turnedAway) return this.#giveUp(message.reason);
    if (message.type === "welcome") {
      for (const { text } of this.#unanswered.values()) this.#send(text);
      this.#failures = 0;
      this.up.value = true;
    }
    this.hear(message);
    if ("id" in message) {
      this.#unanswered.get(message.id)?.settle(message);
      this.#unanswered.delete(message.id);
    }
  }

  #probe(patience: number) {
    this.#say({ type: "ping" });
    this.#after(patience, () => this.#retry());
  }

  /** A phone that wakes may hold a socket that died in its sleep. */
  #wake() {
    if (document.hidden) return;
    if (this.up.peek()) this.#probe(QUIET_MS / 4);
    else if (!this.#socket) this.#dial();
  }

  #retry() {
    this.#hangUp();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(wait * (0.75 + Math.random() / 2), () => this.#dial());
  }

  #giveUp(reason: string) {
    this.close();
    this.gone.value = reason;
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    this.#socket = null;
    this.up.value = false;
  }

  #after(delay: number, action: () => void) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
