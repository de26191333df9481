// Turns a scene into the flat description that every peer adapter builds from.
import { cornersOf, ORIGIN, toWorld } from "../geometry.mjs";
import { TICK } from "../scene.mjs";
import { Unsupported } from "./unsupported.mjs";

/** What the suites other than `heaps` need of an adapter. */
export const GAME_FEATURES = ["density", "chains", "filters", "sliders", "limits and motors"];

/** What `scenes/` needs besides. */
export const SCENE_FEATURES = [
  "parts",
  "groups",
  "gravity scale and damping",
  "ropes, welds and wheels",
  "sprung hinges",
];

const JOINT_KINDS = ["rod", "spring", "hinge", "slider", "rope", "weld", "wheel"];

/** Moment of inertia per kilogram of a uniform shape centred on its origin. */
function gyration(collider, inertiaFactor = 0.5) {
  const { shape, radius = 0, width, height, from, to, points } = collider;
  if (shape === "circle") return inertiaFactor * radius ** 2;
  if (shape === "box") return (width ** 2 + height ** 2) / 12;
  if (shape === "segment") {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [middle, caps] = [2 * length, Math.PI * radius];
    const ofMiddle = (length ** 2 + 4 * radius ** 2) / 12;
    const ofCaps = radius ** 2 / 2 + length ** 2 / 4 + (4 * length * radius) / (3 * Math.PI);
    return (middle * ofMiddle + caps * ofCaps) / (middle + caps);
  }
  let [moment, area] = [0, 0];
  points.forEach(([ax, ay], i) => {
    const [bx, by] = points[(i + 1) % points.length];
    const cross = ax * by - ay * bx;
    area += cross;
    moment += (cross * (ax * (ax + bx) + bx * bx + ay * (ay + by) + by * by)) / 6;
  });
  return moment / area;
}

/** The peers have no concave polygons, and take one collider for each convex piece. */
const convexColliders = (collider, pieces) =>
  collider.shape === "polygon" && pieces ? pieces.map((points) => ({ ...collider, points })) : [collider];

/** A part's collider, in its body's frame. Scenes with parts are in metres. */
function partCollider({ part, collider }) {
  const corners = cornersOf(collider).map((corner) => toWorld({ ...ORIGIN, ...part }, corner));
  if (collider.shape === "circle") return { ...collider, centre: corners[0] };
  if (collider.shape === "segment") return { ...collider, from: corners[0], to: corners[1] };
  return { ...collider, shape: "polygon", points: corners };
}

function readBody(entity, { unit, planeSize, pieces, parts }) {
  const { name, position = {}, velocity = {}, mass, material } = entity;
  const scaled = (point) => point.map((value) => value / unit);
  let collider = { ...entity.collider };
  for (const key of ["radius", "width", "height"]) if (key in collider) collider[key] /= unit;
  for (const key of ["from", "to"]) if (key in collider) collider[key] = scaled(collider[key]);
  if (collider.points) collider.points = collider.points.map(scaled);

  const angle = position.angle ?? 0;
  let [x, y] = scaled([position.x ?? 0, position.y ?? 0]);
  const [vx, vy] = scaled([velocity.x ?? 0, velocity.y ?? 0]);
  if (collider.shape === "plane") {
    collider = { shape: "box", ...planeSize };
    x += (Math.sin(angle) * planeSize.height) / 2;
    y -= (Math.cos(angle) * planeSize.height) / 2;
  }
  const size = collider.radius || Math.min(collider.width, collider.height) / 2;
  return {
    name,
    x,
    y,
    angle,
    vx,
    vy,
    colliders: convexColliders(collider, pieces[name] ?? pieces["*"]).concat(
      parts.filter(({ part }) => part.of === name).map(partCollider),
    ),
    collider,
    material,
    spin: velocity.spin ?? 0,
    type: mass ? "dynamic" : entity.velocity ? "kinematic" : "static",
    kg: mass?.kg,
    density: mass?.density ?? 1,
    inertia: mass?.kg && mass.kg * gyration(collider, mass.inertiaFactor),
    fixedRotation: mass?.fixedRotation ?? false,
    gravityScale: mass?.gravityScale ?? 1,
    linearDamping: mass?.linearDamping ?? 0,
    spinDamping: mass?.spinDamping ?? 0,
    fast: Math.hypot(vx, vy) * TICK > size / 2,
  };
}

