/** Keeping a screen that nobody touches from going to sleep. */
import { useEffect, useRef, useState } from "preact/hooks";

const FRAME_MS = 1000;

/** A browser lets go of a wake lock, and may pause a video, whenever the page is out of sight. */
function wheneverShown(act: () => void, until: AbortSignal): void {
  const actIfShown = () => document.hidden || act();
  document.addEventListener("visibilitychange", actIfShown, { signal: until });
  actIfShown();
}

/**
 * Browsers keep the screen on while a live video plays in view, even a silent one. This one is
 * blank, and lies behind the page.
 */
function BlankVideo() {
  const element = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    const video = element.current;
    if (!video) return;
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    const paint = () => canvas.getContext("2d")?.fillRect(0, 0, canvas.width, canvas.height);
    const [timer, leaving] = [setInterval(paint, FRAME_MS), new AbortController()];
    paint();
    video.srcObject = canvas.captureStream();
    // A browser that plays nothing unasked does so after a tap.
    const play = () => void video.play().catch(() => {});
    wheneverShown(play, leaving.signal);
    addEventListener("click", play, { signal: leaving.signal });
    return () => {
      leaving.abort();
      clearInterval(timer);
      video.srcObject = null;
    };
  }, []);
  return <video ref={element} class="blank-video" muted playsInline inert />;
}

/** Holds a wake lock. There are none over plain HTTP, as in a hall, so there it plays a video. */
export function StayAwake() {
  const [canLock, setCanLock] = useState("wakeLock" in navigator);
  useEffect(() => {
    if (!canLock) return;
    const leaving = new AbortController();
    let held: Promise<WakeLockSentinel | null> | undefined;
    wheneverShown(() => {
      held = navigator.wakeLock.request("screen").catch(() => {
        setCanLock(false);
        return null;
      });
    }, leaving.signal);
    return () => {
      leaving.abort();
      void held?.then((lock) => lock?.release());
    };
  }, [canLock]);
  return canLock ? null : <BlankVideo />;
}
