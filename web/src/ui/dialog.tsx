import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { unsettle } from "./haste.ts";
import "./ui.css";

type Props = { title: string; onClose: () => void; children: ComponentChildren; class?: string };

/** A modal box that is open for as long as it is rendered. Escape closes it. */
export function Dialog(props: Props) {
  const box = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = box.current;
    dialog?.showModal();
    unsettle();
    return () => {
      // Closing it, and not merely removing it, hands the focus back to what opened it.
      dialog?.close();
      unsettle();
    };
  }, []);
  // The close event comes a frame late, by when the box may have been opened again. So Escape is
  // heard at once, as a cancel, and a box that has gone has no more to say.
  const dismiss = ({ target }: Event) => {
    if (target === box.current && box.current?.isConnected) props.onClose();
  };
  return (
    <dialog
      ref={box}
      class={props.class}
      aria-labelledby={heading}
      onCancel={dismiss}
      onClose={dismiss}
    >
      <header class="dialog-head row">
        <h2 id={heading}>{props.title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={props.onClose}>
          ×
        </button>
      </header>
      {props.children}
    </dialog>
  );
}
