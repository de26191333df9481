// A body that slides or flies past something loses only the speed that it should.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import {
  box,
  boxRows,
  circle,
  dynamic,
  fixed,
  material,
  plane,
  pyramidRows,
  range,
  segment,
} from "../../../bench/scene.mjs";
import { dice } from "./families.mjs";
import { energyMeter } from "./properties.mjs";

const smooth = material();
const wood = material({ mu: 0.5, e: 0.1 });

test.each(range(40))(
  "a smooth body runs up a ramp that starts below the floor, and does not stumble (seed %d)",
  (seed) => {
    const { between, magnitude, pick } = dice(seed);
    const [angle, vx, size, sunk] = [magnitude(0.01, 0.1), between(2, 15), between(0.15, 0.4), between(0.01, 0.6)];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const ramp = pick([
      fixed(box(30, 1), smooth, { x: 3 + (15 - sunk) * cos + sin / 2, y: (15 - sunk) * sin - cos / 2, angle }),
      fixed(segment([3 - sunk, (-sunk * sin) / cos], [30, (27 * sin) / cos]), smooth),
    ]);
    const floor = pick([plane(smooth), fixed(box(60, 1), smooth, { y: -0.5 })]);
    const sim = createSimulation({
      entities: [floor, ramp, dynamic("sled", box(2 * size, size), smooth, { y: size / 2, vx })],
    });
    const energy = energyMeter(sim, ["sled"]);
    const start = energy();
    sim.step(Math.ceil((60 * 4.5) / vx));
    // The bend itself takes the part of the speed that points into the ramp.
    expect(energy() / start).toBeGreaterThan(1 - 2 * angle * angle - 0.02);
  },
);

test.each(range(30))("a fast ball that only just clears a heap flies on (seed %d)", (seed) => {
  const { between } = dice(seed);
  const entities = [plane(wood), ...boxRows(pyramidRows(6), 0.5, wood)];
  const sim = createSimulation({ entities, settings: { rest: { sleep: false } } });
  const [radius, vx] = [between(0.1, 0.3), between(20, 100)];
  sim.step(30);
  sim.spawn(
    dynamic("ball", circle(radius), wood, {
      x: -between(2, 4),
      y: 3 + radius * between(1.1, 1.6),
      vx,
      gravityScale: 0,
    }),
  );
  sim.step(20);
  expect(sim.body("ball").vx).toBe(vx);
});

test("a box that an impulse sets sliding is braked by kinetic friction from its first tick", () => {
  const grippy = material({ mu: 0.2, muStatic: 0.9 });
  const sim = createSimulation({ entities: [plane(grippy), dynamic("box", box(1, 0.2), grippy, { y: 0.1 })] });
  sim.step(20);
  sim.applyImpulse("box", [2, 0]);
  sim.step();
  expect(sim.body("box").vx).toBeCloseTo(2 - (0.2 * 9.8) / 60, 2);
});

test.each(["is fixed", "is loose", "comes the other way"])(
  "a body with no restitution is untouched by a block that it clears, and which %s",
  (kind) => {
    for (const seed of range(100)) {
      const { between, magnitude, pick } = dice(seed);
      const [half, vx] = [between(0.3, 1), between(2, 14)];
      const shape = pick([box(4 * half, 2 * half), circle(half), segment([-half, 0], [half, 0], half)]);
      const place = { x: between(5, 6), y: -half * (1 + magnitude(0.002, 0.3)) - 1 };
      const block =
        kind === "is fixed"
          ? fixed(box(4, 2), smooth, place)
          : dynamic("block", box(4, 2), smooth, { ...place, vx: kind === "is loose" ? 0 : -vx });
      const entities = [block, dynamic("body", shape, smooth, { vx })];
      const sim = createSimulation({ entities, settings: { gravity: { y: 0 } } });
      sim.step(180);
      expect(sim.body("body"), `seed ${seed}`).toMatchObject({ vx, vy: 0, spin: 0 });
    }
  },
);

test("a long train clears a corner as a lone body does", () => {
  for (const seed of range(50)) {
    const { between } = dice(seed);
    const vx = between(2, 14);
    const cars = range(12).map((i) => dynamic(`car${i}`, box(1), smooth, { x: -1.2 * i, vx }));
    const couplings = range(11).map((i) => ({ rod: { a: `car${i}`, b: `car${i + 1}` } }));
    const block = fixed(box(4, 2), smooth, { x: between(4, 5), y: -1.5 - between(0.015, 0.1) });
    const sim = createSimulation({ entities: [block, ...cars, ...couplings], settings: { gravity: { y: 0 } } });
    sim.step(120);
    expect(sim.body("car0").vx, `seed ${seed}`).toBeCloseTo(vx, 9);
  }
});

test("a ball with no restitution that clips a corner keeps just its speed along the tangent", () => {
  for (const seed of range(50)) {
    const { between } = dice(seed);
    const [vx, sine] = [between(2, 12), between(0.3, 0.95)];
    const entities = [
      fixed(box(2), smooth, { x: between(2, 3), y: -1 }),
      dynamic("ball", circle(0.5), smooth, { y: 0.5 * sine, vx }),
    ];
    const sim = createSimulation({ entities, settings: { gravity: { y: 0 } } });
    sim.step(90);
    const after = sim.body("ball");
    expect(Math.hypot(after.vx, after.vy) / vx, `seed ${seed}`).toBeCloseTo(sine, 2);
  }
});
