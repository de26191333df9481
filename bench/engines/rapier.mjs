// Rapier: default solver (4 substeps), exact mass and inertia, lengthUnit set for scaled scenes.
// It has no distance joint, so a rod is a rope: the same thing while it stays taut, as in the laws.
// Its motors have no limit on their strength, so a motor is unstoppable and a brake is a damper.
import { TICK } from "../scene.mjs";
import { importPeer, versions } from "./packages.mjs";
import { GAME_FEATURES, readScene, segmentFrame } from "./read-scene.mjs";

const [MOTOR_GAIN, BRAKE_GAIN] = [1e4, 1];

function colliderDesc({ ColliderDesc }, collider) {
  const { shape, radius, from, to } = collider;
  if (shape === "circle") return ColliderDesc.ball(radius);
  if (shape === "box") return ColliderDesc.cuboid(collider.width / 2, collider.height / 2);
  if (shape === "polygon") return ColliderDesc.convexHull(new Float32Array(collider.points.flat()));
  if (shape === "chain") {
    const { points, loop } = collider;
    return ColliderDesc.polyline(new Float32Array(points.concat(loop ? [points[0]] : []).flat()));
  }
  if (!radius) return ColliderDesc.segment({ x: from[0], y: from[1] }, { x: to[0], y: to[1] });
  const { x, y, angle, length } = segmentFrame(collider);
  return ColliderDesc.capsule(length / 2, radius)
    .setTranslation(x, y)
    .setRotation(angle - Math.PI / 2);
}

function jointData({ JointData }, { kind, length, stiffness, damping, anchorA, anchorB, axis }) {
  if (kind === "slider") return JointData.prismatic(anchorB, anchorA, axis);
  if (kind === "hinge") return JointData.revolute(anchorB, anchorA);
  if (kind === "rod") return JointData.rope(length, anchorB, anchorA);
  return JointData.spring(length, stiffness, damping, anchorB, anchorA);
}

function create(R, scene, { unit = 1, refine = 1, ccdSubsteps = 0, contactHertz, prediction, pieces } = {}) {
  const { bodies, joints, gravity, linearDrag, sleep } = readScene(scene, {
    metre: unit,
    pieces,
    has: ["spring", ...GAME_FEATURES],
  });
  const world = new R.World(gravity);
  const parameters = world.integrationParameters;
  // From 0.21 speed is capped at 400 length units a second. Only a larger unit lifts the cap; the tolerances keep their size.
  const headroom = Math.ceil(bodies.reduce((most, { vx, vy }) => Math.max(most, Math.hypot(vx, vy) / unit / 200), 1));
  Object.assign(parameters, {
    dt: TICK / refine,
    lengthUnit: unit * headroom,
    maxCcdSubsteps: ccdSubsteps,
    normalizedAllowedLinearError: parameters.normalizedAllowedLinearError / headroom,
    normalizedPredictionDistance: (prediction ?? parameters.normalizedPredictionDistance) / headroom,
  });
  if (contactHertz) parameters.contact_natural_frequency = contactHertz;

  // From 0.21 two CCD bodies are not swept against each other, so when some bodies start fast only those get CCD.
  const anyFast = bodies.some(({ fast }) => fast);
  const named = new Map();
  for (const body of bodies) {
    const desc = R.RigidBodyDesc[
      { dynamic: "dynamic", kinematic: "kinematicVelocityBased", static: "fixed" }[body.type]
    ]()
      .setTranslation(body.x, body.y)
      .setRotation(body.angle)
      .setLinvel(body.vx, body.vy)
      .setAngvel(body.spin)
      .setLinearDamping(linearDrag)
      .setCanSleep(sleep)
      .setCcdEnabled(ccdSubsteps > 0 && (body.fast || !anyFast));
    if (body.fixedRotation) desc.lockRotations();
    const rigidBody = world.createRigidBody(desc);
    for (const { layer = 1, mask = 0xffff, ...shape } of body.colliders) {
      const collider = colliderDesc(R, shape)
        .setFriction(body.material.kineticFriction)
        .setRestitution(body.material.restitution)
        .setCollisionGroups(layer * 0x10000 + (mask & 0xffff));
      if (body.kg) collider.setMassProperties(body.kg, { x: 0, y: 0 }, body.inertia);
      else collider.setDensity(body.density);
      world.createCollider(collider, rigidBody);
    }
    named.set(body.name, rigidBody);
  }
  const namedJoints = new Map();
  for (const joint of joints) {
    const other = joint.b ? named.get(joint.b) : world.createRigidBody(R.RigidBodyDesc.fixed());
    const made = world.createImpulseJoint(jointData(R, joint), other, named.get(joint.a), true);
    namedJoints.set(joint.name, made);
    made.setContactsEnabled(false);
    if (joint.limits) made.setLimits(...joint.limits);
    if (joint.motorStrength) made.configureMotorVelocity(joint.motorSpeed, joint.motorSpeed ? MOTOR_GAIN : BRAKE_GAIN);
  }

  // From 0.21 each step rescans every body from JavaScript for torn soft bodies. These scenes have none.
  world.mapNewSoftBodies = () => {};

  return {
    step() {
      for (let i = 0; i < refine; i++) world.step();
    },
    body(name) {
      const body = named.get(name);
      const [p, v] = [body.translation(), body.linvel()];
      return { x: p.x, y: p.y, angle: body.rotation(), vx: v.x, vy: v.y, spin: body.angvel() };
    },
    setVelocity: (name, x, y) => named.get(name).setLinvel({ x, y }, true),
    setMotor: (name, speed) => namedJoints.get(name).configureMotorVelocity(speed, MOTOR_GAIN),
    raycast([x, y], to) {
      const [dx, dy] = [to[0] - x, to[1] - y];
      const hit = world.castRayAndGetNormal(new R.Ray({ x, y }, { x: dx, y: dy }), 1, true);
      return hit ? hit.timeOfImpact * Math.hypot(dx, dy) : undefined;
    },
    free: () => world.free(),
  };
}

/** Runs `init` without the deprecation notice that Rapier's own loader triggers. */
async function initQuietly(R) {
  const { warn } = console;
  console.warn = (...words) => String(words[0]).includes("deprecated parameters") || warn(...words);
  await R.init().finally(() => (console.warn = warn));
  return R;
}

function adapter(name, packageName) {
  let R;
  return {
    name,
    version: `${packageName} ${versions[packageName]}`,
    options: { ccdSubsteps: [4, 1, 0], contactHertz: [30, 240], prediction: [0.02, 0.002, 0] },
    async load() {
      R ??= await initQuietly(await importPeer(packageName));
    },
    create: (scene, tuning) => create(R, scene, tuning),
  };
}

export const rapier = adapter("rapier", "@dimforge/rapier2d-compat");
export const rapierSimd = adapter("rapier-simd", "@dimforge/rapier2d-simd-compat");
