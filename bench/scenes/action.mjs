// Bodies that a player or a script drives.
import {
  box,
  chain,
  circle,
  dynamic,
  fixed,
  lattice,
  material,
  path,
  polar,
  random,
  range,
  rectangle,
  segment,
  solid,
} from "../scene.mjs";
import { bar, ICE, rails, statesOf, WOOD } from "./tools.mjs";

const room = (width, height, surface) => {
  const corners = rectangle(0, 0, width, height);
  return rails([...corners, corners[0]], 0.05, surface);
};
const countOutside = (states, width, height) =>
  states.filter(({ x, y }) => !(x > 0 && x < width && y > 0 && y < height)).length;

/** Flippers beat three balls round a closed table of bumpers. */
const pinball = {
  name: "pinball",
  seconds: 15,
  tuning: { bullets: "ball" },
  entities() {
    const steel = material({ e: 0.6, mu: 0.1 });
    const flippers = [-1, 1].flatMap((side) => {
      const pivot = [2 + side, 0.8];
      const limits = side < 0 ? { lower: 0, upper: 0.9 } : { lower: -0.9, upper: 0 };
      return [
        bar(`flipper${side}`, pivot, [2 + 0.1 * side, 0.4], 0.08, steel, { density: 10 }),
        {
          name: `coil${side}`,
          hinge: { a: `flipper${side}`, at: pivot, ...limits, motorSpeed: 10 * side, maxTorque: 1000 },
        },
        ...rails(path([2 + 2 * side, 1.6, 2 + 1.15 * side, 0.95]), 0.05, steel),
      ];
    });
    const bumpers = path([1, 5, 3, 5, 2, 4, 2, 6]).map(([x, y]) => fixed(circle(0.3), steel, { x, y }));
    const balls = range(3).map((i) => solid(`ball${i}`, circle(0.12), steel, { x: 0.7 + 1.2 * i, y: 3, density: 4 }));
    return [...room(4, 7, steel), ...flippers, ...bumpers, ...balls];
  },
  script(world, tick) {
    if (tick % 25) return;
    for (const side of [-1, 1]) world.setMotor(`coil${side}`, side * (tick % 50 ? -25 : 10));
  },
  watch: (world) => countOutside(statesOf(world, "ball", 3), 4, 7),
  expects: ["balls that left the table", 0, 0],
};

const ROUNDS = 40;

/** Bullets of 4 cm leave a magazine at 150 m/s, ten a second, into a wall of crates. */
const shootingRange = {
  name: "shooting-range",
  tuning: { bullets: "bullet" },
  seconds: 8,
  entities() {
    const bullets = range(ROUNDS).map((i) =>
      dynamic(`bullet${i}`, circle(0.02), WOOD, { x: 0.5, y: 0.3 + 0.07 * i, kg: 0.02, gravityScale: 0 }),
    );
    const crates = lattice(3, 8, (i, j) =>
      dynamic(`crate${8 * i + j}`, box(0.4), WOOD, { x: 8 + 0.45 * i, y: 0.25 + 0.4 * j }),
    );
    return [...room(12, 5, WOOD), ...bullets, ...crates];
  },
  script: (world, tick) =>
    tick % 6 === 0 && tick < 6 * ROUNDS && world.setVelocity(`bullet${ROUNDS - 1 - tick / 6}`, 150, 0),
  expects: ["bullets and crates that left the room", 0, 0],
  outcome: (world) => countOutside([...statesOf(world, "bullet", ROUNDS), ...statesOf(world, "crate", 24)], 12, 5),
};

const WALKERS = 150;

