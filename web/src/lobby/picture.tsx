import { useEffect, useRef } from "preact/hooks";
import type { ScenarioDetail } from "../protocol.ts";
import { drawPicture } from "../table/picture.ts";
import { useWidth } from "../ui/width.ts";

/** The table as a game begins. Until there is one to draw, it keeps its room on the page. */
export function Picture({ detail }: { detail: ScenarioDetail | null }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  const size = detail?.info.backdrop.size ?? { x: 3, y: 2 };
  const shape = Math.min(Math.max(size.x / size.y || 1, 1), 2.5);

  useEffect(() => {
    const picture = canvas.current;
    if (!picture || !detail || width === 0) return;
    const { info, scene } = detail;
    const draw = () => {
      picture.width = Math.round(width * devicePixelRatio);
      picture.height = Math.round(picture.width / shape);
      drawPicture(picture, info.backdrop, scene, info.about.seats);
    };
    draw();
    // A canvas does not repaint its lettering when a font arrives.
    document.fonts.addEventListener("loadingdone", draw);
    return () => document.fonts.removeEventListener("loadingdone", draw);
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
