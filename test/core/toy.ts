// The core on a toy engine that only falls and drifts, so that its tests say nothing about physics.

import { definePlugin } from "../../api/plugin.ts";
import { builtInComponents, Force, Mass, Position, Velocity } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { createWith, parseWith } from "../../src/core/create.ts";

export const idle = (name, phase = "react", placement = {}) =>
  definePlugin({ name, systems: [{ phase, run() {}, ...placement }] });

export const system = (name, phase, run, rest = {}) => definePlugin({ name, systems: [{ phase, run }], ...rest });

const gravity = system(
  "gravity",
  "forces",
  (world, { params }) => {
    for (const e of world.query(Mass)) world.columns(Force).y[e] += params.y * world.read(Mass).kg[e];
  },
  { params: { y: { default: -10 } } },
);

const integrate = system("integrate", "motion", (world, { dt }) => {
  const [position, velocity, force] = [Position, Velocity, Force].map((component) => world.columns(component));
  for (const e of world.query(Mass)) velocity.y[e] += (force.y[e] / world.read(Mass).kg[e]) * dt;
  for (const e of world.query(Velocity)) {
    position.x[e] += velocity.x[e] * dt;
    position.y[e] += velocity.y[e] * dt;
  }
  force.y.fill(0);
});

/** The `dt` of each run of the contact phase, and the bodies that it last saw. */
export const Seen = {
  name: "seen",
  create: (saved) => structuredClone(saved ?? { steps: [], bodies: [] }),
  save: (live) => structuredClone(live),
};

const contacts = system("contacts", "contact", (world, { dt }) => {
  world.resource(Seen).steps.push(dt);
  world.resource(Seen).bodies = Array.from(world.query(Mass), (e) => [e, world.serials[e]]);
});

export const Magnet = defineComponent("magnet", { strength: { default: 1 } });
const magnet = system("magnet", "forces", () => {}, { components: [Magnet], params: { range: { default: 2 } } });
const arcade = system("arcade", "contact", () => {}, { replaces: "friction" });

const pairs = (world) => world.resource(Seen).bodies.map(([e, serial]) => ({ a: world.nameOfSerial(e, serial) }));

export const toy = {
  components: builtInComponents,
  builtIns: [gravity, integrate, idle("impulse", "motion"), contacts, idle("friction", "contact")],
  extras: [magnet, arcade],
  inseparable: [["integrate", "impulse"]],
  beginTick() {},
  beforePhase() {},
  afterPhase() {},
  check: () => undefined,
  checkReference: () => undefined,
  complete() {},
  eventTypes: ["impact"],
  events: pairs,
  verbs: {
    body: (world, name) => ({ ...world.get(name, Position), vx: world.get(name, Velocity)?.x ?? 0 }),
    contacts: pairs,
  },
};

export const create = (scene = {}, plugins = [], engine = {}) => createWith({ ...toy, ...engine }, scene, { plugins });
export const parse = (source, plugins = []) => parseWith(toy, source, { plugins });
export const ball = (name, rest = {}) => ({ name, mass: {}, collider: { radius: 0.1 }, ...rest });

export function thrown(act) {
  try {
    act();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