/** Seen from above, a crowd is steered through a door by having its velocities set. */
const doorway = {
  name: "doorway",
  seconds: 20,
  g: 0,
  region: { left: 0, right: 40, bottom: 0 },
  entities() {
    const between = random(3);
    const walkers = range(WALKERS).map((i) =>
      solid(`walker${i}`, circle(between(0.2, 0.28)), ICE, {
        x: 1 + 0.7 * (i % 12),
        y: 0.8 + 0.7 * Math.floor(i / 12),
        fixedRotation: true,
        linearDamping: 1,
      }),
    );
    return [...room(40, 10, ICE), ...[2, 8].map((y) => fixed(box(0.3, 4), ICE, { x: 10, y })), ...walkers];
  },
  script(world, tick) {
    for (let i = tick % 6; i < WALKERS; i += 6) {
      const { x, y } = world.body(`walker${i}`);
      const heading = x < 10.2 ? Math.atan2(5 - y, 10.8 - x) : 0;
      world.setVelocity(`walker${i}`, ...polar(x < 30 ? 2.5 : 0, heading));
    }
  },
  expects: ["walkers through the door", WALKERS, WALKERS],
  outcome: (world) => statesOf(world, "walker", WALKERS).filter(({ x }) => x > 10).length,
};

/** A square hero runs at 6 m/s over 200 small tiles, and hops now and then. */
const runner = {
  name: "runner",
  seconds: 8,
  entities: () => [
    ...range(200).map((i) => fixed(box(0.25), ICE, { x: i / 4 - 1, y: -0.125 })),
    solid("hero", box(0.5, 0.9), ICE, { y: 0.45, fixedRotation: true }),
  ],
  script: (world, tick) => world.setVelocity("hero", 6, tick % 100 === 50 ? 4 : world.body("hero").vy),
  watch: (world) => 6 - world.body("hero").vx,
  expects: ["m/s that a seam ever takes", -0.01, 0.01],
};

/** A smooth board is let go 3 m up one side of a half pipe of 64 segments. */
const halfPipe = {
  name: "half-pipe",
  seconds: 6,
  entities() {
    const pipe = range(65)
      .map((i) => polar(5, (-Math.PI * i) / 64))
      .map(([x, y]) => [x, y + 5]);
    const slope = Math.acos(0.4);
    const [x, y] = polar(4.88, slope - Math.PI / 2);
    return [
      fixed(chain(pipe), ICE),
      solid("board", segment([-0.4, 0], [0.4, 0], 0.1), ICE, { x, y: y + 5, angle: slope }),
    ];
  },
  // Each bend of 2.8 degrees is a small impact that takes about 0.1% of the energy, and it crosses over a hundred.
  expects: ["share of its energy that it keeps", 0.8, 1],
  outcome(world) {
    const { y, vx, vy } = world.body("board");
    return (y - 0.12 + (vx * vx + vy * vy) / (2 * 9.8)) / (0.6 * 4.88);
  },
};

const BALLOONS = 12;

/** A bunch of balloons on slack strings lifts a crate to the ceiling. */
const balloons = {
  name: "balloons",
  seconds: 15,
  region: { left: 0, right: 10, bottom: 0 },
  entities() {
    const bunch = range(BALLOONS).flatMap((i) => [
      dynamic(`balloon${i}`, circle(0.3), WOOD, {
        x: 3.4 + 0.65 * (i % 6),
        y: 1.2 + 0.65 * Math.floor(i / 6),
        kg: 0.05,
        gravityScale: -10,
        linearDamping: 3,
        spinDamping: 3,
      }),
      { rope: { a: `balloon${i}`, b: "crate", anchorA: [0, -0.3], anchorB: [0, 0.3], length: 2.5 } },
    ]);
    return [
      ...room(10, 10, WOOD),
      dynamic("crate", box(0.6), WOOD, { x: 5, y: 0.35, kg: 5, linearDamping: 0.5, spinDamping: 1 }),
      ...bunch,
    ];
  },
  expects: ["m/s of the fastest balloon at the end", 0, 0.02],
  outcome: (world) => Math.max(...statesOf(world, "balloon", BALLOONS).map(({ vx, vy }) => Math.hypot(vx, vy))),
};

export const action = [pinball, shootingRange, doorway, runner, halfPipe, balloons];
