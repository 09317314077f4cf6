import type { ComponentChildren } from "preact";
import { isWorkAtRisk } from "../drafts.ts";
import { address, useTitle } from "../router.ts";
import "./ui.css";

const PAGES = [
  ["/", "Games"],
  ["/lab", "Odds lab"],
  ["/playtest", "Playtest lab"],
] as const;

type Props = { title: string; class?: string; children: ComponentChildren };

/** The frame of every page but a table. */
export function Page(props: Props) {
  useTitle(props.title);
  const here = PAGES.findLast(([path]) => address.value.pathname.startsWith(path))?.[0];
  return (
    <>
      <header class="masthead">
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="28" height="28" />
          <span>Sandtable</span>
        </a>
        <nav aria-label="Pages">
          {PAGES.map(([path, words]) => (
            <a key={path} href={path} aria-current={path === here ? "page" : undefined}>
              {words}
            </a>
          ))}
        </nav>
      </header>
      {isWorkAtRisk.value && (
        <p class="work-at-risk" role="status">
          This browser's storage is full or switched off, so your changes will go with this tab.
        </p>
      )}
      <main class={`page ${props.class ?? ""}`}>{props.children}</main>
    </>
  );
}
