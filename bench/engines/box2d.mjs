// Box2D v3: SIMD build, one thread, 4 substeps, speed caps lifted, exact mass and inertia.
// The binding has no length-unit setter, so scaled scenes are converted to metres at the boundary.
import { TICK } from "../scene.mjs";
import { importPeerFile, versions } from "./packages.mjs";
import { GAME_FEATURES, readScene, SCENE_FEATURES } from "./read-scene.mjs";

const SUBSTEPS = 4;
let b2;

/** The binding's objects live in WebAssembly memory until they are deleted. */
const temporaries = [];
function temporary(object, fields) {
  temporaries.push(object);
  return Object.assign(object, fields);
}
function deleteTemporaries() {
  while (temporaries.length) temporaries.pop().delete();
}

const vector = (x, y) => temporary(new b2.b2Vec2(x, y));
// b2MakeRot approximates the sine and cosine, which would tilt inclines.
const rotation = (angle) => temporary(new b2.b2Rot(), { c: Math.cos(angle), s: Math.sin(angle) });

/** Box2D's chains are one-sided: bodies must be on the right of the way the points run. */
function addChain(id, { points, loop = false }, surface) {
  const def = temporary(b2.b2DefaultChainDef(), { isLoop: loop });
  def.SetPoints(points.map(([x, y]) => ({ x, y })));
  // This takes plain objects with every field. It reads an instance of b2SurfaceMaterial as all zeros.
  def.SetMaterials([{ ...surface, tangentSpeed: 0, userMaterialId: 0, customColor: 0 }]);
  b2.b2CreateChain(id, def);
}

/** Shapes that share a negative index never collide. */
const groups = [];
function groupIndex(group) {
  if (group && !groups.includes(group)) groups.push(group);
  return -1 - groups.indexOf(group);
}

function addShape(id, collider, { material, density }) {
  const { shape, radius, from, to, centre = [0, 0], layer = 1, mask = 0xffff, group } = collider;
  const { kineticFriction: friction, restitution, rollingFriction: rollingResistance } = material;
  const surface = { friction, restitution, rollingResistance };
  if (shape === "chain") return addChain(id, collider, surface);

  const def = temporary(b2.b2DefaultShapeDef(), { density });
  Object.assign(def.material, surface);
  Object.assign(def.filter, { categoryBits: layer, maskBits: mask, groupIndex: groupIndex(group) });
  if (shape === "circle")
    b2.b2CreateCircleShape(id, def, temporary(new b2.b2Circle(), { center: vector(...centre), radius }));
  else if (shape === "box")
    b2.b2CreatePolygonShape(id, def, temporary(b2.b2MakeBox(collider.width / 2, collider.height / 2)));
  else if (shape === "polygon") {
    const hull = temporary(b2.b2ComputeHull(collider.points.map((point) => vector(...point))));
    b2.b2CreatePolygonShape(id, def, temporary(b2.b2MakePolygon(hull, 0)));
  } else if (radius) {
    const capsule = temporary(new b2.b2Capsule(), { center1: vector(...from), center2: vector(...to), radius });
    b2.b2CreateCapsuleShape(id, def, capsule);
  } else
    b2.b2CreateSegmentShape(id, def, temporary(new b2.b2Segment(), { point1: vector(...from), point2: vector(...to) }));
}

/** A body is a bullet if it starts fast, or if its name starts with `bullets`. */
function addBody(world, body, { linearDrag, ccd, bullets }) {
  const def = temporary(b2.b2DefaultBodyDef(), {
    type: b2.b2BodyType[`b2_${body.type}Body`],
    position: vector(body.x, body.y),
    rotation: rotation(body.angle),
    linearVelocity: vector(body.vx, body.vy),
    angularVelocity: body.spin,
    linearDamping: linearDrag + body.linearDamping,
    angularDamping: body.spinDamping,
    gravityScale: body.gravityScale,
    isBullet: ccd && (body.fast || (!!bullets && !!body.name?.startsWith(bullets))),
    allowFastRotation: body.collider.shape === "circle",
  });
  def.motionLocks.angularZ = body.fixedRotation && !body.kg;
  const id = b2.b2CreateBody(world, def);
  for (const collider of body.colliders) addShape(id, collider, body);
  if (body.kg) {
    const mass = { mass: body.kg, center: vector(0, 0), rotationalInertia: body.fixedRotation ? 0 : body.inertia };
    b2.b2Body_SetMassData(id, temporary(new b2.b2MassData(), mass));
  }
  return id;
}

const driven = ({ limits, motorStrength, motorSpeed }) => ({
  enableLimit: !!limits,
  enableMotor: motorStrength > 0,
  motorSpeed,
});

