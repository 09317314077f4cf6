/** Writing settings into the text of a rules.dice, so that a saved file needs none. */
import type { Setting } from "../protocol.ts";

/** Only the first line of a const's value is replaced, so the result must be checked. */
export function baked(rules: string, settings: Setting[]): string {
  return rules.replace(
    /^([^\S\n]*const\s+([\p{L}\p{N}\p{M}_]+)[^=#]*=[^\S\n]*)[^#\n]*?(?=[^\S\n]*(?:#|$))/gmu,
    (line, opening: string, name: string) => {
      const setting = settings.find((setting) => setting.name === name);
      return setting ? opening + setting.value : line;
    },
  );
}
