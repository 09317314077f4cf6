/** Runs after the tests, to say plainly if those that need a browser were skipped. */
import { findChromium } from "./chromium.ts";

if (!findChromium()) {
  console.warn(
    "\nChromium was not found, so the browser tests were SKIPPED. All the others have run.\n" +
      "Install Chromium or Chrome, or give its path in the variable CHROMIUM.",
  );
}