function readJoint(entity, unit, bodies) {
  const kind = JOINT_KINDS.find((key) => entity[key]);
  const { a, b, anchorA = [0, 0], anchorB = [0, 0], length = 0, stiffness, damping = 0 } = entity[kind];
  const { axis = [1, 0], lower, upper, motorSpeed = 0, maxTorque, maxForce } = entity[kind];
  const { restAngle = 0, frequency = 0, dampingRatio = 0 } = entity[kind];
  const point = ([x, y]) => ({ x: x / unit, y: y / unit });
  const joint = {
    name: entity.name,
    kind,
    a,
    b,
    anchorA: point(anchorA),
    anchorB: point(anchorB),
    length: length / unit,
    stiffness,
    damping,
    axis: { x: axis[0], y: axis[1] },
    limits: lower === undefined ? undefined : [lower, upper],
    restAngle,
    hertz: frequency,
    dampingRatio,
    motorSpeed,
    motorStrength: maxTorque ?? maxForce ?? 0,
  };
  if (kind !== "spring") return joint;
  const inverseMass = (name) => (name && 1 / bodies.find((body) => body.name === name).kg) || 0;
  const kg = 1 / (inverseMass(a) + inverseMass(b));
  const omega = Math.sqrt(stiffness / kg);
  return { ...joint, hertz: omega / (2 * Math.PI), dampingRatio: damping / (2 * kg * omega) };
}

/**
 * `has` lists the optional features the engine offers; a scene that needs another is Unsupported.
 * `pieces` has the convex pieces of concave polygons, by the body's name or under "*".
 * Lengths are divided by `unit`. `metre` is one metre in the resulting lengths, and sizes the boxes that stand in for planes.
 */
export function readScene({ settings = {}, entities }, { has, unit = 1, metre = 1, pieces = {} }) {
  const extent =
    entities.reduce((most, { position: p }) => Math.max(most, Math.abs(p?.x ?? 0), Math.abs(p?.y ?? 0)), 0) / unit;
  const planeSize = { width: 4 * extent + 128 * metre, height: 4 * metre };
  const parts = entities.filter(({ part }) => part);
  const bodies = entities
    .filter(({ collider, part }) => collider && !part)
    .map((entity) => readBody(entity, { unit, planeSize, pieces, parts }));
  const joints = entities.filter((entity) => !entity.collider).map((entity) => readJoint(entity, unit, bodies));

  const needs = {
    "quadratic drag": settings.drag?.airDensity > 0,
    "static friction": bodies.some(({ material }) => material.staticFriction !== material.kineticFriction),
    "rolling resistance": bodies.some(({ material }) => material.rollingFriction > 0),
    density: entities.some(({ mass }) => mass?.density),
    chains: bodies.some(({ collider }) => collider.shape === "chain"),
    filters: bodies.some(({ collider }) => "mask" in collider),
    sliders: joints.some(({ kind }) => kind === "slider"),
    "limits and motors": joints.some(({ limits, motorStrength }) => limits || motorStrength),
    parts: parts.length > 0,
    groups: bodies.some(({ collider }) => collider.group),
    "gravity scale and damping": bodies.some(
      (body) => body.gravityScale !== 1 || body.linearDamping || body.spinDamping,
    ),
    "ropes, welds and wheels": joints.some(({ kind }) => ["rope", "weld", "wheel"].includes(kind)),
    "sprung hinges": joints.some(({ kind, hertz }) => kind === "hinge" && hertz),
    spring: joints.some(({ kind }) => kind === "spring"),
  };
  for (const [feature, needed] of Object.entries(needs)) {
    if (needed && !has.includes(feature)) throw new Unsupported(`no ${feature}`);
  }
  return {
    bodies,
    joints,
    gravity: { x: (settings.gravity?.x ?? 0) / unit, y: (settings.gravity?.y ?? -9.8) / unit },
    linearDrag: settings.drag?.linear ?? 0,
    sleep: settings.rest?.sleep ?? true,
  };
}

/** A segment as its centre, direction and length. */
export function segmentFrame({ from, to }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return { x: from[0] + dx / 2, y: from[1] + dy / 2, angle: Math.atan2(dy, dx), length: Math.hypot(dx, dy) };
}
