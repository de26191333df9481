// A body of several colliders moves as one, and each collider keeps its own material, filter and sensor flag.
import { defineComponent, definePlugin, Position } from "carom";
import { describe, expect, test } from "vitest";
import { toWorld } from "../../../bench/geometry.mjs";
import {
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  fixed,
  floor,
  G,
  material,
  record,
} from "../kit.ts";
import { advance, atEveryRate, NO_GRAVITY } from "./tools.ts";

const part = (name, place, collider, surface = {}) => ({
  name,
  part: { of: "body", ...place },
  collider,
  material: material(surface),
});
/** It has no collider of its own. */
const frame = (position, velocity = {}, mass = { kg: 2 }) => ({ name: "body", position, velocity, mass });

const [ARM, RADIUS] = [0.5, 0.1];
const dumbbell = (surface) => [
  part("left", { x: -ARM }, circle(RADIUS), surface),
  part("right", { x: ARM }, circle(RADIUS), surface),
];
const DUMBBELL_INERTIA = 2 * (ARM ** 2 + RADIUS ** 2 / 2);
/** Two feet, with their soles 0.1 below the origin. */
const sledge = (left, right) => [
  part("left", { x: -1 }, box(0.4, 0.2), left),
  part("right", { x: 1 }, box(0.4, 0.2), right),
];

