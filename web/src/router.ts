/** The address bar as a signal. Plain links within the site change it without loading a page. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export const address = signal(new URL(location.href));

function readAddress(): void {
  address.value = new URL(location.href);
}

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) {
    history.replaceState(null, "", to);
  } else {
    history.pushState(null, "", to);
    scrollTo(0, 0);
  }
  readAddress();
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.button !== 0 || event.defaultPrevented) return;
  if (link.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(link.href);
}

export function startRouter(): void {
  addEventListener("popstate", readAddress);
  addEventListener("click", followLink);
}

/** Names the browser's tab. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Sandtable` : "Sandtable";
  }, [title]);
}
