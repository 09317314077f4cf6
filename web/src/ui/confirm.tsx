import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog.tsx";

type Props = {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  /** The words on the button that does not. */
  refusal?: string;
  onConfirm: () => void;
  onClose: () => void;
  children: ComponentChildren;
};

/** Asks before something is lost. */
export function Confirm(props: Props) {
  const { title, action, refusal = "Keep them", onConfirm, onClose, children } = props;
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="dialog-actions wrap">
        <button type="button" onClick={onClose}>
          {refusal}
        </button>
        <button type="button" class="danger" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
