import { ICONS as PANEL_ICONS } from "../panel/icons.ts";

/** Paths in a 20 by 20 box. */
export const ICONS = {
  ...PANEL_ICONS,
  play: "M6.5 4.5v11l9-5.5z",
  pause: "M7 4.5v11M13 4.5v11",
  stepOn: "M5.5 5.5v9l6.5-4.5zM15 5.5v9",
  stepBack: "M14.5 5.5v9L8 10zM5 5.5v9",
  reset: "M4.3 8.2a6 6 0 1 1 .3 4.5M4 4v4.4h4.4",
  loop: "M4 10V9a3 3 0 0 1 3-3h9l-2.5-2.5M16 10v1a3 3 0 0 1-3 3H4l2.5 2.5",
  plot: "M3 16h14M3.5 4.5c2.5 0 3.5 5 4 8.5c1-6.5 4-6.5 5 0c.8-3.5 3-3.5 4-1",
  fit: "M4 7.5V4h3.5M12.5 4H16v3.5M16 12.5V16h-3.5M7.5 16H4v-3.5",
  keys: "M7.3 7.5a2.7 2.7 0 1 1 4.1 2.3c-.9 .6-1.4 1.1-1.4 2.2M10 15.2v.1",
  gallery: "M4 4h4.5v4.5H4zM11.5 4H16v4.5h-4.5zM4 11.5h4.5V16H4zM11.5 11.5H16V16h-4.5z",
  tune: "M3.5 6.5h7M14.5 6.5h2M3.5 13.5h2M9.5 13.5h7M10.5 6.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M5.5 13.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  tick: "M5.5 10.5l3 3l6-7",
  mark: "M2.5 4.5L9 17l4.2-7.7M13.2 6.2a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0",
};
