// The ten scenes on which Box2D v3 measures itself, at their sizes there.
import {
  box,
  boxRows,
  chain,
  circle,
  fixed,
  lattice,
  material,
  path,
  polar,
  polygon,
  pyramidRows,
  range,
  rectangle,
  scene,
  segment,
  solid,
} from "../scene.mjs";
import { RAGDOLL_BONES, ragdoll } from "./pieces.mjs";

const stone = material({ mu: 0.6 });
const AWAKE = { g: 10 };
const MAY_SLEEP = { g: 10, sleep: true };
/** 25 degrees a second. */
const DRUM_SPIN = (25 * Math.PI) / 180;

const sideOf = (count) => Math.max(2, Math.round(Math.sqrt(count)));

/** An open bin of overlapping tiles. */
const tiledBin = (halfWidth, height) => [
  ...range(2 * halfWidth + 1).map((i) => fixed(box(1.1, 1), stone, { x: i - halfWidth, y: 0 })),
  ...lattice(2, height, (right, i) => fixed(box(1, 1.1), stone, { x: right ? halfWidth : -halfWidth, y: i + 1 })),
];
const insideBin = (halfWidth) => ({ left: -halfWidth, right: halfWidth, bottom: 0 });

/** A square of small boxes, in a drum whose axle is 10 m up. */
function drumLoad(count, { size, pitch, offset }) {
  const side = sideOf(count);
  return lattice(side, side, (i, j) =>
    solid(`box${i}.${j}`, box(size), stone, { x: pitch * i - offset * side, y: 10 + pitch * j - offset * side }),
  );
}

const largePyramid = {
  name: "large-pyramid",
  aim: 1.2,
  params: { count: 5050, ticks: 500 },
  build({ count }) {
    const rows = pyramidRows(Math.round(Math.sqrt(2 * count + 0.25) - 0.5));
    return scene([fixed(box(200, 2), stone, { y: -1 }), ...boxRows(rows, 1, stone)], AWAKE);
  },
};

const manyPyramids = {
  name: "many-pyramids",
  aim: 1,
  params: { count: 22000, ticks: 200 },
  build({ count }) {
    const [pyramid, pitch] = [boxRows(pyramidRows(10), 1, stone), 11];
    const side = sideOf(count / pyramid.length);
    const shelves = range(side).map((j) => fixed(segment([-6, 0], [pitch * side, 0]), stone, { y: pitch * j }));
    const boxes = lattice(side, side, (i, j) =>
      pyramid.map(({ name, collider, position: { x, y } }) =>
        solid(`${name}@${i}.${j}`, collider, stone, { x: x + pitch * i, y: y + pitch * j }),
      ),
    );
    return scene([...shelves, ...boxes], AWAKE);
  },
};

/** A net of hinged discs that hangs from the middle seven of its top row. */
const jointGrid = {
  name: "joint-grid",
  aim: 1,
  params: { count: 10000, ticks: 500 },
  build({ count }) {
    const side = sideOf(count);
    const collider = { ...circle(0.4), layer: 2, mask: 1 };
    const discs = lattice(side, side, (i, j) => {
      const [name, place] = [`disc${i}.${j}`, { x: i, y: -j }];
      const pinned = j === 0 && Math.abs(i - (side >> 1)) <= 3;
      return pinned ? { name, ...fixed(collider, stone, place) } : solid(name, collider, stone, place);
    });
    const hinge = (a, b, [x, y]) =>
      a.mass || b.mass ? [{ hinge: { a: a.name, b: b.name, anchorA: [x, y], anchorB: [-x, -y] } }] : [];
    const hinges = discs.flatMap((disc, n) => [
      ...(n % side ? hinge(disc, discs[n - 1], [0, 0.5]) : []),
      ...(n >= side ? hinge(disc, discs[n - side], [-0.5, 0]) : []),
    ]);
    return scene([...discs, ...hinges], AWAKE);
  },
};

/** Ragdolls in fives over five tiled shelves. Box2D spawns them as it goes, and here they start at staggered heights. */
const rain = {
  name: "rain",
  aim: 1,
  params: { count: 5500, ticks: 400 },
  build({ count }) {
    const [shelves, together, storey] = [5, 5, 45];
    const columns = Math.max(1, Math.round(count / (shelves * together * RAGDOLL_BONES)));
    const tiles = lattice(shelves, Math.ceil(12.5 * columns) + 21, (shelf, i) =>
      fixed(box(0.5), stone, { x: i / 2 - 5, y: storey * shelf }),
    );
    const dolls = lattice(columns, shelves, (column, shelf) => {
      const y = storey * shelf + 40 - (35 * column) / columns;
      return range(together).flatMap((i) => ragdoll(`doll${column}.${shelf}.${i}`, [6.25 * column + 2 + i / 2, y], i));
    });
    return scene([...tiles, ...dolls], MAY_SLEEP);
  },
};

/** Without gravity, a heavy block hits a wall of small ones at 40 m/s. */
const smash = {
  name: "smash",
  aim: 1.2,
  params: { count: 9600, ticks: 300 },
  build({ count }) {
    const [size, rows] = [0.4, sideOf(count / 1.5)];
    const bricks = lattice(Math.round(1.5 * rows), rows, (i, j) =>
      solid(`brick${i}.${j}`, box(size), stone, { x: 30 + size * i, y: size * (j - rows / 2) }),
    );
    return scene([solid("block", box(8), stone, { x: -20, vx: 40, density: 8 }), ...bricks], { sleep: true });
  },
};

