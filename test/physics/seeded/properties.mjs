// What must hold in every seeded scene. A property takes the library and a seed, and throws if it does not hold.
import { isDeepStrictEqual } from "node:util";
import { hullOf, penetration, span, toLocal, toWorld } from "../../../bench/geometry.mjs";
import { largest, rounded, sum } from "../../../bench/numbers.mjs";
import { ticksIn } from "../../../bench/scene.mjs";
import { editAtRandom } from "./edits.mjs";
import { dice, familyOf, ROOM, tangle } from "./families.mjs";

const G = 9.8;
/** A share of the energy at the start, with heights from the floor. */
const MAX_ENERGY_GAIN = 0.005;
/** In metres, among bodies of 0.1 m and more. */
const MAX_GAP = 0.01;
/** In m/s: the most that easing out of an overlap may leave a body with. */
const MAX_LAUNCH = 1.5;
const SECONDS_TO_REST = 40;

function atMost(sim, what, value, limit) {
  if (!(value <= limit)) throw new Error(`${what} is ${rounded(value)} at tick ${sim.tick}, over ${limit}`);
}

export const namesOf = (entities) => entities.filter(({ mass }) => mass).map(({ name }) => name);
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

function checkInRoom(sim, names) {
  for (const name of names) {
    const [{ x, y }, { vx, vy, spin }] = [sim.massOf(name), sim.body(name)];
    const inside = x > 0 && x < ROOM.width && y > 0 && y < ROOM.height && Number.isFinite(vx + vy + spin);
    if (!inside) throw new Error(`${name} is out of the room at tick ${sim.tick}, at ${rounded(x)}, ${rounded(y)}`);
  }
}

/** A function that gives the kinetic and gravitational energy of these bodies. */
export function energyMeter(sim, names, g = G) {
  const bodies = names.map((name) => {
    const { kg, inertia, x, y } = sim.massOf(name);
    return { name, kg, inertia, centre: toLocal(sim.body(name), [x, y]) };
  });
  function energyOf({ name, kg, inertia, centre }) {
    const state = sim.body(name);
    return kg * (speedOf(state) ** 2 / 2 + g * toWorld(state, centre)[1]) + (inertia * state.spin ** 2) / 2;
  }
  return () => sum(bodies.map(energyOf));
}

/** Runs on with no drive. Energy does not climb, and no body leaves. Springs and soft joints may give back what they took. */
function coast(sim, { entities, sprung, loops }, seconds, eachTick) {
  const names = namesOf(entities);
  const energy = energyMeter(sim, names);
  const start = energy();
  for (let [tick, lowest] = [0, start]; tick < ticksIn(seconds); tick++) {
    sim.step();
    const now = energy();
    atMost(sim, "the share of energy gained", (now - lowest) / start, MAX_ENERGY_GAIN);
    if (!sprung && !loops) lowest = Math.min(lowest, now);
    if (tick % 10 === 9) checkInRoom(sim, names);
    eachTick?.();
  }
}

/** A function that throws if a hinge, a weld or a rod is open. */
function jointWatch({ Hinge, Weld, Rod }, sim, { entities }, maxGap = MAX_GAP) {
  const joints = entities.flatMap(({ name }) =>
    [Hinge, Weld, Rod].flatMap((kind) => sim.get(name, kind) ?? []).map((joint) => ({ name, ...joint })),
  );
  return () => {
    for (const joint of joints) {
      atMost(sim, `the gap of ${joint.name}, on ${joint.a},`, Math.abs(span(sim, joint) - (joint.length ?? 0)), maxGap);
    }
  };
}

function checkRests(sim, names) {
  const awake = () => names.filter((name) => !sim.asleep(name));
  for (let second = 0; second < SECONDS_TO_REST && awake().length; second++) sim.step(60);
  const restless = awake();
  if (!restless.length) return;
  const fastest = rounded(largest(restless.map((name) => speedOf(sim.body(name)))));
  throw new Error(
    `${restless.length} bodies, such as ${restless[0]}, are awake at tick ${sim.tick}, at up to ${fastest} m/s`,
  );
}

