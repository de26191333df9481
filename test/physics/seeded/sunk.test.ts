// What is put partly into the ground, with its centre of mass above it, comes out on top at a bounded speed.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { ragdoll } from "../../../bench/workloads/pieces.mjs";
import { box, chain, circle, range, segment, simulate, speedOf, TICK } from "../kit.ts";
import { dice } from "./families.mjs";
import { namesOf } from "./properties.mjs";

const flat = () => 0;
const hilly = (x) => 0.3 * Math.sin(x);
const line = (pitch, heightAt) => range(24 / pitch).map((i) => [pitch * i - 12, heightAt(pitch * i - 12)]);
const row = (height) => range(48).map((i) => ({ position: [i / 2 - 12, -height / 2], collider: box(0.5, height) }));

const GROUNDS = {
  "a hilly chain": { heightAt: hilly, ground: [{ collider: chain(line(0.3, hilly)) }] },
  "a fine chain": { heightAt: flat, ground: [{ collider: chain(line(0.1, flat)) }] },
  "thin tiles": { heightAt: flat, ground: row(0.06) },
  "a loose deck": {
    heightAt: flat,
    ground: [
      { position: [0, -1.1], collider: box(40, 1) },
      { name: "deck", position: [0, -0.3], mass: { kg: 400 } },
      ...range(20).map((i) => ({ part: { of: "deck", x: i - 9.5 }, collider: box(1, 0.6) })),
    ],
  },
};

function shape({ between, pick }) {
  const half = between(0.1, 0.5);
  return pick([circle(between(0.1, 0.3)), box(2 * half, between(0.2, 0.5)), segment([-half, 0], [half, 0], 0.15)]);
}

const loose = (roll, x, y) => ({
  name: "body",
  position: { x, y, angle: roll.between(-3, 3) },
  mass: {},
  collider: shape(roll),
});

const BODIES = {
  "a prop": (roll, x, y) => [loose(roll, x, y + roll.between(0.02, 0.2))],
  "a body of parts": (roll, x, y) => [
    loose(roll, x, y + roll.between(0.2, 0.3)),
    ...range(2).map(() => ({
      part: { of: "body", x: roll.between(-0.2, 0.2), y: roll.between(-0.2, 0.2) },
      collider: shape(roll),
    })),
  ],
  "a car": (roll, x, ground) => {
    const y = ground + roll.between(0.3, 0.7);
    const axles = [x - 0.9, x + 0.9].flatMap((at) => [
      { name: `wheel${at}`, position: [at, y - 0.4], mass: { kg: 10 }, collider: circle(0.35) },
      { wheel: { a: `wheel${at}`, b: "body", at: [at, y - 0.4], frequency: 4, lower: -0.2, upper: 0.2 } },
    ]);
    return [{ name: "body", position: [x, y], mass: { kg: 100 }, collider: box(2.4, 0.4) }, ...axles];
  },
  "a ragdoll": (roll, x, y) => ragdoll("doll", [x, y - roll.between(0, 0.5)], 1),
};

/** Runs on, and gives the furthest that the body went in one tick beyond what its speed accounts for. */
function longestJump(sim, name) {
  let longest = 0;
  for (let tick = 0; tick < 150; tick++) {
    const [from, speed] = [sim.massOf(name), speedOf(sim.body(name))];
    sim.step();
    const to = sim.massOf(name);
    const travel = TICK * Math.max(speed, speedOf(sim.body(name)));
    longest = Math.max(longest, Math.hypot(to.x - from.x, to.y - from.y) - travel);
  }
  return longest;
}

describe.each(Object.entries(GROUNDS))("on %s", (_, { heightAt, ground }) => {
  test.each(Object.entries(BODIES))("%s comes out on top with no jump", (_, build) => {
    for (const seed of range(12)) {
      const roll = dice(seed);
      const x = roll.between(-1, 1);
      const own = build(roll, x, heightAt(x));
      const [sim, names] = [simulate([...ground, ...own]), namesOf(own)];
      expect(longestJump(sim, names[0]), `seed ${seed}`).toBeLessThan(0.1);
      for (const name of names) {
        const centre = sim.massOf(name);
        expect(centre.y, `seed ${seed}`).toBeGreaterThan(heightAt(centre.x));
        expect(Math.max(...sim.contacts(name).map(({ depth }) => depth)), `seed ${seed}`).toBeLessThan(0.03);
      }
    }
  });

  test("a crate that is enlarged rises at a bounded speed", () => {
    for (const seed of range(12)) {
      const { between } = dice(seed);
      const [x, width, height] = [between(-1, 1), between(0.5, 2), between(0.5, 2)];
      const sim = simulate([
        ...ground,
        { name: "crate", position: [x, heightAt(x) + 0.3], mass: {}, collider: box(0.4) },
      ]);
      sim.step(40);
      sim.set("crate", { collider: { width, height } });
      // In sizes a second: 12 by position, and 4 by the solver.
      expect(longestJump(sim, "crate") / TICK / (Math.min(width, height) / 2), `seed ${seed}`).toBeLessThan(16.1);
    }
  });
});

test.each([30, 60, 120])("a moving car with a wheel under a chain gets it out at %d Hz", (tickRate) => {
  for (const seed of range(20)) {
    const roll = dice(seed);
    const velocity = { x: roll.between(-2, 2), y: roll.between(-8, 0) };
    const car = BODIES["a car"](roll, 0, 0).map((entity) => (entity.mass ? { ...entity, velocity } : entity));
    const sim = createSimulation({ tickRate, entities: [...GROUNDS["a hilly chain"].ground, ...car] });
    sim.step(2 * tickRate);
    const sunk = namesOf(car).filter((name) => sim.body(name).y < hilly(sim.body(name).x));
    expect(sunk, `seed ${seed}`).toEqual([]);
  }
});

test("a fast car with a wheel under a row of separate segments gets it out", () => {
  const ground = range(120).map((i) => ({ collider: segment([i / 2 - 30, 0], [i / 2 - 29.5, 0]) }));
  for (const seed of range(60)) {
    const roll = dice(seed);
    const velocity = { x: roll.between(-12, 12), y: roll.between(-8, 0) };
    const car = BODIES["a car"](roll, 0, 0).map((entity) => (entity.mass ? { ...entity, velocity } : entity));
    const sim = simulate([...ground, ...car]);
    sim.step(90);
    expect(Math.min(...namesOf(car).map((name) => sim.body(name).y)), `seed ${seed}`).toBeGreaterThan(0);
  }
});
