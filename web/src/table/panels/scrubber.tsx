import { Select } from "../../ui/select.tsx";
import type { Playback } from "../state/playback.ts";
import type { Table } from "../state/table.ts";
import { stageName } from "../words.ts";
import { IconButton } from "./icon.tsx";

const SPEEDS = [0.5, 1, 2, 4].map((speed) => [speed, `${speed}×`] as const);

/** The controls for watching a game again. */
export function Scrubber({ table, playback }: { table: Table; playback: Playback }) {
  const [at, playing] = [playback.at.value, playback.playing.value];
  const goTo = (stop: number) => {
    playback.pause();
    playback.seek(stop);
  };
  return (
    <section class="table-scrubber row wrap" aria-label="Watching again">
      <IconButton icon="back" label="Step back" onClick={() => goTo(at - 1)} />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        class="primary"
        onClick={() => (playing ? playback.pause() : playback.play())}
      />
      <IconButton icon="forward" label="Step on" onClick={() => goTo(at + 1)} />
      <input
        type="range"
        min={0}
        max={playback.last}
        value={at}
        aria-label="Moment of the game"
        aria-valuetext={stageName(playback.moment.value.stage)}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <Select
        aria-label="Speed"
        options={SPEEDS}
        value={playback.speed.value}
        onChange={(speed) => {
          playback.speed.value = speed;
        }}
      />
      <button type="button" onClick={() => table.stopWatching()}>
        {table.game.status.value.outcome ? "To the result" : "Back to the game"}
      </button>
    </section>
  );
}
