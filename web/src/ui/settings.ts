/** Lists of changed consts and arguments. */
import { plainProblem } from "../api.ts";
import type { Dial, Problem, Setting, Values } from "../protocol.ts";
import { capital, spaced } from "./words.ts";

export function settingOf(settings: Setting[], name: string): string | undefined {
  return settings.find((setting) => setting.name === name)?.value;
}

/** The list with one value changed, or without it if the value is `null`. */
export function withSetting(settings: Setting[], name: string, value: string | null): Setting[] {
  const others = settings.filter((setting) => setting.name !== name);
  return value === null ? others : [...others, { name, value }];
}

/** Those of the settings that belong to one of the dials. */
export function declared(settings: Setting[], dials: Dial[]): Setting[] {
  return settings.filter(({ name }) => dials.some((dial) => dial.name === name));
}

/** A setting such as `7.5`, `7½` or `20cm`, in inches. It is NaN if it is no length. */
export function inchesOf(value: string): number {
  const [, whole, part, unit] = value.match(/^(-?\d+(?:\.\d{1,3})?)([⅛¼⅜½⅝¾⅞])? ?(cm|mm)?$/) ?? [];
  const number = Number(whole) + (part ? ("⅛¼⅜½⅝¾⅞".indexOf(part) + 1) / 8 : 0);
  return number / (unit ? ({ cm: 2.54, mm: 25.4 }[unit] ?? 1) : 1);
}

/** What a value should have been, if it is not allowed. */
export function faultIn(value: string, values: Values): string | null {
  switch (values.kind) {
    case "truth":
      return value === "true" || value === "false" ? null : "Choose yes or no.";
    case "items":
      return value.trim() === "" ? `Give a list or some dice, such as ${values.example}.` : null;
    case "enum":
      return values.choices.includes(value) ? null : "Choose one from the list.";
    case "number": {
      const [low, high] = values.bounds ?? [-Infinity, Infinity];
      if (/^-?\d+$/.test(value) && low <= Number(value) && Number(value) <= high) return null;
      const form = /\d\D/.test(value) ? ", with no comma, point or unit" : "";
      return `Give a whole number${values.bounds ? ` from ${low} to ${high}` : ""}${form}.`;
    }
    case "length": {
      const [low, high] = values.bounds ?? [-Infinity, Infinity];
      if (low <= inchesOf(value) && inchesOf(value) <= high) return null;
      const form = /[^\d.-]/.test(value) ? ", such as 7.5, with no comma; or one such as 20cm" : "";
      return `Give a number of inches${values.bounds ? ` from ${low} to ${high}` : ""}${form}.`;
    }
  }
}

/** The first dial whose setting is not allowed. */
export function faultyDial(settings: Setting[], dials: Dial[]): Dial | undefined {
  return dials.find((dial) => {
    const value = settingOf(settings, dial.name);
    return value !== undefined && faultIn(value, dial.values) !== null;
  });
}

/** What is wrong with the first setting that is not allowed. */
export function settingProblem(settings: Setting[], dials: Dial[]): Problem | null {
  const dial = faultyDial(settings, dials);
  const fault = dial && faultIn(settingOf(settings, dial.name) ?? "", dial.values);
  return fault ? plainProblem(`${capital(spaced(dial.name))} cannot be set to that.`, fault) : null;
}

/** The value that a dial has until it is changed. A parameter with no default is given one. */
export function restingValue({ value, values }: Dial): string {
  if (value !== null) return value;
  if (values.kind === "truth") return "false";
  if (values.kind === "items") return values.example;
  if (values.kind === "enum") return values.choices[0] ?? "";
  const [low, high] = values.bounds ?? [1, 1];
  return String(Math.min(Math.max(1, low), high));
}

/** What the buttons beside a dial do. */
export const MOVES = ["less", "more", "reset"] as const;
export type Move = (typeof MOVES)[number];

/** What a dial is changed to by a move, or `null` if it is put back. Only numbers have steps. */
export function moved(dial: Dial, value: string | undefined, move: Move): string | null {
  if (move === "reset") return null;
  if (!("bounds" in dial.values)) return value ?? null;
  const [low, high] = dial.values.bounds ?? [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
  const now = inchesOf(value ?? restingValue(dial)) || 0;
  const next = move === "more" ? Math.floor(now) + 1 : Math.ceil(now) - 1;
  return String(Math.min(Math.max(next, low), high));
}
