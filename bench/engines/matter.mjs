// Matter.js: 100 px per metre, y flipped, frictionAir 0 unless the scene has drag, exact mass and inertia, default iterations.
// It has only polygons: circles are approximated, a bare segment is 1 px thick and a capsule is a rounded rectangle.
// Its friction is not Coulomb's, so coefficients are passed as they are; its constraint stiffness is not in N/m, so springs are n/a.
import { TICK } from "../scene.mjs";
import { importPeer, versions } from "./packages.mjs";
import { readScene, segmentFrame } from "./read-scene.mjs";

const PIXELS = 100;
let Matter;
const flip = ({ x, y }) => ({ x, y: -y });

/** The collider as a body at rest, placed in the entity's own frame. */
function outline(collider, circleSides) {
  const { Bodies, Body, Vertices } = Matter;
  const { shape, radius } = collider;
  if (shape === "circle") return circleSides ? Bodies.polygon(0, 0, circleSides, radius) : Bodies.circle(0, 0, radius);
  if (shape === "box") return Bodies.rectangle(0, 0, collider.width, collider.height);
  if (shape === "polygon")
    return Body.create({ vertices: Vertices.clockwiseSort(collider.points.map(([x, y]) => ({ x, y: -y }))) });
  const { x, y, angle, length } = segmentFrame(collider);
  const rounding = radius ? { chamfer: { radius: 0.99 * radius } } : {};
  return Bodies.rectangle(x, -y, length + 2 * radius, 2 * radius || 1, { angle: -angle, ...rounding });
}

function create(scene, { unit = 1, refine = 1, bounceThreshold = 1.2, circleSides } = {}) {
  const { Body, Composite, Constraint, Engine, Resolver, Vector } = Matter;
  const pixel = unit / PIXELS;
  const { bodies, joints, gravity, linearDrag, sleep } = readScene(scene, {
    unit: pixel,
    metre: PIXELS,
    has: ["static friction"],
  });
  // Accelerations are per square millisecond, velocities per 1/60 s.
  const engine = Engine.create({ enableSleeping: sleep, gravity: { ...flip(gravity), scale: 1e-6 } });

  const named = new Map();
  for (const body of bodies) {
    const made = outline(body.collider, circleSides);
    Body.setPosition(made, Vector.add(flip(body), Vector.rotate(made.position, -body.angle)));
    Body.rotate(made, -body.angle);
    if (body.kg) {
      Body.setMass(made, body.kg);
      Body.setInertia(made, body.fixedRotation ? Infinity : body.inertia);
      Body.setVelocity(made, { x: body.vx * TICK, y: -body.vy * TICK });
      Body.setAngularVelocity(made, -body.spin * TICK);
    } else Body.setStatic(made, true);
    // After setStatic, which overwrites the material.
    const { restitution, kineticFriction, staticFriction } = body.material;
    const frictionStatic = kineticFriction ? staticFriction / kineticFriction : 0;
    Object.assign(made, { restitution, friction: kineticFriction, frictionStatic, frictionAir: linearDrag * TICK });
    Composite.add(engine.world, made);
    named.set(body.name, made);
  }
  for (const { a, b, anchorA, anchorB, length } of joints) {
    const [bodyA, bodyB] = [named.get(a), b ? named.get(b) : undefined];
    const [pointA, pointB] = [
      Vector.rotate(flip(anchorA), bodyA.angle),
      Vector.rotate(flip(anchorB), bodyB?.angle ?? 0),
    ];
    Composite.add(engine.world, Constraint.create({ bodyA, bodyB, pointA, pointB, length, stiffness: 1 }));
  }

  return {
    step() {
      Resolver._restingThresh = bounceThreshold * PIXELS * TICK;
      for (let i = 0; i < refine; i++) Engine.update(engine, 1000 / 60 / refine);
    },
    body(name) {
      const body = named.get(name);
      const [p, v] = [body.position, Body.getVelocity(body)];
      const speed = pixel / TICK;
      return {
        x: p.x * pixel,
        y: -p.y * pixel,
        angle: -body.angle,
        vx: v.x * speed,
        vy: -v.y * speed,
        spin: -Body.getAngularVelocity(body) / TICK,
      };
    },
    free() {},
  };
}

export default {
  name: "matter",
  version: `matter-js ${versions["matter-js"]}`,
  options: { bounceThreshold: [0, 0.2, 1.2], circleSides: [24, 72] },
  async load() {
    Matter ??= (await importPeer("matter-js")).default;
  },
  create,
};
