import type { ComponentChildren } from "preact";
import { address, useTitle } from "../router.ts";
import "./ui.css";

type Props = { title: string; class?: string; children: ComponentChildren };

/** The frame of every page but a table. */
export function Page(props: Props) {
  useTitle(props.title);
  const inLab = address.value.pathname.startsWith("/lab");
  return (
    <>
      <header class="masthead">
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="28" height="28" />
          Sandtable
        </a>
        <nav aria-label="Pages">
          <a href="/" aria-current={inLab ? undefined : "page"}>
            Games
          </a>
          <a href="/lab" aria-current={inLab ? "page" : undefined}>
            Odds lab
          </a>
        </nav>
      </header>
      <main class={`page ${props.class ?? ""}`}>{props.children}</main>
    </>
  );
}
