/** Showing one panel at a time. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** Whether there is room for only one panel at a time. It matches orders.css. */
export function useNarrow(): boolean {
  const query = matchMedia("(max-width: 760px), (max-height: 500px)");
  const narrow = useSignal(query.matches);
  useEffect(() => {
    query.onchange = () => {
      narrow.value = query.matches;
    };
    return () => {
      query.onchange = null;
    };
  }, []);
  return narrow.value;
}

type Props<Tab> = { tabs: Tab[]; open: Tab; calling: Tab | null; onOpen: (tab: Tab) => void };

export function Tabs<Tab extends string>({ tabs, open, calling, onOpen }: Props<Tab>) {
  const step = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = by && tabs.at((tabs.indexOf(open) + by) % tabs.length);
    if (!next) return;
    onOpen(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div class="table-tabs" role="tablist" aria-label="Panels" onKeyDown={step}>
      {tabs.map((tab) => (
        <button
          key={tab}
          id={`tab-${tab}`}
          type="button"
          role="tab"
          class={tab === calling ? "calling" : undefined}
          aria-selected={tab === open}
          aria-controls="table-panel"
          tabIndex={tab === open ? 0 : -1}
          onClick={() => onOpen(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
