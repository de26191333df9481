// A winch or a motor whose load is blocked stalls, and the load stays calm.
import { Rope } from "carom";
import { expect, test } from "vitest";
import { largest } from "../../../bench/numbers.mjs";
import { box, circle, dynamic, fixed, material, plane, range, simulate, speedOf, weightless } from "../kit.ts";
import { dice } from "./families.mjs";

const surfaceOf = ({ pick }) => material({ mu: pick([0, 0.6]), e: pick([0, 0.5]) });
const loadOf = ({ pick, magnitude }, surface, place) =>
  dynamic("load", pick([box(0.4), circle(0.2)]), surface, { ...place, kg: magnitude(0.3, 100) });

/** Winds in the rope named "winch", and runs on for a second. Returns the load's top speed. */
function windIn(sim, metres: number, speed: number) {
  sim.step();
  const start = sim.get("winch", Rope).length;
  let fastest = 0;
  for (const tick of range(Math.ceil((60 * metres) / speed) + 60)) {
    const wound = ((tick + 1) * speed) / 60;
    if (wound <= metres) sim.set("winch", { rope: { length: start - wound } });
    sim.step();
    fastest = Math.max(fastest, speedOf(sim.body("load")));
  }
  return fastest;
}

test.each(range(12))("a winch that drags its load into a wall stalls, and lets go again (seed %d)", (seed) => {
  const roll = dice(seed);
  const surface = surfaceOf(roll);
  const walls = [plane(surface, {}), fixed(box(1, 6), surface, { x: 1.5 })];
  const winch = { name: "winch", rope: { a: "load", anchorB: [3, 0.2] } };
  const sim = simulate([...walls, loadOf(roll, surface, { x: 0.7, y: 0.2 }), winch]);
  expect(windIn(sim, 0.5, 0.6)).toBeLessThan(1);
  expect(sim.body("load").x).toBeCloseTo(0.8, 2);
  expect(sim.joint("winch").force / (9.81 * sim.massOf("load").kg)).toBeCloseTo(200, 0);
  sim.set("winch", { rope: { length: 3 } });
  sim.step(30);
  expect(sim.joint("winch").force).toBe(0);
});

test.each(range(12))("so does one that hoists a tethered load (seed %d)", (seed) => {
  const roll = dice(seed);
  const winch = { name: "winch", rope: { a: "load", anchorB: [roll.between(-0.2, 0.2), 3] } };
  const tether = { rope: { a: "load", anchorB: [0, -1], length: 1.5 } };
  const sim = simulate([loadOf(roll, material(), {}), winch, tether]);
  expect(windIn(sim, 1, roll.between(0.3, 2))).toBeLessThan(10);
});

test.each([
  { spring: { a: "load", anchorB: [-1, 0], stiffness: 2e4, length: 1 } },
  { slider: { a: "load", axis: [1, 0], frequency: 50, dampingRatio: 1, lower: -1, upper: 1 } },
])("a winch draws a spring of thousands of times its load's weight: %o", (spring) => {
  const winch = { name: "winch", rope: { a: "load", anchorB: [3, 0] } };
  const sim = weightless([dynamic("load", circle(0.05), material(), { kg: 0.2 }), winch, spring]);
  windIn(sim, 0.5, 0.5);
  expect(sim.body("load").x).toBeCloseTo(0.5, 2);
});

test("a rod that is far too short for a wall sends what is caught between them nowhere far", () => {
  const heights = range(100).map((seed) => {
    const roll = dice(seed);
    const surface = surfaceOf(roll);
    const caught = dynamic("caught", box(0.2, 0.4), surface, { x: 0.89, y: 0.2, kg: roll.magnitude(0.3, 100) });
    const rod = { a: "load", anchorB: [3, 0.2], length: roll.between(1.2, 2.2) };
    const walls = [plane(surface, {}), fixed(box(1, 6), surface, { x: 1.5 })];
    const sim = simulate([...walls, loadOf(roll, surface, { x: 0.58, y: 0.2 }), caught, { rod }]);
    sim.step(4);
    return sim.body("caught").y;
  });
  expect(largest(heights)).toBeLessThan(10);
});

test.each(range(16))(
  "a bouncy door or ram comes to rest on the frame that its motor drives it into (seed %d)",
  (seed) => {
    const { between, magnitude } = dice(seed);
    const [surface, kg, motorSpeed] = [material({ mu: 0.5, e: between(0.3, 0.7) }), magnitude(1, 50), between(0.5, 5)];
    const strength = kg * magnitude(50, 1000);
    const motor =
      seed % 2
        ? { slider: { a: "door", at: [0.5, 0], axis: [1, 0], motorSpeed, maxForce: strength } }
        : { hinge: { a: "door", at: [0.5, 0.5], motorSpeed, maxTorque: strength / 3 } };
    const door = dynamic("door", box(0.1, 1), surface, { x: 0.5, kg });
    const sim = weightless([fixed(box(1, 6), surface, { x: 1.5 }), door, motor]);
    sim.step(200);
    for (const _ of range(10)) {
      sim.step();
      expect(speedOf(sim.body("door"))).toBeLessThan(0.01);
    }
  },
);

test.each(["rope", "rod"])("a kinematic trolley that draws a load into a wall by a %s does not fire it off", (kind) => {
  const speeds = range(20).map((seed) => {
    const roll = dice(seed);
    const [surface, speed] = [surfaceOf(roll), roll.between(0.3, 3)];
    const walls = [plane(surface, {}), fixed(box(1, 6), surface, { x: 1.5 })];
    const trolley = { name: "trolley", position: { x: 3, y: 0.2 }, velocity: { x: speed } };
    const load = loadOf(roll, surface, { x: 0.6, y: 0.2 });
    const sim = simulate([...walls, load, trolley, { [kind]: { a: "load", b: "trolley" } }]);
    const fastest = range(Math.ceil(40 / speed)).map(() => {
      sim.step();
      return speedOf(sim.body("load"));
    });
    expect(sim.body("load").x, `seed ${seed}`).toBeLessThan(0.85);
    return largest(fastest) / speed;
  });
  expect(largest(speeds)).toBeLessThan(2);
});
