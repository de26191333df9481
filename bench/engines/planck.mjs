// Planck: 8 velocity and 3 position iterations, speed caps lifted, exact mass and inertia, length unit set for scaled scenes.
// It has no capsule, so a capsule is a box and two circles.
import { TICK } from "../scene.mjs";
import { importPeer, versions } from "./packages.mjs";
import { readScene, segmentFrame } from "./read-scene.mjs";

let planck;
const point = ([x, y]) => ({ x, y });

function shapes(collider) {
  const { shape, radius, from, to } = collider;
  if (shape === "circle") return [new planck.Circle(radius)];
  if (shape === "box") return [new planck.Box(collider.width / 2, collider.height / 2)];
  if (shape === "polygon") return [new planck.Polygon(collider.points.map(point))];
  if (!radius) return [new planck.Edge(point(from), point(to))];
  const { x, y, angle, length } = segmentFrame(collider);
  return [
    new planck.Box(length / 2, radius, { x, y }, angle),
    new planck.Circle(point(from), radius),
    new planck.Circle(point(to), radius),
  ];
}

function create(scene, { unit = 1, refine = 1, ccd = false, bounceThreshold = 1, linearSlop = 0.005 } = {}) {
  const { bodies, joints, gravity, linearDrag, sleep } = readScene(scene, { metre: unit, has: ["spring"] });
  // Planck's settings are global, so each world restores its own before it steps.
  const settings = {
    lengthUnitsPerMeter: unit,
    velocityThreshold: bounceThreshold,
    linearSlop,
    maxTranslation: 1e4,
    maxRotation: 1e4,
  };
  Object.assign(planck.Settings, settings);
  const world = new planck.World({ gravity, allowSleep: sleep, continuousPhysics: ccd });

  const named = new Map();
  for (const body of bodies) {
    const made = world.createBody({
      type: body.type,
      position: { x: body.x, y: body.y },
      angle: body.angle,
      linearVelocity: { x: body.vx, y: body.vy },
      angularVelocity: body.spin,
      linearDamping: linearDrag,
      fixedRotation: body.fixedRotation,
      bullet: ccd && body.fast,
    });
    for (const shape of shapes(body.collider)) {
      made.createFixture(shape, { friction: body.material.kineticFriction, restitution: body.material.restitution });
    }
    if (body.kg) made.setMassData({ mass: body.kg, center: { x: 0, y: 0 }, I: body.inertia });
    named.set(body.name, made);
  }
  for (const { kind, a, b, anchorA, anchorB, length, hertz = 0, dampingRatio = 0 } of joints) {
    const ends = {
      bodyA: b ? named.get(b) : world.createBody(),
      bodyB: named.get(a),
      localAnchorA: anchorB,
      localAnchorB: anchorA,
    };
    world.createJoint(
      kind === "hinge"
        ? new planck.RevoluteJoint(ends)
        : new planck.DistanceJoint({ ...ends, length, frequencyHz: hertz, dampingRatio }),
    );
  }

  return {
    step() {
      Object.assign(planck.Settings, settings);
      for (let i = 0; i < refine; i++) world.step(TICK / refine, 8, 3);
    },
    body(name) {
      const body = named.get(name);
      const [p, v] = [body.getPosition(), body.getLinearVelocity()];
      return { x: p.x, y: p.y, angle: body.getAngle(), vx: v.x, vy: v.y, spin: body.getAngularVelocity() };
    },
    free() {},
  };
}

export default {
  name: "planck",
  version: `planck ${versions.planck}`,
  options: { ccd: [true, false], bounceThreshold: [0, 0.01, 0.2, 1], linearSlop: [0.005, 0.0002] },
  async load() {
    planck ??= await importPeer("planck");
  },
  create,
};
