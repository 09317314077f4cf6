/** Checks that what a page says can be read, and that what it offers can be reached. */
import assert from "node:assert/strict";
import type { BrowserContextOptions, Page } from "playwright-core";
import { eventually, screenshot } from "./harness.ts";
import type { Hands } from "./table-hands.ts";

const phone = (width: number, height: number) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** What is left of a small phone and a usual one, inside a browser; and a hall's big screen. */
export const SMALL_PHONE: BrowserContextOptions = phone(320, 568);
export const USUAL_PHONE: BrowserContextOptions = phone(390, 720);
export const BIG_SCREEN: BrowserContextOptions = { viewport: { width: 1920, height: 1080 } };
export const SCREENS = [SMALL_PHONE, USUAL_PHONE, BIG_SCREEN];

/** Runs in the page, and so can use nothing from outside itself. */
function flawsOf(atOnce: string): string[] {
  type Box = { left: number; right: number; top: number; bottom: number };
  type Item = { element: Element; name: string; boxes: Box[]; isText: boolean };
  const SLACK = 1.5;
  const CONTROLS = "button, input, select, summary, a.button";
  /** An editor draws only what is in view, old news fades off, and the rest is not for the eye. */
  const EXEMPT = ".cm-editor, .table-view > .latest > :not(:last-child), .unseen, option";
  const SCROLLS_SIDEWAYS = ".chips, .lab-figures, pre";
  const AXES = [
    ["left", "right", "overflowX"],
    ["top", "bottom", "overflowY"],
  ] as const;

  const isShown = (element: Element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(EXEMPT) &&
    getComputedStyle(element).clipPath === "none";
  const juts = (box: Box, frame: Box, [from, to]: (typeof AXES)[number]) =>
    box[from] < frame[from] - SLACK || box[to] > frame[to] + SLACK;

  function* itemsIn(root: Element): Generator<Item> {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [element, name] = [node.parentElement, node.textContent?.trim()];
      if (!element || !name || !isShown(element)) continue;
      const range = document.createRange();
      range.selectNodeContents(node);
      // A line's box is taller than its letters.
      const boxes = [...range.getClientRects()]
        .filter(({ width }) => width > 0)
        .map(({ left, right, top, bottom, height }) => ({
          left,
          right,
          top: top + height / 4,
          bottom: bottom - height / 4,
        }));
      yield { element, name, boxes, isText: true };
    }
    for (const element of root.querySelectorAll(CONTROLS)) {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      const name = `${element.localName} ${element.ariaLabel ?? element.textContent}`;
      if (!isShown(element) || width <= 1) continue;
      yield { element, name, boxes: [{ left, right, top, bottom }], isText: false };
    }
  }

  /** Follows a box out through all that holds it. What scrolls can bring it into its own frame. */
  function cutOff({ element, isText }: Item, box: Box, scrolls: boolean): string | undefined {
    let [holder, isFixed] = [element as Element | null, false];
    for (; holder && holder !== document.body && !isFixed; holder = holder.parentElement) {
      const [style, frame] = [getComputedStyle(holder), holder.getBoundingClientRect()];
      isFixed = style.position === "fixed";
      if (holder instanceof SVGElement || style.display === "contents") continue;
      for (const axis of AXES.filter((axis) => juts(box, frame, axis))) {
        const [from, to, overflow] = axis;
        if (isText && holder.matches(CONTROLS)) return "spills out of its button";
        if (style[overflow] === "visible") continue;
        if (!/auto|scroll/.test(style[overflow]))
          return `is clipped by .${holder.className || holder.localName}`;
        if (!scrolls) return "must be scrolled to";
        if (from === "left" && !holder.matches(SCROLLS_SIDEWAYS))
          return "must be scrolled to sideways";
        box = { ...box, [from]: frame[from], [to]: frame[to] };
      }
    }
    const { clientWidth: right, clientHeight: bottom } = document.documentElement;
    const screen = { left: 0, top: 0, right, bottom };
    const axes = isFixed || !scrolls ? AXES : AXES.slice(0, 1);
    return axes.some((axis) => juts(box, screen, axis)) ? "is off the screen" : undefined;
  }

  function covered({ element, boxes }: Item): string | undefined {
    if (getComputedStyle(element).pointerEvents === "none") return;
    const over = boxes
      .map((box) =>
        document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2),
      )
      .find((top) => top && !top.contains(element) && !element.contains(top));
    return over ? `is behind .${over.className || over.localName}` : undefined;
  }

  function overlap(one: Item, others: Item[]): string | undefined {
    const meet = (a: Box, b: Box) =>
      AXES.every(([from, to]) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > SLACK);
    const other = others.find(
      (it) => it !== one && it.isText && it.boxes.some((a) => one.boxes.some((b) => meet(a, b))),
    );
    return one.isText && other ? `runs into “${other.name}”` : undefined;
  }

  const items = [...itemsIn(document.querySelector(":modal") ?? document.body)];
  const urgent = items.filter(({ element }) => atOnce && element.closest(atOnce));
  const flaws = items.flatMap((item) => {
    const isUrgent = urgent.includes(item);
    const cut = item.boxes.map((box) => cutOff(item, box, !isUrgent)).find(Boolean);
    const flaw = cut ?? (isUrgent ? (covered(item) ?? overlap(item, urgent)) : undefined);
    return flaw ? `“${item.name.slice(0, 60)}” ${flaw}` : [];
  });
  const map = document.querySelector(".table-board");
  if (map?.checkVisibility() && map.clientHeight < innerHeight / 3)
    flaws.push(`the map is only ${map.clientHeight} px high`);
  if (atOnce && urgent.length === 0) flaws.push(`nothing is shown of ${atOnce}`);
  return [...new Set(flaws)];
}

/**
 * Fails if any text or control is clipped, cut short or off the screen, unless scrolling up or down
 * shows it. What is inside the selector `atOnce` must be in plain view, with no scrolling and with
 * nothing over it. A map must have a third of the screen. With a dialog open, only that is looked at.
 */
export async function assertLegible(page: Page, name: string, atOnce = ""): Promise<void> {
  const width = page.viewportSize()?.width;
  // tsx wraps each inner function in `__name`, which the page lacks.
  const script = `((__name) => (${flawsOf})(${JSON.stringify(atOnce)}))((named) => named)`;
  await page.evaluate(() => document.fonts.ready);
  try {
    await eventually(async () => {
      const flaws = await page.evaluate<string[]>(script);
      assert.deepEqual(flaws, [], `${name}, at ${width} px:\n${flaws.join("\n")}`);
    });
  } finally {
    await screenshot(page, `${name}-${width}`);
  }
}

/** Looks at a table as it stands on each screen in turn, and leaves it on the usual phone. */
export async function assertLegibleAtEachSize(hands: Hands, name: string, atOnce = "") {
  for (const { viewport } of [BIG_SCREEN, SMALL_PHONE, USUAL_PHONE]) {
    if (viewport) await hands.page.setViewportSize(viewport);
    if ((await hands.page.locator("canvas").count()) > 0) await hands.still();
    await assertLegible(hands.page, name, atOnce);
  }
}
