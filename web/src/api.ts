/** The server's HTTP routes, which docs/server.md lists. */
import type {
  Chart,
  ChartQuery,
  Checked,
  CheckQuery,
  Created,
  Edits,
  GameEntry,
  LibraryText,
  NewGame,
  NewRun,
  NewSeries,
  NextGame,
  OpenedText,
  Problem,
  Replay,
  RunEntry,
  RunGame,
  ScenarioDetail,
  ScenarioEntry,
  ScenarioFiles,
  ScenarioQuery,
  Series,
  ServerInfo,
  SheetQuery,
  Solution,
  SolveQuery,
} from "./protocol.ts";
import { hostKey } from "./tokens.ts";

/** A request that failed. Its status is 0 if the server could not be reached. */
class Refused extends Error {
  constructor(
    readonly problem: Problem,
    readonly status: number,
  ) {
    super(problem.message);
  }
}

/** A problem that has no place in any text. */
export function plainProblem(message: string, ...help: string[]): Problem {
  return { message, help, span: null, report: "", over_budget: false };
}

export const UNREACHABLE = plainProblem(
  "The server cannot be reached.",
  "Check that `sandtable serve` is still running, and that you are on its network.",
);

/** Anything thrown, as something to show. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Refused) return error.problem;
  return plainProblem(error instanceof Error ? error.message : String(error));
}

export type Options = { body?: object; tokens?: string[]; signal?: AbortSignal; accept?: string };

export async function send(method: string, path: string, options: Options = {}): Promise<Response> {
  const { body, tokens = [], signal, accept = "*/*" } = options;
  const headers = new Headers({ Accept: accept });
  // A mangled link may hold characters that no header can, and such a token opens nothing.
  const held = [hostKey.peek(), ...tokens].filter((token) => /^[!-~]+$/.test(token));
  if (held.length > 0) headers.set("Sandtable-Tokens", held.join(","));
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("Content-Type", "application/json");

  const request = { method, headers, signal, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(`/api/${path}`, request).catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new Refused(UNREACHABLE, 0);
  });
  if (response.ok) return response;
  const unread = plainProblem(`The server answered ${response.status} ${response.statusText}.`);
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  throw new Refused({ ...unread, ...problem }, response.status);
}

export async function json<T>(method: string, path: string, options?: Options): Promise<T> {
  return (await send(method, path, { ...options, accept: "application/json" })).json();
}

const gamePath = (id: string) => `games/${encodeURIComponent(id)}`;
const scenarioPath = (name: string) => `scenarios/${encodeURIComponent(name)}`;
const seriesPath = (id: string) => `series/${encodeURIComponent(id)}`;
const runPath = (id: string) => `playtests/${encodeURIComponent(id)}`;

/** Has the browser save a file. */
export function saveFile(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export type RunFile = "page" | "report" | "results";

/** Each call throws `Refused` if it fails. The host's key goes with all of them. */
export const api = {
  server: (signal?: AbortSignal) => json<ServerInfo>("GET", "server", { signal }),

  scenarios: (signal?: AbortSignal) => json<ScenarioEntry[]>("GET", "scenarios", { signal }),

  scenario: (name: string, query: ScenarioQuery, signal?: AbortSignal) =>
    json<ScenarioDetail>("POST", scenarioPath(name), { body: query, signal }),

  files: (name: string, signal?: AbortSignal) =>
    json<ScenarioFiles>("GET", `${scenarioPath(name)}/files`, { signal }),

  /** A scenario's files, with some edits and with the settings written in. */
  filesWith: (name: string, query: ScenarioQuery, signal?: AbortSignal) =>
    json<ScenarioFiles>("POST", `${scenarioPath(name)}/files`, { body: query, signal }),

  /** A PDF of a scenario's rules. */
  sheet: async (name: string, query: SheetQuery) =>
    (await send("POST", `${scenarioPath(name)}/sheet`, { body: query })).blob(),

  /** An SVG picture of a QR code. */
  qr: async (text: string, signal?: AbortSignal) =>
    (await send("POST", "qr", { body: { text }, signal })).text(),

  games: (signal?: AbortSignal) => json<GameEntry[]>("GET", "games", { signal }),

  createGame: (game: NewGame) => json<Created>("POST", "games", { body: game }),

  importGame: (file: Blob) => json<Created>("POST", "import", { body: file }),

  deleteGame: async (id: string) => void (await send("DELETE", gamePath(id))),

  /** It is empty if the game's table has none. */
  photo: async (id: string, signal?: AbortSignal) =>
    (await send("GET", `${gamePath(id)}/photo`, { signal })).blob(),
  replay: (id: string, tokens: string[], signal?: AbortSignal) =>
    json<Replay>("GET", `${gamePath(id)}/replay`, { tokens, signal }),

  /** Saves the game as a file among the browser's downloads. */
  async exportGame(id: string, tokens: string[]): Promise<void> {
    const response = await send("GET", `${gamePath(id)}/export`, { tokens });
    const name = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1];
    saveFile(name ?? `${id}.sandtable`, await response.blob());
  },

  allSeries: (signal?: AbortSignal) => json<Series[]>("GET", "series", { signal }),

  /** The series that a game is in, if any. */
  series: (game: string, tokens: string[], signal?: AbortSignal) =>
    json<Series | null>("GET", `${gamePath(game)}/series`, { tokens, signal }),

  beginSeries: (game: string, body: NewSeries, tokens: string[]) =>
    json<Series>("POST", `${gamePath(game)}/series`, { body, tokens }),

  nextGame: (id: string, body: NextGame, tokens: string[]) =>
    json<Series>("POST", `${seriesPath(id)}/games`, { body, tokens }),

  endSeries: async (id: string) => void (await send("DELETE", seriesPath(id))),

  /** The text of a file in any of the encodings that the server reads. */
  text: (file: Blob) => json<OpenedText>("POST", "text", { body: file }),

  library: (signal?: AbortSignal) => json<LibraryText[]>("GET", "lab/library", { signal }),

  check: (query: CheckQuery, signal?: AbortSignal) =>
    json<Checked>("POST", "lab/check", { body: query, signal }),

  chart: (query: ChartQuery, signal?: AbortSignal) =>
    json<Chart>("POST", "lab/chart", { body: query, signal }),

  solve: (query: SolveQuery, signal?: AbortSignal) =>
    json<Solution>("POST", "lab/solve", { body: query, signal }),

  runs: (signal?: AbortSignal) => json<RunEntry[]>("GET", "playtests", { signal }),

  startRun: (run: NewRun) => json<RunEntry>("POST", "playtests", { body: run }),

  run: (id: string, signal?: AbortSignal) => json<RunEntry>("GET", runPath(id), { signal }),

  cancelRun: async (id: string) => void (await send("POST", `${runPath(id)}/cancel`)),

  runEdits: (id: string) => json<Edits>("GET", `${runPath(id)}/edits`),

  /** A run's report with links to its games or without, or its figures. */
  runFile: async (id: string, file: RunFile, signal?: AbortSignal) =>
    (await send("GET", `${runPath(id)}/${file}`, { signal })).blob(),

  runGame: (id: string, batch: number, game: number, signal?: AbortSignal) =>
    json<RunGame>("GET", `${runPath(id)}/batches/${batch}/games/${game}`, { signal }),
};

/** The address of a table's WebSocket. */
export function socketUrl(id: string): string {
  return `${location.origin.replace(/^http/, "ws")}/api/${gamePath(id)}/socket`;
}
