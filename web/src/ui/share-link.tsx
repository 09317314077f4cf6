import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useAnswer } from "./answer.ts";
import "./ui.css";

/** A QR code of a text, drawn by the server. */
function QrCode({ text, label }: { text: string; label: string }) {
  const { value, problem } = useAnswer(text, (signal) => api.qr(text, signal));
  if (problem) return <p class="muted">There is no QR code: {problem.message}</p>;
  if (!value) return <div class="qr-code" />;
  const picture = `data:image/svg+xml,${encodeURIComponent(value)}`;
  return <img class="qr-code" src={picture} alt={`QR code for ${label}`} />;
}

async function copy(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Browsers keep the clipboard from pages served by plain HTTP, as on a club's network.
    field.select();
    return document.execCommand("copy");
  }
}

type Props = {
  url: string;
  /** Whom or what it is for, as in "Link for the spectators". */
  label: string;
  /** Whether the QR code shows at once, and not behind a button. */
  showCode?: boolean;
};

/** A link to hand to somebody, with a button to copy it and its QR code. */
export function ShareLink({ url, label, showCode = false }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const [opened, setOpened] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <div class="share-link stack">
      {(showCode || opened) && <QrCode text={url} label={label} />}
      <div class="share-link-row">
        <input
          ref={field}
          readOnly
          value={url}
          aria-label={`Link for ${label}`}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button
          type="button"
          aria-live="polite"
          onClick={async () => setCopied(field.current !== null && (await copy(field.current)))}
        >
          {copied ? "Copied" : "Copy"}
          <span class="unseen"> the link for {label}</span>
        </button>
        {!showCode && (
          <button type="button" aria-expanded={opened} onClick={() => setOpened(!opened)}>
            QR<span class="unseen"> code for {label}</span>
          </button>
        )}
      </div>
    </div>
  );
}
