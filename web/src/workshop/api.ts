/** The workshop's routes, which docs/server.md lists. */
import { json, send } from "../api.ts";
import type {
  Change,
  Inspection,
  MyScenario,
  PairTrial,
  Saving,
  ScenarioFiles,
  Terrain,
  TerrainQuery,
  TrialQuery,
  Workpiece,
} from "../protocol.ts";

const at = (name: string, rest = "") => `workshop/${encodeURIComponent(name)}${rest}`;

export const workshopPath = (name: string) => `/${at(name)}`;

export const workshop = {
  list: (signal?: AbortSignal) => json<MyScenario[]>("GET", "workshop", { signal }),
  copy: (from: string) => json<MyScenario>("POST", "workshop", { body: { from } }),
  import: (zip: Blob) => json<MyScenario>("POST", "workshop-import", { body: zip }),
  open: (name: string, signal?: AbortSignal) => json<Workpiece>("GET", at(name), { signal }),
  save: (name: string, body: Saving) => json<Workpiece>("PUT", at(name), { body }),
  remove: async (name: string) => void (await send("DELETE", at(name))),
  export: async (name: string) => (await send("GET", at(name, "/export"))).blob(),
  keep: (name: string, note: string) =>
    json<Workpiece>("POST", at(name, "/versions"), { body: { note } }),
  version: (name: string, number: number, signal?: AbortSignal) =>
    json<ScenarioFiles>("GET", at(name, `/versions/${number}`), { signal }),
  photo: async (name: string, signal?: AbortSignal) =>
    (await send("GET", at(name, "/photo"), { signal })).blob(),
  /** An empty one takes the photo away. */
  layPhoto: (name: string, jpeg: Blob) =>
    json<Workpiece>("PUT", at(name, "/photo"), { body: jpeg }),
  edit: (name: string, text: string, changes: Change[]) =>
    json<string>("POST", at(name, "/edit"), { body: { text, changes } }),
  inspect: (name: string, body: ScenarioFiles, signal?: AbortSignal) =>
    json<Inspection>("POST", at(name, "/inspect"), { body, signal }),
  army: (name: string, sheet: File) =>
    json<unknown[]>("POST", at(name, `/army/${encodeURIComponent(sheet.name)}`), { body: sheet }),
  terrain: (name: string, body: TerrainQuery) =>
    json<Terrain[]>("POST", at(name, "/terrain"), { body }),
  trial: (name: string, body: TrialQuery, signal?: AbortSignal) =>
    json<PairTrial>("POST", at(name, "/trial"), { body, signal }),
};

/** Refuses a file before it is sent. */
export function checkSize(file: File, megabytes: number): void {
  if (file.size > megabytes * 2 ** 20)
    throw new Error(`${file.name} is larger than the limit of ${megabytes} MB.`);
}
