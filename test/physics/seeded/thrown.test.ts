// Mechanisms that are thrown at walls, or hit, as fast as an explosion would throw them.
import { Hinge, Rod } from "carom";
import { expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { polar, rectangle } from "../../../bench/scene.mjs";
import { prop, ragdoll } from "../../../bench/workloads/pieces.mjs";
import { box, chain, circle, dynamic, fixed, largest, material, range, run, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

const wood = material({ e: 0.1, mu: 0.6 });
const room = [fixed(chain(rectangle(0, 0, 12, 6), true), wood), fixed(box(1), wood, { x: 3, y: 0.5 })];

function widestHinge(entities, seconds) {
  const sim = simulate(entities);
  const hinges = entities.flatMap(({ hinge }) => hinge ?? []);
  let widest = 0;
  run(sim, seconds, () => {
    widest = largest([widest, ...hinges.map((hinge) => span(sim, hinge))]);
  });
  return widest;
}

test.each([20, 40, 80])("a ragdoll that hits a wall at %d m/s stays shut in every tick", (speed) => {
  const gaps = range(100).map((seed) => {
    const { between } = dice(seed);
    const [[vx, vy], spin] = [polar(speed, between(0, 2 * Math.PI)), between(-15, 15)];
    const thrown = (part) =>
      part.mass ? { ...part, velocity: { x: vx - spin * (part.position.y - 3), y: vy, spin } } : part;
    return widestHinge([...room, ...ragdoll("doll", [6, 2], 1).map(thrown)], 1);
  });
  expect(largest(gaps)).toBeLessThan(0.012);
});

test("a ragdoll keeps its limbs in a hail of props", () => {
  const gaps = range(40).map((seed) => {
    const { between, magnitude } = dice(seed);
    const vx = between(30, 60);
    const hail = range(60).map((i) => {
      const state = { x: 4 + 0.4 * (i % 10), y: 0.3 + 0.4 * Math.floor(i / 10), vx, vy: between(-3, 3) };
      return dynamic(`prop${i}`, prop(i + seed, 0.12), wood, { ...state, kg: magnitude(0.05, 5) });
    });
    return widestHinge([...room, ...ragdoll("doll", [between(10, 11.7), 0], 1), ...hail], 0.4);
  });
  expect(largest(gaps)).toBeLessThan(0.03);
});

/** A tree of bodies of any shape and mass around (6, 3), which pass through each other. */
function creature({ between, whole, pick, magnitude }, kind: string) {
  const bodies = [];
  const joints = [];
  for (const i of range(whole(2, 12))) {
    const parent = bodies[whole(Math.max(0, i - 3), i - 1)];
    const [length, angle] = [between(0.2, 0.6), between(0, 2 * Math.PI)];
    const [dx, dy] = polar(length, angle);
    const from = parent?.position ?? { x: 6, y: 3 };
    const [x, y] = [from.x + dx, Math.min(Math.max(from.y + dy, 1), 5)];
    const shape = pick([box(length, between(0.06, 0.25)), circle(between(0.06, 0.25))]);
    bodies.push(dynamic(`body${i}`, { ...shape, group: "creature" }, wood, { x, y, angle, kg: magnitude(1, 30) }));
    if (!parent) continue;
    const place = kind === "hinge" ? { at: [(x + from.x) / 2, (y + from.y) / 2] } : {};
    joints.push({ name: `joint${i}`, [kind]: { a: `body${i}`, b: parent.name, ...place } });
  }
  return [...bodies, ...joints];
}

test.each([
  ["hinge", Hinge, 0.015],
  ["rod", Rod, 0.06],
])("a tree of %ss holds when a kinematic bat hits it", (kind, component, allowed) => {
  const gaps = range(250).map((seed) => {
    const roll = dice(seed);
    const entities = creature(roll, kind);
    const bat = {
      name: "bat",
      position: { x: 2, y: 3 },
      collider: box(0.2, 1.5),
      velocity: { x: roll.between(15, 40) },
    };
    const sim = simulate([...entities, bat]);
    const joints = entities.filter((entity) => entity[kind]).map(({ name }) => sim.get(name, component));
    let widest = 0;
    run(sim, 0.4, () => {
      widest = largest([widest, ...joints.map((joint) => Math.abs(span(sim, joint) - (joint.length ?? 0)))]);
    });
    return widest;
  });
  expect(largest(gaps)).toBeLessThan(allowed);
});
