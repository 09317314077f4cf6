/** The page of a game that has no map: a scoreboard for onlookers, and a desk for its keeper. */

import { useState } from "preact/hooks";
import { useTitle } from "../../router.ts";
import { StayAwake } from "../../ui/awake.tsx";
import { Calls } from "../dice/call.tsx";
import { Alerts } from "../panels/banners.tsx";
import { GamePanel } from "../panels/game.tsx";
import { FullScreen } from "../panels/icon.tsx";
import { Log } from "../panels/log.tsx";
import { Master } from "../panels/master.tsx";
import { Scrubber } from "../panels/scrubber.tsx";
import { Tabs, useNarrow } from "../panels/tabs.tsx";
import { Track } from "../panels/track.tsx";
import type { Table } from "../state/table.ts";
import { Desk } from "./desk.tsx";
import { Scoreboard } from "./scoreboard.tsx";
import "./room.css";

type Props = { table: Table };

function Score({ table: { game, moment, playback } }: Props) {
  const [{ scene, stage }, status] = [moment.value, game.status.value];
  const ended = !playback.value || stage.step === status.stage.step;
  const winners = ended ? status.outcome?.winners : undefined;
  return <Scoreboard info={game.info} scene={scene} stage={stage} winners={winners} />;
}

const PANELS = { Run: Desk, Score, Log, Game: GamePanel, Master };
type Tab = keyof typeof PANELS;

function Side({ table, narrow }: Props & { narrow: boolean }) {
  const { seats, master } = table.game.you.value;
  const [wanted, show] = useState<Tab>("Run");
  const offered: Record<Tab, boolean> = {
    Run: seats.length > 0,
    Score: narrow,
    Log: true,
    Game: true,
    Master: master !== null,
  };
  const tabs = (Object.keys(PANELS) as Tab[]).filter((tab) => offered[tab]);
  const open = offered[wanted] ? wanted : (tabs[0] ?? "Log");
  const Panel = PANELS[open];

  return (
    <aside class="table-side column">
      <Tabs tabs={tabs} open={open} calling={null} onOpen={show} />
      <div id="table-panel" class="table-panel" role="tabpanel" aria-labelledby={`tab-${open}`}>
        <Panel table={table} />
      </div>
    </aside>
  );
}

export function ScoringRoom({ table }: Props) {
  const [narrow, playback] = [useNarrow(), table.playback.value];
  const { seats, master } = table.game.you.value;
  const watching = (seats.length === 0 && !master) || playback !== null;
  const layout = watching ? "watching" : narrow ? "handheld" : "beside";
  useTitle(table.game.info.title);
  return (
    <div class={`table-room scoring ${layout}`}>
      {layout === "handheld" ? (
        <Track table={table} />
      ) : (
        <main class="scoring-main">
          <Score table={table} />
          {playback ? (
            <Scrubber table={table} playback={playback} />
          ) : (
            watching && <FullScreen class="board-full" />
          )}
        </main>
      )}
      {!watching && <Side table={table} narrow={narrow} />}
      <div class="table-banners">
        <Alerts table={table} />
      </div>
      <Calls table={table} />
      {!narrow && <StayAwake />}
    </div>
  );
}