const damped = (entity) =>
  entity.mass ? { ...entity, mass: { ...entity.mass, linearDamping: 1, spinDamping: 1 } } : entity;

/** The same entities under other names, moved along x. */
function copyOf(entities, shift) {
  const moved = ([x, y]) => [x + shift, y];
  const text = JSON.stringify(entities, (key, value) => {
    if (["name", "a", "b", "of"].includes(key)) return `far-${value}`;
    if (["at", "groundA", "groundB"].includes(key)) return moved(value);
    return key === "position" ? { ...value, x: value.x + shift } : value;
  });
  return JSON.parse(text);
}

const POINTS_AND_LENGTHS = /^(radius|width|height|from|to|points|at|anchor[AB]|ground[AB])$/;

/** The scene in another unit of length. */
function inUnits(entities, metre) {
  const scaled = (value) => (Array.isArray(value) ? value.map(scaled) : value * metre);
  const factors = { density: metre ** -2, maxTorque: metre ** 2, x: metre, y: metre };
  const text = JSON.stringify(entities, (key, value) => {
    if (key === "wheel") return { ...value, lower: scaled(value.lower), upper: scaled(value.upper) };
    if (value === undefined || !(key in factors || POINTS_AND_LENGTHS.test(key))) return value;
    return key in factors ? value * factors[key] : scaled(value);
  });
  return JSON.parse(text);
}

/** Throws if a pair starts twice, or ends without having started. */
function watchEvents(sim) {
  const open = new Set();
  const pairs = { contactStart: "contactEnd", enter: "exit" };
  const faults = [];
  for (const [start, end] of Object.entries(pairs)) {
    const keyOf = ({ a, b, sensor, body }) => `${start} of ${sensor ? [sensor, body] : [a, b].sort()}`;
    sim.on(start, (event) =>
      open.has(keyOf(event)) ? faults.push(`a second ${keyOf(event)}`) : open.add(keyOf(event)),
    );
    sim.on(end, (event) => open.delete(keyOf(event)) || faults.push(`an ${end} with no ${keyOf(event)}`));
  }
  return () => {
    if (faults.length) throw new Error(`${faults[0]} at tick ${sim.tick}`);
  };
}

const dynamicNames = ({ Mass }, sim) => Array.from(sim.query(Mass), (entity) => sim.nameOf(entity));

/** The seed's scene after 40 edits, with a few ticks between them. Throws if a body leaves or an event is unpaired. */
function edited(carom, seed) {
  const [{ entities }, roll] = [familyOf(seed), dice(seed + 2)];
  const sim = carom.createSimulation({ entities });
  const made = { props: namesOf(entities).filter((name) => name.startsWith("prop")), extras: [] };
  const checkEvents = watchEvents(sim);
  for (let round = 0; round < 40; round++) {
    const edit = editAtRandom(carom, sim, roll, made);
    try {
      sim.step(roll.whole(0, 10));
      checkEvents();
      checkInRoom(sim, dynamicNames(carom, sim));
    } catch (cause) {
      throw new Error(`after "${edit}", ${cause.message}`, { cause });
    }
  }
  return sim;
}