atEveryRate((world) => {
  describe("a body of parts", () => {
    test("turns under a torque by the inertia of the parallel axis theorem", () => {
      const sim = world([frame({}), ...dumbbell()], NO_GRAVITY);
      const twist = () => sim.set("body", { force: { torque: 3 } });
      twist();
      expectNear(advance(sim, 1, twist).body("body").spin, 3 / DUMBBELL_INERTIA, 1e-9);
    });

    test("spins about its centre of mass, which flies on a parabola, and its parts follow", () => {
      const parts = [
        part("light", { x: 1, density: 1 }, box(0.2)),
        part("heavy", { x: 2, y: 1, angle: 0.4, density: 3 }, box(0.2)),
      ];
      const sim = advance(world([frame({}, { x: 2, spin: 5 }, { density: 1 }), ...parts]), 1);
      const body = sim.body("body");
      const [centreX, centreY] = toWorld(body, [1.75, 0.75]);
      expectFields({ centreX, centreY }, { centreX: 3.75, centreY: 0.75 - G / 2 }, 1e-9);
      const [x, y] = toWorld(body, [2, 1]);
      expectFields(sim.get("heavy", Position), { x, y, angle: body.angle + 0.4 }, 1e-9);
    });

    test("takes a blow on one end as J = (1 + e) v / (1/m + 1/M + d²/I), and the event names body and part", () => {
      const sim = world(
        [frame({}), ...dumbbell({ e: 0.6 }), ball({ x: ARM, y: -1.03, vy: 3 }, { e: 0.6 })],
        NO_GRAVITY,
      );
      const impacts = record(sim, "impact");
      const impulse = (1.6 * 3) / (1 + 1 / 2 + ARM ** 2 / DUMBBELL_INERTIA);
      expectFields(advance(sim, 0.4).body("body"), {
        vx: 0,
        vy: impulse / 2,
        spin: (impulse * ARM) / DUMBBELL_INERTIA,
      });
      expect(impacts.map(({ a, b, colliderA, colliderB }) => ({ [a]: colliderA, [b]: colliderB }))).toEqual([
        { body: "right", ball: "ball" },
      ]);
    });

    test("that lands level on both ends rebounds at e v, without spin", () => {
      const sim = world([floor({ e: 0.7 }), frame({ y: 1.03 }, { y: -4 }), ...dumbbell({ e: 0.7 })], NO_GRAVITY);
      expectFields(advance(sim, 0.5).body("body"), { vy: 2.8, spin: 0 }, 1e-4);
    });

    test("shares its weight between two feet by the lever rule, and starts one contact with the floor", () => {
      const feet = [
        part("left", { x: -1, density: 30 }, circle(0.1)),
        part("right", { x: 1, density: 10 }, circle(0.1)),
      ];
      const sim = world([floor(), frame({ y: 0.11 }, {}, { density: 1 }), ...feet]);
      const [started, ended] = [record(sim, "contactStart"), record(sim, "contactEnd")];
      const loads = Object.fromEntries(
        advance(sim, 3)
          .contacts("body")
          .map(({ colliderA, normalForce }) => [colliderA, normalForce]),
      );
      expectNear(loads.left, 0.3 * Math.PI * G);
      expectNear(loads.right, 0.1 * Math.PI * G);
      expect([started.length, ended.length, sim.asleep("body")]).toEqual([1, 0, true]);
    });

    test("brakes by each foot's own friction, the load shifting to the front one", () => {
      const sim = world([
        { collider: { shape: "plane" } },
        frame({ y: 0.1 }, { x: 6 }),
        part("left", { x: -1 }, circle(0.1), { mu: 0 }),
        part("right", { x: 1 }, circle(0.1), { mu: 0.4 }),
      ]);
      const before = advance(sim, 0.2).body("body").vx;
      // Moments about the centre: N_front - N_back = mu N_front h.
      expectNear(before - advance(sim, 1).body("body").vx, (0.4 * G) / (2 - 0.4 * 0.1));
    });

    test("slides over the seams of a floor that is one static body of parts", () => {
      const tiles = Array.from({ length: 30 }, (_, i) => part(`tile${i}`, { x: i / 2, y: -0.25 }, box(0.5)));
      const crate = dynamic("crate", box(0.4), material(), { y: 0.2, vx: 5 });
      expectNear(advance(world([{ name: "body", position: {} }, ...tiles, crate]), 2).body("crate").vx, 5, 1e-3);
    });

    test("that is kinematic bats a ball at (1 + e) w r", () => {
      const bat = [
        { name: "body", position: { angle: -0.23 }, velocity: { spin: 2 } },
        part("blade", { x: 1.5, y: -0.05 }, box(1, 0.1), { e: 0.5 }),
      ];
      const sim = advance(world([...bat, ball({ x: 1.5, y: 0.1 }, { e: 0.5 })], NO_GRAVITY), 0.2);
      expectFields(sim.body("ball"), { vx: 0, vy: 1.5 * 2 * 1.5 }, 1e-3);
    });

    test("tips when a foot is removed in its sleep", () => {
      const sim = advance(
        world([
          floor({ mu: 0.5 }),
          { ...frame({ y: 0.6 }), collider: box(2.4, 0.1) },
          ...sledge().map((foot) => ({ ...foot, part: { ...foot.part, y: -0.5 } })),
        ]),
        3,
      );
      expect(sim.asleep("body")).toBe(true);
      sim.remove("right");
      expect(advance(sim, 1).body("body").angle).toBeLessThan(-0.1);
    });

    test("does not collide with itself, and each part has its own filter", () => {
      const parts = [
        part("left", { x: -0.05 }, circle(0.2)),
        part("right", { x: 0.05 }, circle(0.2)),
        part("ghost", { y: -0.5 }, { ...circle(0.1), mask: 0 }),
      ];
      const sim = advance(world([floor(), frame({ y: 1 }), ...parts]), 3);
      expectFields(sim.body("body"), { x: 0, y: 0.2 }, 1e-3);
      expect(new Set(sim.contacts("body").map(({ b }) => b))).toEqual(new Set(["floor"]));
    });

    test("shows a hook on it the pairs of all its parts", () => {
      const [Watched, seen] = [defineComponent("watched", {}), new Set()];
      const run = (within, pair) =>
        void seen.add([pair.self, pair.selfBody, pair.selfCollider, pair.other].map((e) => within.nameOf(e)).join(" "));
      const plugins = [definePlugin({ name: "watch", components: [Watched], contact: { component: Watched, run } })];
      advance(world([floor(), { ...frame({ y: 0.1 }), watched: {} }, ...sledge()], { plugins }), 0.2);
      expect([...seen].sort()).toEqual(["body body left floor", "body body right floor"]);
    });
  });

  describe("a part that is a sensor", () => {
    const foot = part("foot", { y: -0.6 }, { ...circle(0.2), sensor: true });
    const player = (position, velocity) => ({
      ...frame(position, velocity),
      collider: box(0.5, 1),
      material: material(),
    });

    test("meets the floor after sqrt(2 h / g), stays in it asleep, and leaves with a jump", () => {
      const sim = world([floor(), player({ y: 2.8 }), foot]);
      const [entered, left] = [record(sim, "enter"), record(sim, "exit")];
      advance(sim, 4);
      expect(entered).toMatchObject([{ sensor: "foot", body: "floor" }]);
      expectWithin(entered[0].time, Math.sqrt(4 / G), 1.01 * sim.dt);
      expect([left.length, sim.asleep("body")]).toEqual([0, true]);
      sim.applyImpulse("body", [0, 10]);
      advance(sim, 0.3);
      expect(left).toMatchObject([{ sensor: "foot", body: "floor" }]);
    });

    test("changes nothing in how its body moves", () => {
      const tumbled = (...extra) =>
        advance(world([floor(), player({ y: 2 }, { x: 1, spin: 2 }), ...extra]), 1).body("body");
      expectFields(tumbled(foot), tumbled(), 1e-3);
    });

    test("sees a thin wall that it crosses within one tick", () => {
      const wall = { name: "wall", ...fixed(box(0.02, 0.1), material(), { x: 5.3, y: -0.7 }) };
      const sim = world([wall, player({}, { x: 300 }), foot], NO_GRAVITY);
      const [entered, left] = [record(sim, "enter"), record(sim, "exit")];
      expect(advance(sim, 0.2).body("body").vx).toBe(300);
      expect([entered, left]).toMatchObject([[{ body: "wall" }], [{ body: "wall" }]]);
    });
  });

  test("a gate reports a body of parts once, from its first part's entry to its last one's exit", () => {
    const gate = { name: "gate", position: [3, 0], collider: { ...box(1.5), sensor: true } };
    const sim = world([gate, frame({}, { x: 2 }), ...dumbbell()], NO_GRAVITY);
    const [entered, left] = [record(sim, "enter"), record(sim, "exit")];
    advance(sim, 3);
    expect([entered, left]).toMatchObject([[{ sensor: "gate", body: "body", collider: "right" }], [{ body: "body" }]]);
    expectWithin(entered[0].time, (2.25 - ARM - RADIUS) / 2, 1.01 * sim.dt);
    expectWithin(left[0].time, (3.75 + ARM + RADIUS) / 2, 1.01 * sim.dt);
  });
});
