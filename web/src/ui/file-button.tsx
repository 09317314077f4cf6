import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

type Props = { onFile: (file: File) => void; disabled?: boolean; children: ComponentChildren };

/** A button that asks for a file. Any kind may be chosen: phones hide kinds that they don't know. */
export function FileButton({ onFile, disabled, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Emptied, so that the same file can be chosen again.
          currentTarget.value = "";
          if (file) onFile(file);
        }}
      />
    </>
  );
}
