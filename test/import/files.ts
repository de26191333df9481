// Small files in each format, as their editors would write them.

export const FLIP = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000, hexagonal: 0x10000000 };

export const shaped = (id, objects, more = "") =>
  `<tile id="${id}">${more}<objectgroup>${objects}</objectgroup></tile>`;

/** GID 1 is bare, 2 is full, 3 has a 2 by 4 box at its top left, 4 is a ramp, and 5 has a line along its top. */
export const TILES =
  shaped(1, '<object x="0" y="0" width="10" height="10"/>') +
  shaped(2, '<object x="0" y="0" width="2" height="4"/>') +
  shaped(3, '<object x="0" y="10"><polygon points="0,0 10,-10 10,0"/></object>') +
  shaped(4, '<object x="0" y="0"><polyline points="0,0 10,0"/></object>');

export const tileset = (inside = TILES, attributes = 'tilewidth="10" tileheight="10"') =>
  `<tileset firstgid="1" name="tiles" ${attributes}>${inside}</tileset>`;

export const tmx = (layers, tilesets = tileset(), attributes = "") => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10" ${attributes}>
${tilesets}
${layers}
</map>`;

export const layer = (rows, attributes = 'name="Ground"') =>
  `<layer ${attributes} width="${rows[0].length}" height="${rows.length}"><data encoding="csv">\n${rows.join(",\n")}\n</data></layer>`;

export const objects = (inside, attributes = 'name="Things"') => `<objectgroup ${attributes}>${inside}</objectgroup>`;

export const properties = (values) =>
  `<properties>${Object.entries(values)
    .map(([name, value]) => {
      const type = { number: "float", boolean: "bool" }[typeof value] ?? "string";
      return `<property name="${name}" type="${type}" value='${value}'/>`;
    })
    .join("")}</properties>`;

export const svg = (inside, attributes = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>\n${inside}\n</svg>`;

export const intGrid = (name, rows, more = {}) => ({
  __identifier: name,
  __type: "IntGrid",
  __cWid: rows[0].length,
  __cHei: rows.length,
  __gridSize: 10,
  layerDefUid: 1,
  intGridCsv: rows.flat(),
  ...more,
});

export const ldtkLevel = (identifier, ...layerInstances) => ({
  identifier,
  worldX: -1,
  worldY: -1,
  pxWid: 40,
  pxHei: 30,
  layerInstances,
});

export const ldtk = (levels, more = {}) => ({
  jsonVersion: "1.5.3",
  defs: {
    layers: [
      {
        uid: 1,
        identifier: "Ground",
        intGridValues: [
          { value: 1, identifier: "rock", groupUid: 0 },
          { value: 2, identifier: "water", groupUid: 7 },
        ],
        intGridValuesGroups: [{ uid: 7, identifier: "liquids" }],
      },
    ],
    entities: [{ uid: 2, identifier: "Ball", renderMode: "Ellipse" }],
  },
  levels,
  ...more,
});

export const square = (half) => ({ vertices: { x: [half, half, -half, -half], y: [-half, half, half, -half] } });

export const crate = (name, x, y, more = {}) => ({
  name,
  type: 2,
  position: { x, y },
  fixture: [{ density: 1, polygon: square(0.5) }],
  ...more,
});

export const rube = (body, joint = [], more = {}) => ({ gravity: { x: 0, y: -10 }, body, joint, ...more });

const piece = (...points) => points.map(([x, y]) => ({ x, y }));

export const SPRITES = {
  generator_info: "Shape definitions generated with PhysicsEditor.",
  boot: {
    type: "fromPhysicsEditor",
    isStatic: false,
    density: 0.10000000149011612,
    restitution: 0.25,
    friction: 0.2,
    frictionAir: 0.01,
    frictionStatic: 0.7,
    collisionFilter: { group: -1, category: 2, mask: 255 },
    fixtures: [
      {
        isSensor: false,
        vertices: [piece([0, 0], [10, 0], [10, 20], [0, 30]), piece([0, 30], [30, 30], [30, 20], [10, 20])],
      },
      { label: "toe", isSensor: true, circle: { x: 30, y: 25, radius: 4 } },
    ],
  },
  peg: { type: "fromPhysicsEditor", isStatic: true, fixtures: [{ circle: { x: 8, y: 8, radius: 8 } }] },
};
