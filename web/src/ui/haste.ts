/**
 * The one guard against a tap that was meant for something else. When a new question, dialog or page
 * takes the place of the old, a press that comes before anyone could have read it does nothing.
 */

/** Longer than the gap in a double tap, and shorter than it takes to read a question and answer it. */
const READING_MS = 400;

/** These stay where they are, and give no orders. */
const STEADY = "[role=tablist], [role=toolbar]";

let settlesAt = 0;

/** Says that what is under the finger has just changed, or is about to. */
export function unsettle(): void {
  settlesAt = performance.now() + READING_MS;
}

/** It goes by an event's `timeStamp`, since a busy phone hears of a press long after it was made. */
export function isHasty(pressedAt: number): boolean {
  return pressedAt < settlesAt;
}

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** What a button says, and whether it is on. */
function lookOf(button: Element): string {
  return `${button.textContent} ${button.ariaLabel} ${button.getAttribute("aria-pressed")}`;
}

/**
 * Makes a test for the second half of a double tap on a button, if by then the button has changed or
 * another has slid into its place. One that stays as it was, such as Undo, takes every tap.
 */
function bounceOff(button: Element): (click: MouseEvent, pressedAt: number) => boolean {
  const { left, top, right, bottom } = button.getBoundingClientRect();
  const [look, until] = [lookOf(button), performance.now() + READING_MS];
  return ({ target, clientX: x, clientY: y }, pressedAt) => {
    const same = target instanceof Node && button.contains(target) && lookOf(button) === look;
    return !same && pressedAt < until && left <= x && x <= right && top <= y && y <= bottom;
  };
}

/** Stops hasty clicks, and a hasty or held Enter, before any control hears of them. */
export function guardAgainstHaste(): void {
  let pressedAt = 0;
  let bounces: ReturnType<typeof bounceOff> | null = null;
  const press = (event: PointerEvent) => {
    pressedAt = event.timeStamp;
  };
  const click = (event: MouseEvent) => {
    if (!event.isTrusted) return;
    const byKey = event.detail === 0;
    const hasty = isHasty(byKey ? event.timeStamp : pressedAt) && !isWithin(event, STEADY);
    if (hasty || (!byKey && bounces?.(event, pressedAt))) return swallow(event);
    const button = event.target instanceof Element && event.target.closest("button");
    bounces = button ? bounceOff(button) : null;
  };
  const key = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.repeat || isHasty(event.timeStamp))) return;
    if (!isWithin(event, `${STEADY}, textarea, [contenteditable]`)) swallow(event);
  };
  // Whoever types an answer has seen the question.
  const type = () => {
    settlesAt = 0;
  };
  addEventListener("pointerdown", press, true);
  addEventListener("click", click, true);
  addEventListener("keydown", key, true);
  addEventListener("input", type, true);
}
