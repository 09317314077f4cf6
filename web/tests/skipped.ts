/** Runs after the tests, to say plainly which of them were skipped. */
import { LACKS } from "./programs.ts";

for (const why of Object.values(LACKS).flatMap((lack) => lack() || [])) {
  console.warn(`\nSome browser tests were SKIPPED, because ${why}.`);
}
