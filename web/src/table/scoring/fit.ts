/** Nobody can scroll a big screen, so what is too much for its place is set in smaller type. */

import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST = 0.2;
const HALVINGS = 6;

function fit(part: HTMLElement): void {
  const fitsAt = (size: number) => {
    part.style.fontSize = `${size}em`;
    return part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1;
  };
  if (fitsAt(1)) return;
  let [small, large] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const size = (small + large) / 2;
    if (fitsAt(size)) small = size;
    else large = size;
  }
  fitsAt(small);
}

/**
 * Fits some parts of an element, in turn, whenever it is drawn or resized. A part that takes what
 * room the others leave must be named after them.
 */
export function useFitting(selectors: string[]) {
  const whole = useRef<HTMLDivElement>(null);
  const fitAll = () => {
    for (const selector of selectors) {
      const part = whole.current?.querySelector<HTMLElement>(selector);
      if (part) fit(part);
    }
  };
  useLayoutEffect(fitAll);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(fitAll);
    if (whole.current) watcher.observe(whole.current);
    document.fonts.addEventListener("loadingdone", fitAll);
    return () => {
      watcher.disconnect();
      document.fonts.removeEventListener("loadingdone", fitAll);
    };
  }, []);
  return whole;
}
