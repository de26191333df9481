// Nothing catches on faces that are flush but for rounding, or for the give of their contacts.
import { describe, expect, test } from "vitest";
import { path, polygon } from "../../../bench/scene.mjs";
import {
  box,
  circle,
  dynamic,
  expectWithin,
  fixed,
  floor,
  kinematic,
  material,
  range,
  segment,
  simulate,
} from "../kit.ts";
import { dice } from "./families.mjs";

const rough = material({ mu: 1 });
const upright = (entity) => ({ ...entity, mass: { ...entity.mass, fixedRotation: true } });

/** Each is the piece of a floor with its top at `width`. */
const PIECES = {
  "loose crates": ({ between }, i, width) =>
    dynamic(`crate${i}`, box(width), rough, { x: i * width, y: width / 2, kg: between(15, 40) }),
  "tiles that are up to 2 mm out": ({ between }, i, width) =>
    fixed(box(width), rough, { x: i * width, y: width / 2 + between(-0.002, 0) }),
  "lifts that stopped up to 2 mm short": ({ between }, i, width) =>
    kinematic(`lift${i}`, box(width), rough, { x: i * width, y: width / 2 + between(-0.002, 0) }),
};

describe.each(Object.entries(PIECES))("on %s", (_, piece) => {
  test.each([true, false])("a smooth box keeps its speed (fixed rotation: %s)", (isUpright) => {
    for (const seed of range(10)) {
      const roll = dice(seed);
      const [width, speed] = [roll.between(0.6, 1.5), roll.magnitude(1, 10)];
      const rider = dynamic("rider", box(0.8, 0.6), material(), { x: width, y: width + 0.3, kg: roll.between(1, 40) });
      const pieces = range(25).map((i) => piece(roll, i, width));
      const sim = simulate([floor({ mu: 1 }), ...pieces, isUpright ? upright(rider) : rider]);
      sim.step(30);
      sim.set("rider", { velocity: { x: speed } });
      sim.step(Math.round((60 * 8) / speed));
      expectWithin(sim.body("rider").vx / speed, 1, 0.02);
    }
  });
});

const planks = range(40).map((i) => dynamic(`plank${i}`, box(0.5, 0.12), rough, { x: 0.25 + i / 2, y: -0.06, kg: 10 }));
const CROSSINGS = {
  "a bridge": [
    ...planks,
    ...range(41).map((i) => ({
      hinge: { a: `plank${Math.min(i, 39)}`, ...(i % 40 && { b: `plank${i - 1}` }), at: [i / 2, -0.06] },
    })),
  ],
  "a row of crates": [
    fixed(box(20, 1), rough, { x: 10, y: -1 }),
    ...range(40).map((i) => dynamic(`crate${i}`, box(0.5), rough, { x: 0.25 + i / 2, y: -0.25, kg: 10 })),
  ],
};

test.each(Object.entries(CROSSINGS))("a wheel rolls over %s, and is not kicked up at the seams", (_, crossing) => {
  for (const seed of range(8)) {
    const { between } = dice(seed);
    const [vx, radius, kg] = [between(3, 15), between(0.25, 0.5), between(5, 25)];
    const wheel = dynamic("wheel", circle(radius), rough, { x: -2, y: radius, vx, spin: -vx / radius, kg });
    const sim = simulate([...[-10, 30].map((x) => fixed(box(20, 1), rough, { x, y: -0.5 })), ...crossing, wheel]);
    while (sim.body("wheel").x < 19 && sim.time < 10) {
      const before = sim.body("wheel").vy;
      sim.step();
      expect(sim.body("wheel").vy - before, `seed ${seed}`).toBeLessThan(0.1 * vx);
    }
    expect(sim.body("wheel").vx, `seed ${seed}`).toBeGreaterThan(0.85 * vx);
  }
});

const PLAYERS = {
  sharp: box(0.6, 1),
  chamfered: polygon(path([-0.25, -0.5, 0.25, -0.5, 0.3, -0.45, 0.3, 0.5, -0.3, 0.5, -0.3, -0.45])),
};

describe.each(Object.entries(CROSSINGS))("over %s", (_, crossing) => {
  test.each(Object.entries(PLAYERS))("a %s player runs without snagging", (_, shape) => {
    for (const seed of range(10)) {
      const { between, magnitude } = dice(seed);
      const player = upright(
        dynamic("player", shape, material(), { x: between(-2, -1), y: 0.5, kg: magnitude(5, 70) }),
      );
      const sim = simulate([...[-10, 30].map((x) => fixed(box(20, 1), rough, { x, y: -0.5 })), ...crossing, player]);
      sim.step(200);
      for (const speed = between(2, 8); sim.body("player").x < 18; ) {
        sim.set("player", { velocity: { x: speed } });
        sim.step();
        expect(sim.body("player").vx / speed, `seed ${seed}`).toBeGreaterThan(0.7);
      }
    }
  });
});

test("a crate drops to the bottom of a shaft of just its width", () => {
  for (const seed of range(10)) {
    const { between } = dice(seed);
    const width = between(0.3, 2);
    const walls = range(12).map((i) => fixed(box(width), rough, { x: i % 2 ? width : -width, y: (i >> 1) * width }));
    const sim = simulate([floor(), ...walls, dynamic("crate", box(width), rough, { y: between(7, 9) * width })]);
    sim.step(240);
    expectWithin(sim.body("crate").y / width, 0.5, 0.01);
  }
});

test("a crate that is up to 2% wider than a shaft stays on top", () => {
  for (const seed of range(10)) {
    const { between } = dice(seed);
    const walls = [-1, 1].map((x) => fixed(box(1, 8), material(), { x, y: -4 }));
    const sim = simulate([
      ...walls,
      dynamic("crate", box(between(1.002, 1.02), 1), material(), { y: between(0.5, 3) }),
    ]);
    sim.step(120);
    expectWithin(sim.body("crate").y, 0.5, 0.01);
  }
});

test("a column of a packed grid of blocks falls into a gap", () => {
  for (const seed of range(8)) {
    const { between, whole } = dice(seed);
    const [width, column] = [between(0.3, 1), whole(1, 4)];
    const blocks = range(48).map((n) =>
      upright(
        dynamic(`block${n}`, box(width), material(), { x: (n % 6) * width, y: (0.5 + Math.floor(n / 6)) * width }),
      ),
    );
    const walls = [-1, 6].map((i) => fixed(box(width, 20 * width), material(), { x: i * width }));
    const sim = simulate([floor(), ...walls, ...blocks]);
    sim.step(whole(5, 120));
    for (const row of [1, 2, 3]) sim.remove(`block${6 * row + column}`);
    sim.step(200);
    expectWithin(sim.body(`block${42 + column}`).y / width, 4.5, 0.05);
  }
});

test.each([0.5, 5, 50])("a step of a twentieth of its size still stops a box at %d m/s", (vx) => {
  const step = fixed(box(4, 0.04), material(), { x: 3 });
  const sim = simulate([floor(), step, upright(dynamic("box", box(0.8), material(), { y: 0.4, vx }))]);
  sim.step(120);
  expectWithin(sim.body("box").x, 0.6, 0.01);
});

test("the tip of a segment, and a ledge under a twentieth of its size, still bear a box", () => {
  for (const collider of [segment([0.2, -1], [0.2, 0]), segment([0.38, 0], [2, 0])]) {
    const sim = simulate([fixed(collider, rough), upright(dynamic("box", box(0.8), rough, { y: 0.6 }))]);
    sim.step(120);
    expectWithin(sim.body("box").y, 0.4, 0.01);
  }
});
