// SVG paths in a 20 by 20 box.
const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const ICONS = {
  build: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  undo: "M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8a4.25 4.25 0 0 0 0 8.5h4",
  move: "M5 3v12.5l3.3-3 2.2 4.8 2.2-1-2.2-4.7H15z",
  circle: ring(10, 10, 6.5),
  box: "M4 4h12v12H4z",
  segment: "M4.2 12.6l8.4-8.4a2.26 2.26 0 0 1 3.2 3.2l-8.4 8.4a2.26 2.26 0 0 1-3.2-3.2z",
  polygon: "M10 3l7 5.2-2.7 8.3H5.7L3 8.2z",
  chain: "M2.5 6l5 8.5 5-6 5 4.5",
  plane: "M2.5 9h15M6 9l-3 4.5M10.5 9l-3 4.5M15 9l-3 4.5",
  rod: `${ring(5, 15, 2)}${ring(15, 5, 2)}M6.5 13.5l7-7`,
  rope: `${ring(4, 5, 1.5)}${ring(16, 5, 1.5)}M4 6.5c1 12 11 12 12 0`,
  spring: "M2 10h2.5L6 6l2.7 8 2.6-8L14 14l1.5-4H18",
  hinge: `${ring(6, 14, 2.5)}M8.5 14H17M7.5 12l6-8`,
  slider: "M2 10h5M13 10h5M7 7h6v6H7zM2 7.5v5M18 7.5v5",
  weld: "M10 3.5l6.5 6.5-6.5 6.5L3.5 10zM10 8v4M8 10h4",
  checkpoint: "M5 17.5V3M5 4h10.5L13 7.5l2.5 3.5H5",
  duplicate: "M7.5 7.5h9v9h-9zM3.5 12.5v-9h9",
  remove: "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5l.7 11.5h7.6l.7-11.5",
  file: "M2.5 4.5h5l2 2h8v9h-15z",
  share: "M10 12.5V3M6.5 6.5L10 3l3.5 3.5M4 10.5v6h12v-6",
  code: "M6.5 6l-4 4 4 4M13.5 6l4 4-4 4M11.2 4L8.8 16",
  download: "M10 3v9.5M6.5 9l3.5 3.5L13.5 9M4 16.5h12",
  close: "M5 5l10 10M15 5L5 15",
};
