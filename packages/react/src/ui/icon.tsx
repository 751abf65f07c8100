import type { ReactNode } from "react";

/** The SVG path of each icon, on a grid of 20 by 20. */
const PATHS = {
  agent: "M6 7h8a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2zM10 7V3.5M8 11v1M12 11v1",
  alert: "M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1",
  back: "M12 5l-5 5 5 5",
  chart: "M4 16v-5M10 16V4M16 16V8",
  chat: "M5 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H9l-4 3v-3a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z",
  check: "M4.5 10.5l3.5 3.5 7.5-8",
  close: "M5 5l10 10M15 5L5 15",
  copy: "M7 7h9v9H7zM13 7V4H4v9h3",
  data: "M4 5.5c0-3 12-3 12 0s-12 3-12 0v9c0 3 12 3 12 0v-9M4 10c0 3 12 3 12 0",
  down: "M10 4v12M5 11l5 5 5-5",
  download: "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  edit: "M4 16l.8-3.6 8.7-8.7 2.8 2.8-8.7 8.7zM11.5 5.7l2.8 2.8",
  exit: "M8 4H4v12h4M8 10h9M14 7l3 3-3 3",
  folder: "M3 5h5l2 2h7v9H3z",
  fork: "M6 3v14M6 13c0-4 8-2 8-7V3",
  form: "M4 3h12v14H4zM7 7h6M7 10h6M7 13h3",
  history: "M10 3a7 7 0 1 0 .01 0M10 6v4l3 2",
  key: "M10.5 9.5a3.5 3.5 0 1 0-.1.1L17 3M14 6l2 2",
  moon: "M16.5 12A7 7 0 0 1 8 3.5 7 7 0 1 0 16.5 12z",
  next: "M8 5l5 5-5 5",
  plan: "M2.5 8h5v4h-5zM12.5 3h5v4h-5zM12.5 13h5v4h-5zM7.5 10H10M12.5 5H10v10h2.5",
  plus: "M10 4v12M4 10h12",
  search: "M13.5 13.5a5.7 5.7 0 1 0-.1.1L17 17",
  send: "M10 16V4M5 9l5-5 5 5",
  shield: "M10 2.5l6 2.5v5c0 3.5-2.5 6-6 7.5C6.5 16 4 13.5 4 10V5zM7.5 10l2 2 3-4",
  sliders: "M3 6h14M3 14h14M7 3.5v5M13 11.5v5",
  stop: "M5 5h10v10H5z",
  streams: "M3 5h9M7 10h10M3 15h7",
  sun: "M10 7a3 3 0 1 0 .01 0M10 2v2M10 16v2M2 10h2M16 10h2M4.5 4.5l1 1M14.5 14.5l1 1M4.5 15.5l1-1M14.5 5.5l1-1",
  sync: "M16 8a6.3 6.3 0 0 0-11.5-1M4 12a6.3 6.3 0 0 0 11.5 1M4 3.5v4h4M16 16.5v-4h-4",
  table: "M3 4h14v12H3zM3 8h14M8 8v8",
  thumbDown: "M6 11V3H3v8zM6 11l3.5 6.5c2 0 2-2 1.5-5.5H16.5L15.5 3H6",
  thumbUp: "M6 9v8H3V9zM6 9l3.5-6.5c2 0 2 2 1.5 5.5H16.5L15.5 17H6",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6M8.5 9v4.5M11.5 9v4.5",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
