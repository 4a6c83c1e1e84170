import { svg } from "./dom";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";

/** Strokes on a grid of 24 by 24. */
const PATHS = {
  spin: "M4.4 10a7.9 7.9 0 0 1 14-2.7M19.3 3.2v4.7h-4.7M19.6 14a7.9 7.9 0 0 1-14 2.7M4.7 20.8v-4.7h4.7",
  skip: "M5 6l6 6-6 6M13 6l6 6-6 6",
  stop: "M7 7h10v10H7z",
  turbo: "M13.5 3 5.5 13.5H11L10.5 21l8-10.5H13z",
  autoplay: "M20.5 12a8.5 8.5 0 1 1-2.7-6.2M18.8 2.5v4h-4M10.2 9v6l4.8-3z",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  menu: "M5 7h14M5 12h14M5 17h14",
  info: "M12 6v.01M10 11h2v7M9.5 18h5",
  home: "M4 11.5 12 4l8 7.5M6.5 10v9.5h11V10M12 19.5V15",
  sound: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.3a8 8 0 0 1 0 11.4`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  expand: "M5 9.5V5h4.5M14.5 5H19v4.5M19 14.5V19h-4.5M9.5 19H5v-4.5",
  shrink: "M9.5 5v4.5H5M19 9.5h-4.5V5M14.5 19v-4.5H19M5 14.5h4.5V19",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  clock: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M12 7.5V12l3 2",
  wallet: "M4 7.5V17a2 2 0 0 0 2 2h14V9H6a2 2 0 0 1 0-4h11v4M16 14h.01",
  offline: "M3 9.5a13 13 0 0 1 18 0M6.2 13a8.5 8.5 0 0 1 11.6 0M9.4 16.3a4 4 0 0 1 5.2 0M12 19.5v.01",
  warning: "M12 4 3 19.5h18zM12 10v4.5M12 17v.01",
  shield: "M12 3 5 5.7v5.8c0 4.3 2.8 7.7 7 9.5 4.2-1.8 7-5.2 7-9.5V5.7zM9 12l2.2 2.2L15.2 10",
  paytable: "M12 3.5l2.6 5.5 5.9.8-4.3 4.2 1 6-5.2-2.9L6.8 20l1-6-4.3-4.2 5.9-.8z",
  rules: "M12 6.5C10 5 7 4.7 4 5v13c3-.3 6 0 8 1.5 2-1.5 5-1.8 8-1.5V5c-3-.3-6 0-8 1.5v13",
  settings:
    "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M9.5 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  pause: "M8.5 6v12M15.5 6v12",
  back: "M9 5 4.5 9.5 9 14M4.5 9.5H14a5 5 0 0 1 0 10h-3",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5C19 16.5 16 18.5 12 18.5s-7-2-9.5-6.5M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  person: "M12 4a3.8 3.8 0 1 0 0 7.6A3.8 3.8 0 0 0 12 4M5 20c.5-7 13.5-7 14 0",
  seed: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
  play: "M8 5.5v13L18.5 12z",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
