// Box2D v3: SIMD build, one thread, 4 substeps, speed caps lifted, exact mass and inertia.
// The binding has no length-unit setter, so scaled scenes are converted to metres at the boundary.
import { TICK } from "../scene.mjs";
import { importPeerFile, versions } from "./packages.mjs";
import { readScene } from "./read-scene.mjs";

const SUBSTEPS = 4;
let b2;

function create(scene, { unit = 1, refine = 1, ccd = false, bounceThreshold, contactHertz } = {}) {
  const { bodies, joints, gravity, linearDrag, sleep } = readScene(scene, {
    unit,
    has: ["rolling resistance", "spring"],
  });
  const temporaries = [];
  const temporary = (object) => {
    temporaries.push(object);
    return object;
  };
  const vector = (x, y) => temporary(new b2.b2Vec2(x, y));

  const worldDef = temporary(b2.b2DefaultWorldDef());
  Object.assign(worldDef, {
    gravity: vector(gravity.x, gravity.y),
    enableSleep: sleep,
    enableContinuous: ccd,
    maximumLinearSpeed: 1e5,
  });
  if (bounceThreshold !== undefined) worldDef.restitutionThreshold = bounceThreshold;
  if (contactHertz) worldDef.contactHertz = contactHertz;
  const world = b2.b2CreateWorld(worldDef);

  function addShape(id, { collider, material }) {
    const def = temporary(b2.b2DefaultShapeDef());
    def.material.friction = material.kineticFriction;
    def.material.restitution = material.restitution;
    def.material.rollingResistance = material.rollingFriction;
    const { shape, radius, from, to } = collider;
    const make = (Shape, fields) => Object.assign(temporary(new Shape()), fields);
    if (shape === "circle") b2.b2CreateCircleShape(id, def, make(b2.b2Circle, { center: vector(0, 0), radius }));
    else if (shape === "box")
      b2.b2CreatePolygonShape(id, def, temporary(b2.b2MakeBox(collider.width / 2, collider.height / 2)));
    else if (shape === "polygon") {
      const hull = temporary(b2.b2ComputeHull(collider.points.map((point) => vector(...point))));
      b2.b2CreatePolygonShape(id, def, temporary(b2.b2MakePolygon(hull, 0)));
    } else if (radius)
      b2.b2CreateCapsuleShape(
        id,
        def,
        make(b2.b2Capsule, { center1: vector(...from), center2: vector(...to), radius }),
      );
    else b2.b2CreateSegmentShape(id, def, make(b2.b2Segment, { point1: vector(...from), point2: vector(...to) }));
  }

  const ids = new Map();
  for (const body of bodies) {
    const def = Object.assign(temporary(b2.b2DefaultBodyDef()), {
      type: b2.b2BodyType[`b2_${body.type}Body`],
      position: vector(body.x, body.y),
      // b2MakeRot approximates the sine and cosine, which would tilt inclines.
      rotation: Object.assign(temporary(new b2.b2Rot()), { c: Math.cos(body.angle), s: Math.sin(body.angle) }),
      linearVelocity: vector(body.vx, body.vy),
      angularVelocity: body.spin,
      linearDamping: linearDrag,
      isBullet: ccd && body.fast,
      allowFastRotation: body.collider.shape === "circle",
    });
    const id = b2.b2CreateBody(world, def);
    addShape(id, body);
    if (body.kg) {
      const mass = { mass: body.kg, center: vector(0, 0), rotationalInertia: body.fixedRotation ? 0 : body.inertia };
      b2.b2Body_SetMassData(id, Object.assign(temporary(new b2.b2MassData()), mass));
    }
    ids.set(body.name, id);
  }

  for (const joint of joints) {
    const hinge = joint.kind === "hinge";
    const def = temporary(hinge ? b2.b2DefaultRevoluteJointDef() : b2.b2DefaultDistanceJointDef());
    def.base.bodyIdA = joint.b ? ids.get(joint.b) : b2.b2CreateBody(world, temporary(b2.b2DefaultBodyDef()));
    def.base.bodyIdB = ids.get(joint.a);
    def.base.localFrameA.p = vector(joint.anchorB.x, joint.anchorB.y);
    def.base.localFrameB.p = vector(joint.anchorA.x, joint.anchorA.y);
    if (joint.kind === "spring")
      Object.assign(def, { enableSpring: true, hertz: joint.hertz, dampingRatio: joint.dampingRatio });
    if (hinge) b2.b2CreateRevoluteJoint(world, def);
    else b2.b2CreateDistanceJoint(world, Object.assign(def, { length: joint.length }));
  }
  for (const object of temporaries.splice(0)) object.delete();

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
