/** Lays out the page: the turn track above, the table, and the panels beside or beneath it. */

import { useEffect, useState } from "preact/hooks";
import { useTitle } from "../../router.ts";
import { StayAwake } from "../../ui/awake.tsx";
import { Calls } from "../dice/call.tsx";
import { takeShortcut } from "../input/shortcuts.ts";
import { HAND, type Table } from "../state/table.ts";
import { Banners } from "./banners.tsx";
import { Board } from "./board.tsx";
import { GamePanel } from "./game.tsx";
import { Holdings, isVital } from "./holdings.tsx";
import { IconButton } from "./icon.tsx";
import { Key } from "./key.tsx";
import { hasCards, needsMap } from "./layout.ts";
import { Log } from "./log.tsx";
import { Master } from "./master.tsx";
import { News } from "./news.tsx";
import { Orders } from "./orders.tsx";
import { Score } from "./score.tsx";
import { Scrubber } from "./scrubber.tsx";
import { Briefing, StatusBar } from "./status-bar.tsx";
import { Tabs, useNarrow } from "./tabs.tsx";
import { Track } from "./track.tsx";

const PANELS = { Orders, Briefing, Log, Score, Key, Game: GamePanel, Master };
type Tab = keyof typeof PANELS;

/** More than fill the place of the map on a phone. */
const NEWS_LINES = 12;

/** A phone puts away a map that nothing needs, unless its holder asks to see it. */
function useMap(table: Table, narrow: boolean): { shown: boolean; flip?: () => void } {
  const [shown, setShown] = useState(false);
  return !narrow || needsMap(table) ? { shown: true } : { shown, flip: () => setShown(!shown) };
}

export function Room({ table }: { table: Table }) {
  const { game, command } = table;
  const [narrow, [wanted, show]] = [useNarrow(), useState<Tab>("Orders")];
  const { seats, master } = game.you.value;
  const { scene, stage } = table.moment.value;
  const asked = command.asked.value.length > 0;
  const commands = seats.length > 0 && !table.playback.value;
  const offered: Record<Tab, boolean> = {
    Orders: commands && narrow,
    Briefing: scene.notices.some(({ prominent }) => !prominent),
    Log: true,
    Score: commands || narrow || hasCards(table),
    Key: true,
    Game: true,
    Master: master !== null && !table.playback.value,
  };
  const tabs = (Object.keys(PANELS) as Tab[]).filter((tab) => offered[tab]);
  const usual = offered.Briefing && stage.turn === 0 ? "Briefing" : "Log";
  const open = offered[wanted] ? wanted : usual;
  const gallery = seats.length === 0 && !master;
  const Panel = PANELS[open];
  const Docked = commands ? Orders : Score;
  const docks = !narrow && open !== "Master" && (commands || !offered.Score);
  const map = useMap(table, narrow);
  const looks = {
    gallery,
    carded: hasCards(table),
    tall: table.tallPanel.value,
    mapless: !map.shown,
  };

  useTitle(`${asked ? "Your orders · " : ""}${game.info.title}`);
  useEffect(() => {
    table.umpiring.value = open === "Master";
    if (table.tool.peek().kind === "pointer") table.tool.value = HAND;
  }, [open]);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => takeShortcut(table, event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [table]);

  return (
    <div
      class={[
        "table-room",
        ...Object.entries(looks).flatMap(([look, on]) => (on ? look : [])),
      ].join(" ")}
    >
      <Track table={table} />
      <main class="table-main">
        <div class="table-head">
          <StatusBar table={table} />
          <Holdings table={table} shows={(it) => !narrow || isVital(table, it)} />
        </div>
        <div class="table-view">
          <Board table={table} />
          {!map.shown && <News table={table} lines={NEWS_LINES} />}
          {map.flip && (
            <IconButton
              icon="map"
              label="Map"
              class="table-map"
              worded
              pressed={map.shown}
              onClick={map.flip}
            />
          )}
          <Banners table={table} />
        </div>
        {table.playback.value && <Scrubber table={table} playback={table.playback.value} />}
      </main>
      <aside class="table-side column">
        <Tabs tabs={tabs} open={open} calling={asked ? "Orders" : null} onOpen={show} />
        <div id="table-panel" class="table-panel" role="tabpanel" aria-labelledby={`tab-${open}`}>
          <Panel table={table} />
        </div>
        {docks && (
          <div class="table-dock column">
            <Docked table={table} />
          </div>
        )}
        {!narrow && open === "Master" && asked && (
          <button type="button" class="primary table-return" onClick={() => show("Orders")}>
            Back to your orders
          </button>
        )}
      </aside>
      <Calls table={table} />
      {gallery && !narrow && <StayAwake />}
    </div>
  );
}
