import { useEffect, useRef } from "preact/hooks";
import type { ScenarioDetail } from "../protocol.ts";
import { EDGE } from "../table/draw/terrain.ts";
import { drawPicture } from "../table/picture.ts";
import { Scoreboard } from "../table/scoring/scoreboard.tsx";
import { useWidth } from "../ui/width.ts";

/** In a picture of fewer pixels across than this, the names of places would hide the places. */
const LEAST_LETTERED = 480;

type Props = { detail: ScenarioDetail | null };

/** The table as a game begins or, if it has no map, its scoreboard. */
export function Picture({ detail }: Props) {
  if (!detail?.info.about.scorekeeper) return <MapPicture detail={detail} />;
  return (
    <div class="lobby-picture scored" role="img" aria-label="The scoreboard as the game begins">
      <Scoreboard info={detail.info} scene={detail.scene} stage={{ turn: 0, step: "" }} />
    </div>
  );
}

/** Until there is a table to draw, it keeps its room on the page. */
function MapPicture({ detail }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  const size = detail?.info.backdrop.size;
  const wide = size ? (size.x + 2 * EDGE) / (size.y + 2 * EDGE) : 1.5;
  const shape = Math.min(Math.max(wide, 1), 2.5);

  useEffect(() => {
    const picture = canvas.current;
    if (!picture || !detail || width === 0) return;
    const { info, scene } = detail;
    const draw = () => {
      picture.width = Math.round(width * devicePixelRatio);
      picture.height = Math.round(picture.width / shape);
      const labels = width < LEAST_LETTERED ? [] : info.backdrop.labels;
      drawPicture(picture, { ...info.backdrop, labels }, scene, info.about.seats);
    };
    // The lobby has many tables, and each is slow to paint, so none is until it is nearly in view.
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        watcher.disconnect();
        draw();
        // A canvas does not repaint its lettering when a font arrives.
        document.fonts.addEventListener("loadingdone", draw);
      },
      { rootMargin: "200px" },
    );
    watcher.observe(picture);
    return () => {
      watcher.disconnect();
      document.fonts.removeEventListener("loadingdone", draw);
    };
  }, [detail, width]);

  return (
    <canvas
      ref={canvas}
      class="lobby-picture"
      style={{ aspectRatio: String(shape) }}
      role="img"
      aria-label="The table as the game begins"
    />
  );
}
