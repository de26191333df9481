// Shorthand for writing scenes in Carom's format. Every material is spelled out, so no engine's defaults matter.
export const TICK = 1 / 60;
export const ticksIn = (seconds) => Math.round(seconds / TICK);

export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** All that `make(column, row)` returns, column by column. */
export const lattice = (columns, rows, make) =>
  range(columns).flatMap((column) => range(rows).flatMap((row) => make(column, row)));

export const material = ({ e = 0, mu = 0, muStatic = mu, muRolling = 0 } = {}) => ({
  restitution: e,
  staticFriction: muStatic,
  kineticFriction: mu,
  rollingFriction: muRolling,
});

export const circle = (radius) => ({ shape: "circle", radius });
export const box = (width, height = width) => ({ shape: "box", width, height });
export const segment = (from, to, radius = 0) => ({ shape: "segment", from, to, radius });
export const polygon = (points) => ({ shape: "polygon", points });
export const chain = (points, loop) => ({ shape: "chain", points, ...(loop && { loop }) });
export const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
/** The corners of a regular polygon, counter-clockwise. */
export const ring = (corners, radius) => range(corners).map((i) => polar(radius, (2 * Math.PI * i) / corners));

/** The corners of an upright rectangle, counter-clockwise. */
export const rectangle = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** Points from a flat list: x, y, x, y and so on. */
export const path = (values) => range(values.length / 2).map((i) => [values[2 * i], values[2 * i + 1]]);

export function dynamic(name, collider, material, state = {}) {
  const { x = 0, y = 0, angle = 0, vx = 0, vy = 0, spin = 0, ...mass } = state;
  return {
    name,
    position: { x, y, angle },
    velocity: { x: vx, y: vy, spin },
    mass: { kg: 1, ...mass },
    material,
    collider,
  };
}

/** A dynamic body whose mass comes from its area. */
export const solid = (name, collider, material, { density = 1, ...state } = {}) => {
  const {
    mass: { kg: _, ...mass },
    ...body
  } = dynamic(name, collider, material, state);
  return { ...body, mass: { density, ...mass } };
};

export const fixed = (collider, material, position = {}) => ({ position, material, collider });
export const plane = (material, position) => fixed({ shape: "plane" }, material, position);

/** Floor and side walls around 0 <= x <= width, y >= 0, with a lid when `height` is finite. */
export const container = (material, width, height = Infinity) => [
  plane(material, { x: width / 2 }),
  plane(material, { angle: -Math.PI / 2 }),
  plane(material, { x: width, angle: Math.PI / 2 }),
  ...(height < Infinity ? [plane(material, { x: width / 2, y: height, angle: Math.PI })] : []),
];

/** `g` pulls down. */
export const scene = (entities, { g = 0, sleep = false, drag } = {}) => ({
  version: 1,
  settings: { gravity: { x: 0, y: g ? -g : 0 }, rest: { sleep }, ...(drag && { drag }) },
  entities,
});

/** Seeded uniform numbers in [low, high), from a 32-bit linear congruential generator with a scrambled output. */
export function random(seed) {
  let state = seed >>> 0;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    return low + (((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * (high - low);
  };
}

/** Equal discs on a jittered grid in a square box, moving at `speed` in random directions. */
export function gasInBox({ count, radius, fill, speed, seed }) {
  const between = random(seed);
  const side = radius * Math.sqrt((count * Math.PI) / fill);
  const columns = Math.ceil(Math.sqrt(count));
  const cell = side / columns;
  const play = 0.9 * (cell / 2 - radius);
  const elastic = material({ e: 1 });
  const discs = Array.from({ length: count }, (_, i) => {
    const heading = between(0, 2 * Math.PI);
    return dynamic(`b${i}`, circle(radius), elastic, {
      x: ((i % columns) + 0.5) * cell + between(-play, play),
      y: (Math.floor(i / columns) + 0.5) * cell + between(-play, play),
      vx: speed * Math.cos(heading),
      vy: speed * Math.sin(heading),
    });
  });
  return [...container(elastic, side, side), ...discs];
}

/** Rows of touching boxes on y = 0, bottom row first; `rows` lists how many boxes each row has. */
export const boxRows = (rows, size, material) =>
  rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, i) =>
      dynamic(`b${row}.${i}`, box(size), material, { x: (i - (count - 1) / 2) * size, y: (row + 0.5) * size }),
    ),
  );

export const pyramidRows = (base) => Array.from({ length: base }, (_, row) => base - row);
