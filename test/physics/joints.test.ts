import { describe, expect, test } from "vitest";
import {
  acceleration,
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  G,
  kinematic,
  largest,
  material,
  pushing,
  record,
  run,
  runUntilAsleep,
  SLEEPLESS,
  simulate,
  smallest,
  speedOf,
  track,
  weightless,
} from "./kit.ts";
import { energy, shapeProperties, span } from "./mechanics.ts";

const plank = (state = {}, surface = {}) => dynamic("plank", box(1, 0.1), material(surface), { x: 0.5, ...state });
const atLeftEnd = { a: "plank", anchorA: [-0.5, 0] };

describe("a rod", () => {
  test("takes the starting distance, and keeps it through whole turns", () => {
    const path = track(simulate([ball({ x: 0.6, y: 0.8, vx: -8, vy: 6 }), { rod: { a: "ball" } }]), "ball", 5);
    for (const { x, y } of path) expectNear(Math.hypot(x, y), 1, 0.001);
    expectNear(speedOf(path.at(-1)) ** 2 / 2 + G * path.at(-1).y, 50 + 0.8 * G);
  });

  test("pushes as well as pulls", () => {
    const sim = run(simulate([ball({ y: 1 }), { rod: { a: "ball" } }], SLEEPLESS), 1);
    expectFields(sim.body("ball"), { x: 0, y: 1 }, 1e-4);
  });

  test("follows a new length, even asleep", () => {
    const sim = runUntilAsleep(simulate([ball({ y: -1 }), { name: "rod", rod: { a: "ball" } }]), "ball");
    sim.set("rod", { rod: { length: 1.5 } });
    expectFields(run(sim, 3).body("ball"), { x: 0, y: -1.5, vy: 0 }, 0.002);
  });
});

describe("a rope", () => {
  const tied = (state) => simulate([ball(state), { rope: { a: "ball", length: 2 } }]);

  test("does nothing while slack", () => expectFields(run(tied({ vx: 1 }), 0.5).body("ball"), { x: 0.5, y: -G / 8 }));

  test.each([0, -100])("stops a fall that starts at %d m/s at its length", (vy) => {
    const path = track(tied({ vy }), "ball", 3);
    expectNear(smallest(path.map(({ y }) => y)), -2);
  });

  test("swings like a rod while taut", () => {
    const start = { x: 1.2, y: -1.6 };
    const onRod = run(simulate([ball(start), { rod: { a: "ball" } }]), 5).body("ball");
    expectFields(run(tied(start), 5).body("ball"), onRod, 0.01);
  });
});

describe("a spring", () => {
  test("sags by m g / k", () => {
    const sim = simulate([ball({ y: -1, kg: 2 }), { spring: { a: "ball", stiffness: 100, damping: 15 } }]);
    expectNear(-1 - run(sim, 6).body("ball").y, (2 * G) / 100);
  });

  test("with damping c decays as exp(-c t / 2m)", () => {
    const sim = weightless([ball({ x: 1.3 }), { spring: { a: "ball", length: 1, stiffness: 40, damping: 1 } }]);
    const omega = Math.sqrt(40 - 0.25);
    for (const { x, time } of track(sim, "ball", 2)) {
      const wave = Math.cos(omega * time) + (0.5 / omega) * Math.sin(omega * time);
      expectWithin(x - 1, 0.3 * Math.exp(-time / 2) * wave, 0.005 * 0.3);
    }
  });

  test.each([1e3, 1e5, 1e8])("of %d N/m stays stable", (stiffness) => {
    const sim = weightless([ball({ x: 1.1 }), { spring: { a: "ball", length: 1, stiffness } }]);
    expect(largest(track(sim, "ball", 5).map(({ x }) => Math.abs(x - 1)))).toBeLessThan(0.1 * 1.005);
  });
});

describe("a hinge", () => {
  test("keeps its anchors together in a double pendulum, and the energy too", () => {
    const hinges = [
      { hinge: atLeftEnd },
      { hinge: { a: "second", b: "plank", anchorA: [-0.5, 0], anchorB: [0.5, 0] } },
    ];
    const entities = [plank(), { ...plank({ x: 1.5 }), name: "second" }, ...hinges];
    const sim = simulate(entities);
    run(sim, 5, () => {
      for (const { hinge } of hinges) expect(span(sim, hinge)).toBeLessThan(0.001);
      // It starts at 0, and has 2 g to give on the way down.
      expectWithin(energy(sim, entities, G), 0, 0.01 * 2 * G, "energy");
    });
  });

  test("comes to rest on its limit", () => {
    const path = track(simulate([plank(), { hinge: { ...atLeftEnd, lower: -0.5, upper: 0.2 } }]), "plank", 4);
    expectWithin(smallest(path.map(({ angle }) => angle)), -0.5, 0.005);
    expectFields(path.at(-1), { angle: -0.5, spin: 0 }, 0.005);
  });

  test.each([
    [60, 0.2],
    [-60, -0.5],
  ])("at %d rad/s goes no further than %d", (spin, limit) => {
    const sim = weightless([plank({ x: 0, angle: 1, spin }), { hinge: { a: "plank", lower: -0.5, upper: 0.2 } }]);
    const turns = track(sim, "plank", 1).map(({ angle }) => angle - 1);
    expectWithin(spin > 0 ? largest(turns) : smallest(turns), limit, 0.005);
  });
});

