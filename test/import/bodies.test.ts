// R.U.B.E. and PhysicsEditor, whose files hold bodies already.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { crate, rube, SPRITES, square } from "./files.ts";
import { imported } from "./imported.ts";
import { areaOf, boundsOf, named } from "./measure.ts";

function stepped(ticks, world) {
  const { warnings, ...scene } = imported(world);
  const sim = createSimulation(scene);
  sim.step(ticks);
  return sim;
}

describe("R.U.B.E.", () => {
  const ground = { name: "ground", position: 0 };
  const jointOf = (joint, bodies = [ground, crate("box", 0, 0)]) =>
    imported(rube(bodies, [{ name: "it", bodyB: 1, ...joint }])).entities.at(-1);

  test("what is missing is 0, a zero vector is 0, and text is a float in hex", () => {
    const fixture = [{ density: "40000000", circle: { center: 0, radius: "3F000000" } }];
    const scene = imported(
      rube([{ name: "ball", type: 2, position: { x: "C0400000", y: 0 }, linearVelocity: 0, fixture }], [], {
        stepsPerSecond: 120,
      }),
    );
    expect(scene.entities).toEqual([
      {
        name: "ball",
        position: { x: -3 },
        mass: { density: 2 },
        material: { restitution: 0, friction: 0, rollingFriction: 0 },
        collider: { shape: "circle", radius: 0.5 },
      },
    ]);
    expect(scene).toMatchObject({
      tickRate: 120,
      settings: { gravity: { y: -10 }, contacts: { restitutionRule: "max", frictionRule: "geometric" } },
    });
    expect(scene.yDown).toBeUndefined();
  });

  test("fixtures are parts, each with its density and filter, and a sensor may have mass", () => {
    const fixture = [
      {
        name: "hull",
        density: 2,
        polygon: square(1),
        "filter-categoryBits": 4,
        "filter-maskBits": 3,
        "filter-groupIndex": -2,
      },
      { name: "feeler", density: 2, sensor: true, circle: { center: { x: 2, y: 0 }, radius: 1 } },
      { name: "flag", polygon: square(0.1) },
      { name: "edge", polygon: { vertices: { x: [0, 3], y: [0, 0] } } },
      { name: "loop", chain: { vertices: { x: [0, 1, 1, 0], y: [0, 0, 1, 0] }, hasNextVertex: true } },
    ];
    expect(imported(rube([crate("boat", 0, 0, { fixture })])).entities).toMatchObject([
      { name: "boat", mass: { density: 2 } },
      { name: "hull", part: { of: "boat" }, collider: { layer: 4, mask: 3, group: "-2" } },
      { name: "feeler", part: { x: 2, density: 2 }, collider: { sensor: true } },
      { name: "flag", part: { density: 0 } },
      { collider: { shape: "segment", to: [3, 0] } },
      { collider: { shape: "chain", loop: true } },
    ]);
  });

  test("a body with no fixture weighs 1 kg, and a mass that was set by hand is kept", () => {
    const scene = imported(
      rube([
        { name: "pivot", type: 2 },
        crate("lead", 0, 0, { "massData-mass": 8, gravityScale: 0, angularDamping: 0.5 }),
      ]),
    );
    expect(scene.entities.map(({ mass }) => mass)).toEqual([
      { kg: 1, fixedRotation: true },
      { density: 8, gravityScale: 0, spinDamping: 0.5 },
    ]);
  });

  test("a motor turns B against A, as far as its limit", () => {
    const hinge = {
      type: "revolute",
      bodyB: 1,
      refAngle: 0.25,
      enableMotor: true,
      motorSpeed: 2,
      maxMotorTorque: 100,
      enableLimit: true,
      lowerLimit: -0.1,
      upperLimit: 0.5,
    };
    expect(stepped(60, rube([ground, crate("box", 0, 0, { angle: 0.25 })], [hinge])).body("box").angle).toBeCloseTo(
      0.75,
      1,
    );
  });

  test("a slider's axis is in A's frame", () => {
    const slider = {
      type: "prismatic",
      bodyB: 1,
      localAxisA: { x: 1, y: 0 },
      refAngle: -Math.PI / 2,
      enableMotor: true,
      motorSpeed: 1,
      maxMotorForce: 100,
    };
    const { x, y } = stepped(60, rube([{ ...ground, angle: Math.PI / 2 }, crate("box", 0, 0)], [slider])).body("box");
    expect(x).toBeCloseTo(0, 1);
    expect(y).toBeCloseTo(1, 1);
  });

  const [anchorA, anchorB] = [
    { x: 1, y: 2 },
    { x: 3, y: 4 },
  ];
  test.each([
    [
      { type: "distance", length: 2, anchorA, anchorB, collideConnected: true },
      { rod: { a: "box", b: "ground", anchorA: [3, 4], anchorB: [1, 2], length: 2, collide: true } },
    ],
    [
      { type: "distance", length: 2, frequency: 4, dampingRatio: 0.5 },
      { spring: { length: 2, frequency: 4, dampingRatio: 0.5 } },
    ],
    [{ type: "rope", maxLength: 5 }, { rope: { length: 5 } }],
    [{ type: "weld", refAngle: 1, frequency: 3 }, { weld: { restAngle: 1, frequency: 3, dampingRatio: 0 } }],
    [
      { type: "motor", linearOffset: anchorA, maxForce: 9 },
      { target: { a: "box", anchorB: [1, 2], maxForce: 9, maxTorque: 0 } },
    ],
    [
      { type: "pulley", ratio: 2, lengthA: 1, lengthB: 3, groundAnchorA: anchorA },
      { pulley: { a: "ground", b: "box", groundA: [1, 2], ratio: 2, length: 7 } },
    ],
  ])("%j", (joint, expected) => expect(jointOf(joint)).toMatchObject(expected));

  test("a wheel keeps the stiffness that Box2D gives it", () => {
    const { wheel } = jointOf(
      { type: "wheel", localAxisA: { x: 0, y: 1 }, springFrequency: 4, springDampingRatio: 0.7 },
      [crate("car", 0, 0, { "massData-mass": 15 }), crate("wheel", 0, 0)],
    );
    expect(wheel).toMatchObject({ a: "wheel", b: "car", frequency: 1, dampingRatio: 0.175 });
  });

  // Box2D's stiffness is (2 pi f)² times a mass: for a weld, the inertia about the centre, here 1/6.
  test("a soft weld sags as far as in Box2D", () => {
    const weld = { type: "weld", bodyB: 1, anchorB: { x: -1, y: 0 }, frequency: 10, dampingRatio: 2 };
    const { angle } = stepped(180, rube([ground, crate("box", 1, 0)], [weld])).body("box");
    expect(-angle).toBeCloseTo(10 / ((20 * Math.PI) ** 2 / 6), 4);
  });

  test("a spring off the centre of mass is as soft as in Box2D", () => {
    const spring = { type: "distance", anchorA: { x: 0.5, y: 2 }, anchorB: { x: 0.5, y: 0 }, length: 2, frequency: 4 };
    // The effective mass is 1 / (1 + 0.5² x 6).
    expect(jointOf(spring).spring.frequency).toBeCloseTo(4 / Math.sqrt(2.5), 6);
  });

  test("a spinning body starts with the velocity of its origin", () => {
    const fixture = [{ density: 1, circle: { center: { x: 1, y: 0 }, radius: 0.5 } }];
    const body = { name: "cam", type: 2, linearVelocity: { x: 1, y: 0 }, angularVelocity: 2, fixture };
    expect(named(imported(rube([body])), "cam").velocity).toEqual({ x: 1, y: 2, spin: 2 });
  });

  test("a gear joins the bodies of two hinges, and what has no match is named", () => {
    const hinges = [1, 2].map((bodyB) => ({ type: "revolute", bodyB }));
    const joints = [
      ...hinges,
      { type: "gear", joint2: 1, ratio: 3 },
      { name: "brake", type: "friction", bodyB: 1 },
      { name: "spare", type: "weld", bodyB: 3 },
    ];
    const bodies = [ground, crate("cog", 0, 0), crate("cog", 0, 0), crate("off", 0, 0, { active: false })];
    const scene = imported(rube(bodies, joints, { image: [{ file: "sky.png" }] }));
    expect(named(scene, "gear").gear).toMatchObject({ a: "cog", b: "cog-2", ratio: 3 });
    for (const name of ["brake", "spare", "off", "sky.png"]) expect(scene.warnings).toContain(`"${name}"`);
  });
});

describe("PhysicsEditor", () => {
  test("each shape is a body at the origin, whose convex pieces join up", () => {
    const scene = imported(SPRITES);
    expect(scene.entities).toMatchObject([
      { name: "boot", position: {}, mass: { density: 0.1, linearDamping: expect.closeTo(0.603, 3) } },
      {
        part: { of: "boot" },
        material: { restitution: 0.25, kineticFriction: 0.2, staticFriction: 0.7 },
        collider: { layer: 2, mask: 255, group: "-1" },
      },
      { name: "toe", collider: { sensor: true } },
      { name: "peg" },
      { part: { of: "peg", x: 8, y: 8 } },
    ]);
    expect(areaOf(scene, "boot")).toBeCloseTo(500 + 16 * Math.PI);
    expect(named(scene, "peg").mass).toBeUndefined();
  });

  test("`level` picks one", () => {
    const scene = imported(SPRITES, { level: "peg" });
    expect([boundsOf(scene), scene.yDown, scene.warnings]).toEqual([[0, 0, 16, 16], true, ""]);
  });
});
