// A heap of concave polygons, against the same outlines as bodies of as many parts.
import { mean } from "../numbers.mjs";
import { container, material, path, polygon, random, range, rectangle, scene, solid } from "../scene.mjs";
import { timeCarom, timeRatio } from "./tools.mjs";

const UNIT = 0.25;
const COLUMNS = 20;
/** Two heaps settle differently, which moves the ratio of one pair by a tenth either way. */
const SEEDS = [3, 4, 5, 6];

/** An L and a U. `mitred` has the very pieces that the polygon is split into. */
const FIGURES = [
  {
    outline: path([0, 0, 3, 0, 3, 1, 1, 1, 1, 3, 0, 3]),
    mitred: [path([0, 3, 0, 0, 1, 1, 1, 3]), path([1, 1, 0, 0, 3, 0, 3, 1])],
    boxes: [rectangle(0, 0, 3, 1), rectangle(0, 1, 1, 3)],
  },
  {
    outline: path([0, 0, 3, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2, 0, 2]),
    mitred: [path([0, 2, 0, 0, 1, 1, 1, 2]), path([1, 1, 0, 0, 3, 0, 2, 1]), path([2, 1, 3, 0, 3, 2, 2, 2])],
    boxes: [rectangle(0, 0, 3, 1), rectangle(0, 1, 1, 2), rectangle(2, 1, 3, 2)],
  },
];

const surface = material({ mu: 0.5 });
const colliderOf = (points) => polygon(points.map(([x, y]) => [UNIT * x, UNIT * y]));

const asPolygon = (name, { outline }, pose) => solid(name, colliderOf(outline), surface, pose);

const asParts = (cut) => (name, figure, pose) => {
  const { collider: _, ...body } = solid(name, undefined, surface, pose);
  return [
    body,
    ...figure[cut].map((piece) => ({ part: { of: name }, collider: colliderOf(piece), material: surface })),
  ];
};

function heap(count, make, seed) {
  const [between, cell] = [random(seed), 9 * UNIT];
  const bodies = range(count).flatMap((i) => {
    const [x, y] = [((i % COLUMNS) + 0.5) * cell, (Math.floor(i / COLUMNS) + 0.5) * cell];
    return make(`b${i}`, FIGURES[i % FIGURES.length], { x, y, angle: between(0, 2 * Math.PI) });
  });
  return scene([...container(surface, COLUMNS * cell), ...bodies], { g: 9.8 });
}

export const parts = {
  name: "parts",
  async run(scale) {
    const makers = { whole: asPolygon, mitred: asParts("mitred"), boxes: asParts("boxes") };
    const runs = [];
    for (const seed of SEEDS) {
      const setups = Object.entries(makers).map(([way, make]) => [
        way,
        { scene: heap(Math.ceil(900 * scale), make, seed) },
      ]);
      runs.push(await timeCarom(Object.fromEntries(setups), { ticks: 600, inspect: "report" }));
    }
    const [whole, mitred, boxes] = Object.keys(makers).map((way) => ({ ms: mean(runs.map((run) => run[way].ms)) }));
    return [
      timeRatio("the polygons' pieces as parts / the polygons", mitred, whole, 1),
      timeRatio("as many boxes as parts / the polygons", boxes, whole, 1),
    ];
  },
};