describe("a slider", () => {
  const sliding = (options) => simulate([plank({ x: 0 }), { slider: { a: "plank", axis: [4, -3], ...options } }]);

  test("runs down its axis at g sin(a), without turning", () => {
    const travel = (0.6 * G) / 2;
    expectFields(run(sliding({}), 1).body("plank"), { x: 0.8 * travel, y: -0.6 * travel, angle: 0 }, 0.001);
  });

  test("comes to rest on its limit", () => {
    const path = track(sliding({ lower: -1, upper: 2 }), "plank", 4);
    expectNear(largest(path.map(({ x }) => x)), 1.6);
    expectFields(path.at(-1), { x: 1.6, y: -1.2, vx: 0 }, 0.005);
  });

  test("turns its axis with the second body", () => {
    const sim = weightless([
      kinematic("arm", circle(0.01), material(), { spin: 1 }),
      ball({ x: 1, vy: 1, spin: 1 }),
      { slider: { a: "ball", b: "arm" } },
    ]);
    // A bead on a turning wire moves out as cosh(w t).
    expectFields(
      run(sim, 1).body("ball"),
      { x: Math.cosh(1) * Math.cos(1), y: Math.cosh(1) * Math.sin(1), angle: 1 },
      0.005,
    );
  });
});

describe("a weld", () => {
  test("holds a beam out level", () => {
    expectFields(
      run(simulate([plank({ kg: 20 }), { weld: atLeftEnd }]), 3).body("plank"),
      { x: 0.5, y: 0, angle: 0 },
      0.002,
    );
  });

  test("makes two planks turn as one", () => {
    const weld = { a: "plank", b: "other", anchorA: [-0.5, 0], anchorB: [0.5, 0] };
    const sim = weightless([plank(), { ...plank({ x: -0.5 }), name: "other" }, { weld }], {
      plugins: [pushing("plank", { torque: 1 })],
    });
    const spin = 1 / (2 * shapeProperties(box(2, 0.1)).gyration);
    run(sim, 1);
    for (const name of ["plank", "other"]) expectFields(sim.body(name), { spin, angle: spin / 2 }, 0.005);
  });
});

describe.each(["rod", "rope", "spring", "hinge", "slider", "weld"])("a %s", (kind) => {
  const hanging = (options) => ({ name: "joint", [kind]: { a: "ball", anchorB: [0, 1], ...options } });
  const pinned = ["hinge", "slider", "weld"].includes(kind) && { anchorA: [0, 1] };

  test("breaks under more than its breaking force, once", () => {
    const sim = simulate([ball(), hanging({ ...pinned, breakForce: 9 })]);
    const breaks = record(sim, "jointBreak");
    run(sim, 1);
    expect(breaks).toMatchObject([{ joint: "joint", a: "ball", b: null }]);
    expect(breaks[0].force).toBeGreaterThan(9);
    expectNear(acceleration(sim, "ball"), G);
  });

  test("bears less, until the load grows", () => {
    // Damped this much, the spring's force overshoots the weight by 13%.
    const sim = simulate([ball(), hanging({ ...pinned, breakForce: 12, ...(kind === "spring" && { damping: 15 }) })]);
    const breaks = record(sim, "jointBreak");
    run(sim, 5);
    expect(breaks).toEqual([]);
    sim.set("ball", { mass: { kg: 2 } });
    run(sim, 2);
    expect(breaks).toHaveLength(1);
  });

  test.each(["ball", "other"])("goes when %s is removed", (name) => {
    const sim = simulate([ball(), { ...ball({ y: 1 }), name: "other" }, hanging({ b: "other", anchorB: [0, -1] })]);
    run(sim, 0.1).remove(name);
    const [left, ...more] = sim.toScene().entities;
    expect(more).toEqual([]);
    expectNear(acceleration(sim, left.name), G);
  });
});

test.each([
  [undefined, 2],
  [true, 0],
])("jointed bodies with collide %s leave the first at %d m/s", (collide, vx) => {
  const other = { ...ball({ x: 1.03 }, { e: 1 }), name: "other" };
  const sim = weightless([ball({ vx: 2 }, { e: 1 }), other, { rope: { a: "ball", b: "other", length: 9, collide } }]);
  expectFields(run(sim, 1).body("ball"), { vx });
});

describe.each([0, 0.5, 1])("an impact with e %d takes the joint into account", (e) => {
  /** A ball of 1 kg at 2 m/s, upwards, meets something that resists like a free mass of `kg`. */
  function expectResistance(entities, x, kg) {
    const shot = dynamic("shot", circle(0.05), material({ e }), { x, y: -0.53, vy: 2 });
    const sim = weightless([...entities, shot]);
    const impacts = record(sim, "impact");
    while (!impacts.length && sim.time < 1) sim.step();
    const impulse = ((1 + e) * 2) / (1 + 1 / kg);
    expectNear(impacts[0].impulse, impulse);
    expectFields(sim.body("shot"), { vy: 2 - impulse }, 0.01);
  }
  const aboutEnd = shapeProperties(box(1, 0.1)).gyration + 0.25;

  test("on a hinged plank", () => expectResistance([plank({}, { e }), { hinge: atLeftEnd }], 0.9, aboutEnd / 0.81));
  test("near the hinge", () => expectResistance([plank({}, { e }), { hinge: atLeftEnd }], 0.2, aboutEnd / 0.04));
  test("against a limit", () =>
    expectResistance([plank({}, { e }), { hinge: { ...atLeftEnd, upper: 0 } }], 0.9, Infinity));
  test("on a welded plank", () => expectResistance([plank({}, { e }), { weld: atLeftEnd }], 0.9, Infinity));
  test("across a slider", () => expectResistance([plank({}, { e }), { slider: atLeftEnd }], 0.9, Infinity));
  test("along a slider", () =>
    expectResistance([plank({}, { e }), { slider: { ...atLeftEnd, axis: [0, 1] } }], 0.9, 1));
  test("along a rod to another body", () => {
    expectResistance(
      [ball({}, { e }), { ...ball({ y: 1, kg: 4 }), name: "far" }, { rod: { a: "ball", b: "far" } }],
      0,
      5,
    );
  });
});
