// Things that must stand, hold or give way.
import { largest } from "../numbers.mjs";
import {
  box,
  circle,
  container,
  dynamic,
  fixed,
  lattice,
  material,
  path,
  polar,
  polygon,
  random,
  range,
  ring,
  solid,
} from "../scene.mjs";
import { bar, ground, partOf, RUBBER, rails, statesOf, WOOD } from "./tools.mjs";

const [CARD, LEAN, STOREYS] = [{ length: 1, thickness: 0.02 }, 0.4, 5];
const TENT = {
  halfWidth: CARD.length * Math.sin(LEAN) + CARD.thickness * Math.cos(LEAN),
  height: CARD.length * Math.cos(LEAN) + CARD.thickness * Math.sin(LEAN),
};
/** The level cards lie at two heights by turns, so that they can overlap at their ends. */
const STOREY_HEIGHT = TENT.height + 2 * CARD.thickness;

const houseOfCards = {
  name: "house-of-cards",
  seconds: 8,
  entities() {
    const pitch = 2 * TENT.halfWidth + 0.1;
    const storey = (level) =>
      range(STOREYS - level).flatMap((i) => {
        const [x, floor] = [pitch * (i + level / 2), level * STOREY_HEIGHT];
        const leaning = [-1, 1].map((side) =>
          solid(`card${level}.${i}.${side}`, box(CARD.thickness, CARD.length), RUBBER, {
            x: x + (side * TENT.halfWidth) / 2,
            y: floor + TENT.height / 2,
            angle: side * LEAN,
          }),
        );
        const y = floor - CARD.thickness * (0.5 + (i % 2));
        return level
          ? [...leaning, solid(`deck${level}.${i}`, box(pitch + 0.2, CARD.thickness), RUBBER, { x, y })]
          : leaning;
      });
    return [ground(RUBBER), ...range(STOREYS).flatMap(storey)];
  },
  expects: ["m that the top has sunk", 0, 0.2],
  outcome: (world) => (STOREYS - 1) * STOREY_HEIGHT + TENT.height / 2 - world.body(`card${STOREYS - 1}.0.1`).y,
};

const STONES = 15;

const arch = {
  name: "arch",
  seconds: 8,
  entities() {
    const half = Math.PI / STONES / 2;
    const wedge = [polar(3, -half), polar(4, -half), polar(4, half), polar(3, half)].map(([x, y]) => [x - 3.5, y]);
    const stones = range(STONES).map((i) => {
      const angle = (2 * i + 1) * half;
      const [x, y] = polar(3.5, angle);
      return solid(`stone${i}`, polygon(wedge), RUBBER, { x, y, angle, density: 100 });
    });
    return [ground(RUBBER), ...stones, solid("statue", box(0.5, 1), RUBBER, { y: 4.6, density: 100 })];
  },
  expects: ["m that the keystone has sunk", 0, 0.05],
  outcome: (world) => 3.5 - world.body(`stone${STONES >> 1}`).y,
};

const BOOKS = 10;

/** Each book juts out by nine tenths of the most that statics allows, and the top one clears the table. */
const overhang = {
  name: "overhang",
  seconds: 8,
  entities() {
    let x = -0.5;
    const books = range(BOOKS).map((i) => {
      x += 0.9 / (2 * (BOOKS - i));
      return solid(`book${i}`, box(1, 0.12), WOOD, { x, y: 0.12 * i + 2.06 });
    });
    return [ground(), fixed(box(2), WOOD, { x: -1, y: 1 }), ...books];
  },
  expects: ["m that the top book has sunk", 0, 0.05],
  outcome: (world) => 0.12 * BOOKS + 1.94 - world.body(`book${BOOKS - 1}`).y,
};

/** Thin posts and lintels stand for 2 s, and then a heavy bird flies in. */
const fortress = {
  name: "fortress",
  seconds: 12,
  entities() {
    const frames = lattice(3, 4, (bay, storey) => {
      const [x, y] = [10 + 1.5 * bay, 1.3 * storey];
      const posts = [-0.55, 0.55].map((side) =>
        solid(`post${bay}.${storey}.${side}`, box(0.1, 1.2), WOOD, { x: x + side, y: y + 0.6, density: 10 }),
      );
      const pig = solid(`pig${bay}.${storey}`, polygon(ring(6, 0.25)), WOOD, { x, y: y + 0.22, density: 5 });
      return [...posts, pig, solid(`lintel${4 * bay + storey}`, box(1.4, 0.1), WOOD, { x, y: y + 1.25, density: 10 })];
    });
    return [
      ...container(WOOD, 30),
      solid("bird", circle(0.35), WOOD, { x: 1, y: 0.35, density: 40, spinDamping: 2 }),
      ...frames,
    ];
  },
  script: (world, tick) => tick === 120 && world.setVelocity("bird", 22, 6),
  expects: ["m/s of the fastest lintel, 10 s after the shot", 0, 0.01],
  outcome: (world) => largest(statesOf(world, "lintel", 12).map(({ vx, vy }) => Math.hypot(vx, vy))),
};