/** A motor turns a bar in a round bowl. As in Box2D, the pieces start inside each other and inside the bar. */
const spinner = {
  name: "spinner",
  aim: 1,
  params: { count: 6076, ticks: 500 },
  region: { centre: [0, 32], radius: 40 },
  build({ count }) {
    const bowl = range(360)
      .map((degrees) => polar(40, (-degrees * Math.PI) / 180))
      .map(([x, y]) => [x, y + 32]);
    const shapes = [segment([-0.25, 0], [0.25, 0], 0.25), circle(0.35), box(0.7)];
    const pieces = range(count).map((i) => {
      const place = { x: (i % 92) / 2 - 23, y: 2 + Math.floor(i / 92) / 2 };
      return solid(`piece${i}`, shapes[i % 3], material({ e: 0.1, mu: 0.1 }), { ...place, density: 0.25 });
    });
    const bar = solid("bar", box(1.2, 40.4), material(), { y: 12 });
    const motor = { hinge: { a: "bar", anchorB: [0, 12], motorSpeed: 5, maxTorque: 1e30 } };
    return scene([fixed(chain(bowl, true), material({ mu: 0.1 })), bar, motor, ...pieces], MAY_SLEEP);
  },
};

const [INNER, OUTER] = [9.5, 10.5];
/** A square, clockwise from a slit 2 mm wide in the middle of its top. */
const slitSquare = (half) => path([0.001, half, half, half, half, -half, -half, -half, -half, half, -0.001, half]);

/** A motor turns a square drum. It is one concave polygon, which the peers get as four walls. */
const tumbler = {
  name: "tumbler",
  aim: 1,
  params: { count: 2025, ticks: 750 },
  region: { centre: [0, 10], radius: 14.2 },
  tuning: {
    pieces: {
      drum: [
        rectangle(INNER, -OUTER, OUTER, OUTER),
        rectangle(-OUTER, -OUTER, -INNER, OUTER),
        rectangle(-INNER, INNER, INNER, OUTER),
        rectangle(-INNER, -OUTER, INNER, -INNER),
      ],
    },
  },
  build({ count }) {
    const drum = solid("drum", polygon(slitSquare(OUTER).concat(slitSquare(INNER).reverse())), stone, {
      y: 10,
      density: 50,
    });
    const motor = { hinge: { a: "drum", anchorB: [0, 10], motorSpeed: DRUM_SPIN, maxTorque: 1e8 } };
    return scene([drum, motor, ...drumLoad(count, { size: 0.25, pitch: 0.4, offset: 0.2 })], MAY_SLEEP);
  },
};

/** A round drum of 36 overlapping staves and four paddles, each a kinematic body. */
const washer = {
  name: "washer",
  aim: 1.2,
  params: { count: 8100, ticks: 500 },
  region: { centre: [0, 10], radius: 17 },
  build({ count }) {
    function sector(inner, outer, ...tens) {
      const [from, to] = tens.map((ten) => ten * (Math.PI / 18));
      const corners = [polar(inner, from), polar(outer, from), polar(outer, to), polar(inner, to)];
      return { ...fixed(polygon(corners), stone, { y: 10 }), velocity: { spin: DRUM_SPIN } };
    }
    const drum = range(36).flatMap((i) => {
      const stave = sector(16, 18, i - 0.1, i + 1.1);
      return i % 9 ? stave : [stave, sector(14, 16, i, i + 1)];
    });
    return scene([...drum, ...drumLoad(count, { size: 0.2, pitch: 0.21, offset: 0.11 })], MAY_SLEEP);
  },
};

/** A plough crosses a bin of pentagons, at a steady speed where Box2D's follows a sine. */
const junkyard = {
  name: "junkyard",
  aim: 1.2,
  params: { count: 8000, ticks: 600 },
  region: insideBin(80),
  build({ count }) {
    // The corners are a golden angle apart.
    const angles = range(5).map((i) => (i * Math.PI * (Math.sqrt(5) - 1)) % (2 * Math.PI));
    const pentagon = polygon(angles.sort((a, b) => a - b).map((angle) => polar(0.25, angle)));
    const junk = lattice(200, Math.ceil(count / 200), (i, j) =>
      solid(`junk${i}.${j}`, pentagon, stone, { x: 0.75 * i - 75 + (j % 2 ? 0.1 : -0.1), y: 15 + j }),
    );
    const plough = { ...fixed(box(4, 8), stone, { y: 4 }), velocity: { x: 6 } };
    return scene([...tiledBin(80, 50), plough, ...junk], MAY_SLEEP);
  },
};

const [LEFT, NOTCH, RIGHT, TIP] = path([-1, 0, 0, 2 / 3, 1, 0, 0, 2]);

/** Concave arrowheads fall into a bin. The peers get each as two triangles. */
const compounds = {
  name: "compounds",
  aim: 1,
  params: { count: 3000, ticks: 500 },
  region: insideBin(40),
  tuning: {
    pieces: {
      "*": [
        [LEFT, NOTCH, TIP],
        [RIGHT, TIP, NOTCH],
      ],
    },
  },
  build({ count }) {
    const arrowheads = lattice(20, Math.ceil(count / 20), (i, j) => {
      const place = { x: 2 * i - 19 + (j % 2 ? -0.25 : 0.25), y: 5.575 + 2.25 * j };
      return solid(`arrowhead${i}.${j}`, polygon([LEFT, NOTCH, RIGHT, TIP]), material({ mu: 0.5 }), place);
    });
    return scene([...tiledBin(40, 100), ...arrowheads], MAY_SLEEP);
  },
};

export const box2dBenchmarks = [
  largePyramid,
  manyPyramids,
  jointGrid,
  rain,
  smash,
  spinner,
  tumbler,
  washer,
  junkyard,
  compounds,
];
