// Nothing passes through a body that can move, or is pressed through a thin wall.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { toLocal } from "../../../bench/geometry.mjs";
import { chain, fixed, path } from "../../../bench/scene.mjs";
import { hingesAlong, prop } from "../../../bench/workloads/pieces.mjs";
import {
  box,
  circle,
  dynamic,
  floor,
  lattice,
  material,
  plane,
  polar,
  range,
  run,
  SLEEPLESS,
  segment,
  simulate,
  speedOf,
  TICK,
  weightless,
} from "../kit.ts";
import { dice } from "./families.mjs";

const isBehindDoor = (sim, name) => sim.body(name).x > sim.body("door").x;

test.each(range(12))("a door stops every pellet of a shot (seed %d)", (seed) => {
  const { between, magnitude, pick } = dice(seed);
  const [count, speed, surface] = [pick([20, 60]), magnitude(30, 300), material({ e: between(0, 0.6) })];
  const pellets = range(count).map((i) => {
    const state = { x: -between(1, 1 + speed / 100), y: (2.4 * i) / count - 1.2, vx: speed, kg: 0.01 };
    return dynamic(`pellet${i}`, prop(i + seed, 0.015), surface, state);
  });
  const door = dynamic("door", box(magnitude(0.04, 0.4), 4), undefined, { kg: magnitude(2, 50), fixedRotation: true });
  const sim = run(weightless([door, ...pellets]), 0.1);
  expect(pellets.map(({ name }) => name).filter((name) => isBehindDoor(sim, name))).toEqual([]);
});

test.each(range(20))("a light door at the end of its travel stops what was pushing it (seed %d)", (seed) => {
  const { between, magnitude } = dice(seed);
  const state = { x: -0.5, vx: magnitude(8, 60), kg: magnitude(3, 30) };
  const sim = weightless([
    dynamic("door", box(between(0.02, 0.05), 2), material(), { kg: 0.1 }),
    { slider: { a: "door", axis: [1, 0], lower: 0, upper: between(1, 3) } },
    dynamic("pusher", prop(seed, between(0.05, 0.1)), material(), state),
  ]);
  run(sim, 1, () => expect(isBehindDoor(sim, "pusher")).toBe(false));
});

/** A tonne on top makes the stack take many substeps, in which a normal can follow a corner half way round. */
const STACKS = [1, 1000].flatMap((kg) => range(15).map((seed) => [kg, seed]));

test.each(STACKS)("a bullet that is aimed past a corner of %d kg on a stack hits it (seed %d)", (kg, seed) => {
  const { between, magnitude } = dice(seed);
  const crates = range(12).map((i) =>
    dynamic(`crate${i}`, box(0.4), material({ mu: 0.6 }), { y: 0.2 + 0.4 * i, kg: i === 11 ? kg : 1 }),
  );
  const sim = simulate([floor({ mu: 0.6 }), ...crates], SLEEPLESS);
  const settled = run(sim, 1).snapshot();
  for (const _ of range(40)) {
    sim.restore(settled);
    const [angle, speed, top] = [between(0.3, 1.2), magnitude(20, 100), sim.body("crate11")];
    const [dx, dy] = polar(between(0.6, 0.9) * speed * TICK, angle);
    const [x, y] = [top.x + between(0, 0.15) + dx, top.y + between(0, 0.15) + dy];
    const [vx, vy] = polar(-speed, angle);
    sim.spawn(dynamic("bullet", circle(0.02), material(), { x, y, vx, vy, kg: 0.01 }));
    sim.step(2);
    expect(speedOf(sim.body("bullet"))).toBeLessThan(0.99 * speed);
    sim.remove("bullet");
  }
});

test.each(range(6))("a case that is dropped keeps its grain (seed %d)", (seed) => {
  const { between } = dice(seed);
  const [vy, wall, surface] = [-between(12, 20), between(0.04, 0.06), material({ e: 0.6, mu: 0.5 })];
  const walls = range(4).map((i) => {
    const [x, y] = polar(1 + wall / 2, (i * Math.PI) / 2);
    return { part: { of: "case", x, y, angle: (i * Math.PI) / 2 }, collider: box(wall, 2 + 2 * wall) };
  });
  const grains = lattice(12, 12, (i, j) =>
    dynamic(`grain${i}.${j}`, prop(i + j, 0.03), surface, { x: (i - 5.5) / 6, y: 3 + (j - 5.5) / 6, vy, kg: 0.007 }),
  );
  const frame = dynamic("case", undefined, undefined, { y: 3, vy, kg: between(0.5, 3) });
  const sim = run(simulate([plane(surface, { angle: between(0.05, 0.2) }), frame, ...walls, ...grains]), 1);
  const isOut = ({ x, y }) => toLocal(sim.body("case"), [x, y]).some((value) => Math.abs(value) > 1 + wall);
  expect(grains.map(({ name }) => name).filter((name) => isOut(sim.body(name)))).toEqual([]);
});

test("a slack rope catches a heavy body that is thrown into it", () => {
  const passed = range(120).filter((seed) => {
    const { between, magnitude, whole } = dice(seed);
    const names = range(whole(8, 24)).map((i) => `link${i}`);
    const pitch = 4 / names.length;
    const link = segment([-pitch / 2, 0], [pitch / 2, 0], magnitude(0.02, 0.07));
    const state = { x: between(-0.5, 0.5), y: 2, vy: -between(20, 40), kg: magnitude(50, 1000) };
    const sim = simulate([
      ...names.map((name, i) => dynamic(name, link, material({ mu: 0.4 }), { x: (i + 0.5) * pitch - 2 })),
      ...hingesAlong(names, pitch, [-2, 0]),
      { hinge: { a: names.at(-1), anchorA: [pitch / 2, 0], anchorB: [between(1.5, 2), 0] } },
      dynamic("load", prop(seed, between(0.12, 0.4)), undefined, state),
    ]);
    return run(sim, 0.3).body("load").y < -2;
  });
  expect(passed).toEqual([]);
});

test.each([37, 231, 473, 1072, 1537])(
  "props that a heavy shot squirts from a thin funnel stay in it (seed %d)",
  (seed) => {
    const { between, magnitude, pick, whole } = dice(seed);
    const surface = material({ mu: pick([0, 0.5]), e: pick([0, 0.2, 0.6]) });
    const foot = pick([0.05, 0.3, 1.5]);
    const props = range(whole(1, 7)).map((i) => {
      const shape = prop(seed + i, between(0.05, 0.14));
      return dynamic(`prop${i}`, shape, surface, { x: between(-0.04, 0.04), y: 1.2 + 0.32 * i, kg: magnitude(0.1, 3) });
    });
    const shape = prop(whole(0, 3), 0.3);
    const shot = dynamic("shot", shape, surface, {
      x: between(-0.1, 0.1),
      y: 5,
      vy: -magnitude(10, 300),
      kg: magnitude(10, 3000),
    });
    const funnel = fixed(chain(path([-2, 8, -1.6, 3, -foot, 0, foot, 0, 1.6, 3, 2, 8]), true), surface);
    const sim = createSimulation({ entities: [funnel, ...props, shot] });
    sim.step(60);
    const isOutside = ({ x, y }) =>
      y < 0 || y > 8 || Math.abs(x) > Math.min(2, foot + ((1.6 - foot) * y) / 3 + Math.max(0, y - 3));
    expect(props.filter(({ name }) => isOutside(sim.body(name)))).toEqual([]);
  },
);
