const PATHS = {
  lasso: "M7 15c-2.5-1-4-3-4-5 0-3.5 4-6 9-6s9 2.5 9 6-4 6-9 6H9m0 0a2 2 0 1 0-2 2c1 1 0 3-2 3",
  tape: "M3 16 16 3l5 5L8 21zm4-4 2 2m1-5 2 2m1-5 2 2",
  roof: "m2 12 10-8 10 8M6 11v9h12v-9",
  photo: "M3 7h4l2-3h6l2 3h4v13H3zm9 3a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  find: "M12 2v4m0 12v4M2 12h4m12 0h4M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 6v2",
  whole: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  screen: "M3 5h18v12H3zm6 16h6",
  nearer: "M12 5v14M5 12h14",
  further: "M5 12h14",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12m10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  map: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zm6-2v14m6-12v14",
  rubber: "M9 20 4 15 15 4l6 6-10 10zm0 0h11M9 10l6 6",
  close: "m6 6 12 12M18 6 6 18",
  play: "m7 4 13 8-13 8z",
  pause: "M8 5v14m8-14v14",
  back: "m18 5-9 7 9 7zM6 5v14",
  forward: "m6 5 9 7-9 7zm12 0v14",
  left: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
  right: "M20 4v5h-5m4.5 0a8 8 0 1 0 .5 5",
};

type Props = {
  icon: keyof typeof PATHS;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  /** The key that does the same. */
  shortcut?: string;
  /** Whether the label shows beside the picture, where there is room. */
  worded?: boolean;
  class?: string;
};

export function Icon({ icon }: Pick<Props, "icon">) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[icon]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick, pressed, shortcut, worded, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`icon-button ${rest.class ?? ""}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      <Icon icon={icon} />
      {worded && <span>{label}</span>}
    </button>
  );
}

export function FullScreen(props: { class: string }) {
  if (!document.fullscreenEnabled) return null;
  const flip = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return <IconButton icon="screen" label="Full screen" {...props} onClick={flip} />;
}
