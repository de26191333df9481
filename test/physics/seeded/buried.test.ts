// Bodies that are put deep into ground of many pieces.
import { describe, expect, test } from "vitest";
import { prop, ragdoll } from "../../../bench/workloads/pieces.mjs";
import { box, chain, lattice, path, polygon, range, rectangle, run, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

const REACH = 8;

function tiles({ between }) {
  const side = between(0.5, 1);
  const heights = range(Math.ceil((2 * REACH) / side)).map(() => Math.floor(between(0, 1.4)));
  const places = heights.flatMap((height, i) =>
    range(height + 8).map((j) => ({ x: (i + 0.5) * side - REACH, y: (j - 7.5) * side })),
  );
  return { places, collider: box(side), heightAt: (x) => side * heights[Math.floor((x + REACH) / side)] };
}

const GROUNDS = {
  "a concave polygon"({ between }) {
    const [height, phase] = [between(0.2, 0.6), between(0, 6)];
    const heightAt = (x) => height * Math.sin(x + phase);
    const top = range(4 * REACH + 1).map((i) => [i / 2 - REACH, heightAt(i / 2 - REACH)]);
    return { entities: [{ collider: polygon([[REACH, -5], [-REACH, -5], ...top]) }], heightAt };
  },
  tiles(roll) {
    const { places, collider, heightAt } = tiles(roll);
    return { entities: places.map((position) => ({ position, collider })), heightAt };
  },
  "the parts of a kinematic body"(roll) {
    const { places, collider, heightAt } = tiles(roll);
    const parts = places.map((place) => ({ part: { of: "ground", ...place }, collider }));
    return { entities: [{ name: "ground", position: {}, velocity: {} }, ...parts], heightAt };
  },
};

const single = (collider, position) => [{ name: "body", position, mass: {}, collider }];
const RIDERS = {
  "a prop": ({ between, whole }, position) => single(prop(whole(0, 3), between(0.08, 0.25)), position),
  "a plank": ({ between }, position) => single(box(between(0.5, 2), between(0.08, 0.2)), position),
  "a concave body": (_, position) =>
    single(polygon(path([0, 0, 0.4, 0, 0.4, 0.2, 0.2, 0.2, 0.2, 0.4, 0, 0.4])), position),
  "a ragdoll": (_, { x, y }) => ragdoll("doll", [x, y], 0),
};

describe.each(Object.entries(GROUNDS))("put into %s", (_, groundOf) => {
  test.each(Object.entries(RIDERS))("%s comes out on top, and is not launched", (_, riderOf) => {
    for (const seed of range(12)) {
      const roll = dice(seed);
      const { entities, heightAt } = groundOf(roll);
      const x = roll.between(-3, 3);
      const rider = riderOf(roll, { x, y: heightAt(x) - roll.between(0.3, 1), angle: roll.between(0, 6) });
      const names = rider.filter(({ mass }) => mass).map(({ name }) => name);
      const sim = simulate([...entities, ...rider]);
      const isUnder = (name) => sim.massOf(name).y < heightAt(sim.massOf(name).x);
      while (sim.time < 6 && names.some(isUnder)) {
        sim.step();
        expect(Math.max(...names.map((name) => sim.body(name).vy)), `seed ${seed}`).toBeLessThan(3);
      }
      expect(names.filter(isUnder), `seed ${seed}`).toEqual([]);
    }
  });
});

test("a body in a wall of tiles does not leave through the chain that closes its room", () => {
  const wall = lattice(3, 6, (i, j) => ({ position: { x: i + 0.5, y: j + 0.5 }, collider: box(1) }));
  const room = { collider: chain(rectangle(-0.01, -0.01, 8, 6.01), true) };
  const sim = run(simulate([room, ...wall, ...single(box(0.4), { x: 1, y: 1 })]), 4);
  expect(sim.body("body").x).toBeGreaterThan(3.19);
  expect(sim.body("body").y).toBeCloseTo(0.19, 2);
});

test.each(["hinge", "slider", "weld"])("a body that a %s keeps inside tiles falls asleep", (kind) => {
  for (const seed of range(10)) {
    const roll = dice(seed);
    const at = [roll.between(-1, 1), -roll.between(0.2, 0.8)];
    const [body] = single(prop(seed, 0.2), { x: at[0] + 0.1, y: at[1] });
    const tie = kind === "slider" ? { at, axis: [1, 0], lower: -0.3, upper: 0.3 } : { at };
    const damped = { ...body, mass: { linearDamping: 1, spinDamping: 1 } };
    const sim = simulate([...GROUNDS.tiles(roll).entities, damped, { [kind]: { a: "body", ...tie } }]);
    expect(run(sim, 20).asleep("body"), `seed ${seed}`).toBe(true);
  }
});