/** By kind of joint: Box2D's name for it, and the fields of its definition. */
const JOINTS = {
  rod: ({ length }) => ["Distance", { length }],
  spring: ({ length, hertz, dampingRatio }) => ["Distance", { length, enableSpring: true, hertz, dampingRatio }],
  hinge(joint) {
    const [lowerAngle, upperAngle] = joint.limits ?? [0, 0];
    const { hertz, dampingRatio, motorStrength: maxMotorTorque } = joint;
    return [
      "Revolute",
      { ...driven(joint), lowerAngle, upperAngle, maxMotorTorque, enableSpring: hertz > 0, hertz, dampingRatio },
    ];
  },
  rope: ({ length }) => [
    "Distance",
    { length, enableSpring: true, hertz: 0, enableLimit: true, minLength: 0, maxLength: length },
  ],
  weld: ({ hertz, dampingRatio }) => ["Weld", { angularHertz: hertz, angularDampingRatio: dampingRatio }],
  wheel(joint, kgOf) {
    const [lowerTranslation, upperTranslation] = joint.limits ?? [0, 0];
    // Box2D's frequency is for the pair's reduced mass, and Carom's for the chassis.
    const stiffer = Math.sqrt(1 + kgOf(joint.b) / kgOf(joint.a));
    const spring = { enableSpring: true, hertz: stiffer * joint.hertz, dampingRatio: stiffer * joint.dampingRatio };
    return [
      "Wheel",
      { ...driven(joint), ...spring, lowerTranslation, upperTranslation, maxMotorTorque: joint.motorStrength },
    ];
  },
  slider(joint) {
    const [lowerTranslation, upperTranslation] = joint.limits ?? [0, 0];
    return ["Prismatic", { ...driven(joint), lowerTranslation, upperTranslation, maxMotorForce: joint.motorStrength }];
  },
};

/** Box2D measures its B against its A, and Carom a against b. */
function addJoint(world, joint, ids) {
  const [type, fields] = JOINTS[joint.kind](joint, (name) => b2.b2Body_GetMass(ids.get(name)));
  const def = temporary(b2[`b2Default${type}JointDef`](), fields);
  const { base } = def;
  base.bodyIdA = joint.b ? ids.get(joint.b) : b2.b2CreateBody(world, temporary(b2.b2DefaultBodyDef()));
  base.bodyIdB = ids.get(joint.a);
  const heading = Math.atan2(joint.axis.y, joint.axis.x);
  Object.assign(base.localFrameA, { p: vector(joint.anchorB.x, joint.anchorB.y), q: rotation(heading) });
  Object.assign(base.localFrameB, {
    p: vector(joint.anchorA.x, joint.anchorA.y),
    q: rotation(heading - joint.restAngle),
  });
  return b2[`b2Create${type}Joint`](world, def);
}

function create(scene, { unit = 1, refine = 1, ccd = false, bounceThreshold, contactHertz, pieces, bullets } = {}) {
  const has = ["rolling resistance", "spring", ...GAME_FEATURES, ...SCENE_FEATURES];
  const { bodies, joints, gravity, linearDrag, sleep } = readScene(scene, { unit, pieces, has });
  const def = temporary(b2.b2DefaultWorldDef(), {
    gravity: vector(gravity.x, gravity.y),
    enableSleep: sleep,
    enableContinuous: ccd,
    maximumLinearSpeed: 1e5,
  });
  if (bounceThreshold !== undefined) def.restitutionThreshold = bounceThreshold;
  if (contactHertz) def.contactHertz = contactHertz;
  const world = b2.b2CreateWorld(def);
  const ids = new Map(bodies.map((body) => [body.name, addBody(world, body, { linearDrag, ccd, bullets })]));
  const jointIds = new Map(joints.map((joint) => [joint.name, addJoint(world, joint, ids)]));
  deleteTemporaries();

  return {
    step() {
      for (let i = 0; i < refine; i++) b2.b2World_Step(world, TICK / refine, SUBSTEPS);
    },
    body(name) {
      const id = ids.get(name);
      const [p, q, v] = [b2.b2Body_GetPosition(id), b2.b2Body_GetRotation(id), b2.b2Body_GetLinearVelocity(id)];
      const state = {
        x: p.x * unit,
        y: p.y * unit,
        angle: Math.atan2(q.s, q.c),
        vx: v.x * unit,
        vy: v.y * unit,
        spin: b2.b2Body_GetAngularVelocity(id),
      };
      for (const object of [p, q, v]) object.delete();
      return state;
    },
    setVelocity(name, x, y) {
      b2.b2Body_SetLinearVelocity(ids.get(name), vector(x, y));
      deleteTemporaries();
    },
    setMotor(name, speed) {
      b2.b2RevoluteJoint_SetMotorSpeed(jointIds.get(name), speed);
      b2.b2Joint_WakeBodies(jointIds.get(name));
    },
    raycast([x, y], to) {
      const [dx, dy] = [to[0] - x, to[1] - y];
      const filter = temporary(b2.b2DefaultQueryFilter());
      const result = temporary(b2.b2World_CastRayClosest(world, vector(x, y), vector(dx, dy), filter));
      const distance = result.hit ? result.fraction * Math.hypot(dx, dy) : undefined;
      deleteTemporaries();
      return distance;
    },
    free: () => b2.b2DestroyWorld(world),
  };
}

export default {
  name: "box2d",
  version: `box2d3-wasm ${versions["box2d3-wasm"]}`,
  options: { ccd: [true, false], bounceThreshold: [0, 0.01, 0.2, 1], contactHertz: [30, 240] },
  async load() {
    // "deluxe" is the SIMD flavour. Importing it directly rules out the entry point's silent fallback.
    b2 ??= await (await importPeerFile("box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.mjs")).default({
      pthreadCount: 0,
    });
  },
  create,
};