export const properties = {
  /** Energy never grows, and nothing leaves the room. */
  energy({ createSimulation }, seed) {
    const family = familyOf(seed);
    coast(createSimulation({ entities: family.entities }), family, 5);
  },

  /** Hinges, welds and rods stay shut. */
  joints(carom, seed, maxGap) {
    const family = familyOf(seed);
    const sim = carom.createSimulation({ entities: family.entities });
    const check = jointWatch(carom, sim, family, maxGap);
    for (let tick = 0; tick < ticksIn(3); tick++) {
      sim.step();
      check();
    }
  },

  /** After a blast that throws the props at up to 60 m/s, energy never grows, nothing leaves, and the joints close. */
  blast(carom, seed) {
    const [family, { between, magnitude }] = [familyOf(seed), dice(seed + 1)];
    const sim = carom.createSimulation({ entities: family.entities });
    sim.step(90);
    const [centreX, speed] = [between(1, 7), magnitude(10, 60)];
    for (const name of namesOf(family.entities)) {
      const { kg, x, y } = sim.massOf(name);
      const distance = Math.hypot(x - centreX, y);
      const impulse = (kg * speed) / Math.max(1, distance);
      sim.applyImpulse(name, [(impulse * (x - centreX)) / distance, (impulse * y) / distance]);
    }
    // The springs are loaded by now, which a blast of this size hides.
    coast(sim, family, 3);
    jointWatch(carom, sim, family)();
  },

  /** What has no drive falls asleep. What would swing for ever has damping. */
  rest({ createSimulation }, seed) {
    const { entities, swings } = familyOf(seed);
    checkRests(createSimulation({ entities: swings ? entities.map(damped) : entities }), namesOf(entities));
  },

  /** A copy of the scene 500 m away changes no bit of it. */
  locality({ createSimulation }, seed) {
    const { entities } = familyOf(seed);
    const sims = [entities, [...entities, ...copyOf(entities, 500)]].map((all) => createSimulation({ entities: all }));
    for (let round = 0; round < 15; round++) {
      for (const sim of sims) sim.step(10);
      const moved = namesOf(entities).find((name) => !isDeepStrictEqual(sims[0].body(name), sims[1].body(name)));
      if (moved) throw new Error(`${moved} differs by tick ${sims[0].tick}`);
    }
  },

  /** Another unit of length changes no bit. It is a power of two, which rounds alike. */
  units({ createSimulation }, seed) {
    const { entities } = familyOf(seed);
    const metre = dice(seed).pick([2 ** -10, 2 ** 6]);
    const [plain, other] = [1, metre].map((unit) =>
      createSimulation({ entities: inUnits(entities, unit), settings: { gravity: { y: -G * unit } } }),
    );
    for (const sim of [plain, other]) sim.step(150);
    const moved = namesOf(entities).find((name) => plain.body(name).x * metre !== other.body(name).x);
    if (moved) throw new Error(`${moved} differs with a metre of ${metre}`);
  },

  /** Bodies that start inside each other come apart, and none is launched. */
  overlap({ createSimulation }, seed) {
    const entities = tangle(seed);
    const sim = createSimulation({ entities, settings: { gravity: { y: 0 } } });
    const names = namesOf(entities);
    for (let tick = 0; tick < ticksIn(3); tick++) {
      sim.step();
      atMost(sim, "the top speed", largest(names.map((name) => speedOf(sim.body(name)))), MAX_LAUNCH);
    }
    checkInRoom(sim, names);
    const hulls = entities.filter(({ mass }) => mass).map(({ name, collider }) => hullOf(collider, sim.body(name)));
    const depths = hulls.flatMap((a, i) =>
      hulls.slice(0, i).map((b) => penetration(a, b) / Math.min(a.innerRadius, b.innerRadius)),
    );
    atMost(sim, "the deepest overlap, in inner radii,", largest(depths), 0.05);
  },

  /** Through edits of every kind, nothing leaves, events pair up, and a restored world goes on alike. */
  edits(carom, seed) {
    const sim = edited(carom, seed);
    const twin = carom.createSimulation({ entities: familyOf(seed).entities });
    twin.restore(carom.decodeSnapshot(carom.encodeSnapshot(sim.snapshot())));
    for (const each of [sim, twin]) each.step(30);
    if (sim.hash() !== twin.hash()) throw new Error("a world restored after the edits goes another way");
  },

  /** After those edits, with damping, all falls asleep. They may have wedged bodies between things that cannot move. */
  settling(carom, seed) {
    const sim = edited(carom, seed);
    const names = dynamicNames(carom, sim);
    // A floor that the edits have left tilted is a drive: under damping, a disc rolls down it for minutes.
    sim.configure("gravity", { x: 0 });
    // Nothing would stop the spin of a body with fixed rotation.
    for (const name of names) sim.set(name, { mass: { linearDamping: 1, spinDamping: 1 }, velocity: { spin: 0 } });
    checkRests(sim, names);
  },
};
