/** The programs that the tests need, and what is skipped without each. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these names that is on the PATH, or of these paths that is there. */
function find(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) =>
    name.includes("/") ? name : folders.map((folder) => join(folder, name)),
  );
  return paths.find((path) => existsSync(path));
}

const onMac = (name: string, program = name) =>
  `/Applications/${name}.app/Contents/MacOS/${program}`;

/** The shell comes first: the whole browser builds a window, address bar and all, for each person. */
const CHROMIUMS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

export const CHROMIUM = process.env.CHROMIUM
  ? find(process.env.CHROMIUM)
  : find(...CHROMIUMS, onMac("Chromium"), onMac("Google Chrome"));
export const FIREFOX = find("firefox-esr", "firefox", onMac("Firefox", "firefox"));

const canMakeNetworks = () => spawnSync("unshare", ["--net", "true"]).status === 0;

/** For each kind of test, why it cannot run here; or false if it can. */
export const LACKS = {
  chromium: () => !CHROMIUM && "Chromium was not found: install it, or name it in CHROMIUM",
  firefox: () => !FIREFOX && "Firefox was not found",
  webkit: () =>
    !(find("WebKitWebDriver") && find("Xvfb")) && "WebKitWebDriver or Xvfb was not found",
  networks: () =>
    !(find("ip") && find("zbarimg") && canMakeNetworks()) &&
    "a second network takes Linux, root, ip and zbarimg",
};

/** A test's `skip`. In CI nothing is skipped, so what is lacking makes the test fail. */
export function skipWithout(...needs: (keyof typeof LACKS)[]): string | false {
  return !process.env.CI && (needs.map((need) => LACKS[need]()).find(Boolean) ?? false);
}
