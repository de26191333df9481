/** Paths in a 20 by 20 box. */
export const ICONS = {
  close: "M6 6l8 8M14 6l-8 8",
  up: "M6 12l4-4l4 4",
  down: "M6 8l4 4l4-4",
  rename: "M4 16l.8-3.6L13 4.2l2.8 2.8l-8.2 8.2zM11.2 6l2.8 2.8",
  code: "M7 6l-4 4l4 4M13 6l4 4l-4 4",
};
