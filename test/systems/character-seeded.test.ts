// Random input on random ground: slopes of every steepness, steps, walls and notches. CAROM_SEEDS asks for more runs.
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Character } from "../../src/extras.ts";
import { createSimulation } from "../../src/index.ts";

const FEET = [
  { shape: "box", width: 0.5, height: 0.6 },
  { shape: "segment", from: [0, -0.1], to: [0, 0.1], radius: 0.2 },
  { radius: 0.3 },
];
const MAX_SPEED = 6;
/** A foot that glances off a corner turns some speed into height, but never more than there is. */
const MAX_RISE = (6 * 6 + MAX_SPEED * MAX_SPEED) / (2 * 9.8);

test.each(Array.from({ length: Number(process.env.CAROM_SEEDS ?? 12) }, (_, seed) => seed))("seed %i", (seed) => {
  const sim = createSimulation({ seed });
  const { random } = inspect(sim).world;
  const points = [
    [-12, 30],
    [-12, 0],
    [1, 0],
  ];
  while (points.length < 24) {
    const [x, y] = points.at(-1);
    const isStep = random() < 0.3 && points.at(-2)[0] < x;
    points.push(isStep ? [x, y + random() - 0.5] : [x + 0.3 + random(), y + 2 * (random() - 0.5)]);
  }
  const [end] = points.at(-1);
  points.push([end + 0.1, 30]);
  const solid = [...points, [end + 5, 30], [end + 5, -30], [-15, -30], [-15, 30]];
  sim.spawn({ name: "ground", collider: seed % 2 ? { shape: "chain", points } : { shape: "polygon", points: solid } });
  sim.spawn({ name: "hero", position: [0, 0.3], mass: { kg: 70 }, collider: FEET[seed % 3], character: {} });

  let foothold = 0.3;
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 20 === 0)
      sim.set("hero", { character: { moveX: MAX_SPEED * (1.5 * random() - 0.5), jump: random() < 0.3 } });
    sim.step();
    const { x, y, angle } = sim.body("hero");
    if (sim.get("hero", Character).grounded) foothold = y;
    const at = `at tick ${tick}, ${x}, ${y}`;
    expect(angle, at).toBe(0);
    expect(sim.queryShape({ radius: 0.19 }, [x, y]), at).toEqual(["hero"]);
    expect(y - foothold, at).toBeLessThan(MAX_RISE);
  }

  // Wherever that has left it, it comes to stand still.
  sim.set("hero", { character: { moveX: 0, jump: false } });
  sim.step(300);
  const { x, y } = sim.body("hero");
  sim.step(60);
  expect(sim.get("hero", Character).grounded, `at ${x}, ${y}`).toBe(true);
  expect(sim.body("hero")).toMatchObject({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
});

test.each([0.5, 2, 5])("a board of %f kg that shoots out from under it does not carry it off", (kg) => {
  const sim = createSimulation({
    entities: [
      { material: { friction: 0 }, collider: { shape: "plane" } },
      { name: "board", position: [0, 0.05], mass: { kg }, collider: { shape: "box", width: 4, height: 0.1 } },
      { name: "hero", position: [0, 0.4], mass: { kg: 70 }, collider: FEET[0], character: {} },
    ],
  });
  sim.step(30);
  sim.set("board", { velocity: { x: 15 } });
  sim.step(8);
  // Eight ticks of friction at 1 g, and of the board's share of their mass.
  expect(sim.body("hero").vx).toBeGreaterThan(1);
  expect(sim.body("hero").vx).toBeLessThan(8 * (9.8 / 60 + (15 * kg) / (70 + kg)));
});