const TETROMINOES = [
  [-1, 0, 1, 0, 2, 0],
  [-1, 0, 1, 0, 0, 1],
  [-1, 0, 1, 0, 1, 1],
  [-1, 0, 0, 1, 1, 1],
  [1, 0, 0, 1, 1, 1],
].map(path);
const PIECES = 40;

const tetrominoes = {
  name: "tetrominoes",
  seconds: 14,
  entities() {
    const between = random(1);
    const pieces = range(PIECES).flatMap((i) => {
      const piece = solid(`piece${i}`, box(0.5), WOOD, {
        x: between(1.5, 3.5),
        y: 2 + 2.6 * i,
        angle: between(-3, 3),
        linearDamping: 0.5,
      });
      return [piece, ...TETROMINOES[i % 5].map(([x, y]) => partOf(piece, box(0.5), { x: x / 2, y: y / 2 }))];
    });
    return [...container(WOOD, 5), ...pieces];
  },
  expects: ["m/s of the fastest piece at the end", 0, 0.01],
  outcome: (world) => largest(statesOf(world, "piece", PIECES).map(({ vx, vy }) => Math.hypot(vx, vy))),
};

const GRAINS = 400;

const hourglass = {
  name: "hourglass",
  seconds: 12,
  region: { left: -2, right: 2, bottom: 0 },
  entities() {
    const [between, sand] = [random(2), material({ e: 0.1, mu: 0.3 })];
    const glass = [-1, 1].flatMap((side) =>
      rails(path([0, 0, 2 * side, 0, 2 * side, 1.5, 0.4 * side, 3, 2 * side, 5, 2 * side, 9]), 0.03, sand),
    );
    const grains = range(GRAINS).map((i) =>
      solid(`grain${i}`, circle(between(0.04, 0.06)), sand, {
        x: 0.14 * (i % 25) - 1.7 + between(0, 0.02),
        y: 5.2 + 0.14 * Math.floor(i / 25),
      }),
    );
    return [...glass, ...grains];
  },
  expects: ["grains that have run through", GRAINS, GRAINS],
  outcome: (world) => statesOf(world, "grain", GRAINS).filter(({ y }) => y > 0 && y < 3).length,
};

const NODES = 16;

/** A soft body: a ring of beads on springs round a core, which tumbles down two ramps. */
const jelly = {
  name: "jelly",
  seconds: 8,
  entities() {
    const spring = (a, b, stiffness) => ({ spring: { a, b, stiffness, damping: 2 } });
    const beads = ring(NODES, 0.8).map(([x, y], i) =>
      dynamic(`bead${i}`, circle(0.12), RUBBER, { x: x + 2, y: y + 8, kg: 0.2, fixedRotation: true }),
    );
    const springs = beads.flatMap(({ name }, i) => [
      spring(name, "core", 200),
      spring(name, `bead${(i + 1) % NODES}`, 800),
      spring(name, `bead${(i + 3) % NODES}`, 200),
    ]);
    const ramps = [...rails(path([0, 6.5, 5, 4.5]), 0.1, RUBBER), ...rails(path([9, 3, 3.5, 1.9]), 0.1, RUBBER)];
    return [
      ...container(RUBBER, 9),
      ...ramps,
      dynamic("core", circle(0.2), RUBBER, { x: 2, y: 8, kg: 0.5 }),
      ...beads,
      ...springs,
    ];
  },
  expects: ["share of its area that it keeps", 0.9, 1.02],
  outcome(world) {
    const beads = statesOf(world, "bead", NODES);
    const twiceArea = beads.reduce((total, { x, y }, i) => total + beads.at(i - 1).x * y - beads.at(i - 1).y * x, 0);
    return twiceArea / (NODES * 0.8 ** 2 * Math.sin((2 * Math.PI) / NODES));
  },
};

/** A stalk on sprung hinges is bent by a ball and springs back. */
const bamboo = {
  name: "bamboo",
  seconds: 10,
  entities() {
    const stalk = range(8).flatMap((i) => [
      bar(`stalk${i}`, [0, 0.1 + i / 2], [0, 0.6 + i / 2], 0.05, WOOD, { density: 20 - 2 * i, linearDamping: 1 }),
      {
        hinge: {
          a: `stalk${i}`,
          ...(i && { b: `stalk${i - 1}` }),
          at: [0, 0.1 + i / 2],
          frequency: 30,
          dampingRatio: 1,
        },
      },
    ]);
    return [ground(), ...stalk, solid("ball", circle(0.25), WOOD, { x: -3, y: 3.5, vx: 8, density: 5 })];
  },
  expects: ["m that its tip is off upright at the end", 0, 0.05],
  outcome: (world) => Math.abs(world.body("stalk7").x),
};

export const structures = [houseOfCards, arch, overhang, fortress, tetrominoes, hourglass, jelly, bamboo];
