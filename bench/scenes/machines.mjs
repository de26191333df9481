// Joints and contacts at work together.
import { toLocal } from "../geometry.mjs";
import { box, chain, circle, dynamic, fixed, lattice, material, polar, range, solid } from "../scene.mjs";
import { bar, ground, ICE, kinematic, partOf, RUBBER, statesOf, WOOD } from "./tools.mjs";

/** Uneven ground up to `length`, level for the first 6 m. It runs from right to left, which is the side up for Box2D. */
function road(length, roughness) {
  const heightAt = (x) => (x < 6 ? 0 : roughness * (1 - Math.cos(x - 6)) * (1 + 0.4 * Math.sin(x / 3)));
  const points = range(2 * length + 60).map((i) => length - i / 2);
  return fixed(chain(points.map((x) => [x, heightAt(x)])), RUBBER);
}

const CARGO = 6;

const truck = {
  name: "truck",
  seconds: 12,
  entities() {
    const bed = solid("bed", box(4, 0.25), WOOD, { y: 1, density: 300 });
    const sides = [partOf(bed, box(0.12, 1.2), { x: -1.94, y: 0.72 }), partOf(bed, box(1, 1.2), { x: 1.5, y: 0.72 })];
    const axles = [-1.4, 1.5].flatMap((x) => [
      solid(`tyre${x}`, circle(0.5), RUBBER, { x, y: 0.5, density: 40 }),
      {
        wheel: {
          a: `tyre${x}`,
          b: "bed",
          at: [x, 0.5],
          frequency: 2,
          dampingRatio: 0.7,
          lower: -0.25,
          upper: 0.25,
          motorSpeed: -8,
          maxTorque: 900,
        },
      },
    ]);
    const cargo = range(CARGO).map((i) =>
      solid(`cargo${i}`, box(0.5), WOOD, { x: 0.7 * (i % 4) - 1.5, y: 1.4 + 0.52 * (i >> 2), density: 40 }),
    );
    return [road(70, 0.15), bed, ...sides, ...axles, ...cargo];
  },
  expects: ["m driven with all the cargo aboard", 38, 48],
  outcome(world) {
    const bed = world.body("bed");
    const aboard = statesOf(world, "cargo", CARGO)
      .map(({ x, y }) => toLocal(bed, [x, y]))
      .every(([x, y]) => Math.abs(x) < 2 && y > 0);
    return aboard ? bed.x : 0;
  },
};

/** A loop of 28 hinged links, driven by friction from three wheels. */
const tank = {
  name: "tank",
  seconds: 10,
  entities() {
    const [radius, half, y] = [0.46, 1.2, 0.52];
    const end = (side) =>
      range(6)
        .map((i) => polar(radius, (Math.PI * (i - 3)) / 6))
        .map(([dx, dy]) => [side * (half + dx), y + side * dy]);
    const run = (side) => range(8).map((i) => [side * half * (1 - i / 4), y + side * radius]);
    const pins = [...end(1), ...run(1), ...end(-1), ...run(-1)];
    const track = pins.flatMap((at, i) => [
      bar(`link${i}`, at, pins[(i + 1) % pins.length], 0.05, RUBBER, { density: 100 }),
      { hinge: { a: `link${i}`, b: `link${(i || pins.length) - 1}`, at } },
    ]);
    const wheels = [-half, 0, half].flatMap((x) => [
      solid(`wheel${x}`, circle(0.39), RUBBER, { x, y, density: 40 }),
      { hinge: { a: `wheel${x}`, b: "hull", at: [x, y], motorSpeed: -5, maxTorque: 300 } },
    ]);
    return [road(40, 0.08), solid("hull", box(2.4, 0.3), ICE, { y, density: 200 }), ...wheels, ...track];
  },
  expects: ["m driven", 17, 24],
  outcome: (world) => world.body("hull").x,
};

const WAGONS = 8;

const train = {
  name: "train",
  seconds: 12,
  entities() {
    function wagon(i) {
      const [name, x] = [`wagon${i}`, 3 - 2.6 * i];
      const wheels = [x - 0.7, x + 0.7].flatMap((at, j) => [
        dynamic(`wheel${i}.${j}`, circle(0.3), RUBBER, { x: at, y: 0.3, kg: 10 }),
        { hinge: { a: `wheel${i}.${j}`, b: name, at: [at, 0.3], ...(!i && { motorSpeed: -10, maxTorque: 2000 }) } },
      ]);
      const coupling = i ? [{ rod: { a: name, b: `wagon${i - 1}`, anchorA: [1, 0], anchorB: [-1, 0] } }] : [];
      return [dynamic(name, box(2, 0.5), WOOD, { x, y: 0.7, kg: i ? 200 : 2000 }), ...wheels, ...coupling];
    }
    return [road(60, 0.06), ...range(WAGONS).flatMap(wagon)];
  },
  expects: ["m that the last wagon has moved", 32, 36],
  outcome: (world) => world.body(`wagon${WAGONS - 1}`).x - 3 + 2.6 * (WAGONS - 1),
};

/** A counterweight 100 times the stone swings an arm into its stop. */
const catapult = {
  name: "catapult",
  seconds: 4,
  entities() {
    const arm = solid("arm", box(5, 0.15), WOOD, { x: -1.5, y: 3, density: 10 });
    return [
      ground(),
      arm,
      partOf(arm, box(0.1, 0.4), { x: -2.45, y: 0.27 }),
      { hinge: { a: "arm", at: [0, 3], lower: -0.8, upper: 0.1 } },
      dynamic("weight", box(0.8), WOOD, { x: 1, y: 2.2, kg: 200 }),
      { hinge: { a: "weight", b: "arm", at: [1, 3] } },
      dynamic("stone", circle(0.15), WOOD, { x: -3.74, y: 3.225, kg: 2 }),
    ];
  },
  watch: (world) => world.body("stone").y,
  expects: ["m that the stone rises to", 8, 14],
};

/** A crank, a rod and a slider close a loop, and the piston juggles a stack of crates. */
const piston = {
  name: "piston",
  seconds: 10,
  entities: () => [
    ...[-0.7, 0.7].map((x) => fixed(box(0.2, 12), ICE, { x, y: 8 })),
    bar("crank", [0, 0], [0, 0.5], 0.08, ICE, { density: 50 }),
    bar("rod", [0, 0.5], [0, 2.7], 0.06, ICE, { density: 20 }),
    solid("piston", box(1.1, 0.4), WOOD, { y: 2.7, density: 20 }),
    { hinge: { a: "crank", at: [0, 0], motorSpeed: 2 * Math.PI, maxTorque: 1e5 } },
    { hinge: { a: "rod", b: "crank", at: [0, 0.5] } },
    { hinge: { a: "piston", b: "rod", at: [0, 2.7] } },
    { slider: { a: "piston", at: [0, 2.7], axis: [0, 1] } },
    ...range(5).map((i) => solid(`crate${i}`, box(0.8, 0.5), WOOD, { y: 3.15 + i / 2, density: 30 })),
  ],
  watch(world) {
    const { angle } = world.body("crank");
    const exact = 0.5 * Math.sin(angle) + Math.sqrt(2.2 ** 2 - (0.5 * Math.cos(angle)) ** 2);
    return 1000 * Math.abs(world.body("piston").y - exact);
  },
  expects: ["mm that the piston is ever off the crank's geometry", 0, 10],
};

/** Three crossed stages, closed by a motor on one foot, lift a load five times their weight. */
const scissorLift = {
  name: "scissor-lift",
  seconds: 8,
  entities() {
    const inFrame = (body) => ({ ...body, collider: { ...body.collider, group: "lift" } });
    const stages = range(3).flatMap((i) => {
      const [low, high] = [0.8 * i, 0.8 * i + 0.8];
      const arms = [-1, 1].map((side) =>
        inFrame(bar(`arm${i}.${side}`, [side, low], [-side, high], 0.05, WOOD, { density: 20 })),
      );
      const feet = i
        ? [-1, 1].map((side) => ({ hinge: { a: `arm${i}.${side}`, b: `arm${i - 1}.${-side}`, at: [side, low] } }))
        : [];
      return [...arms, ...feet, { hinge: { a: arms[0].name, b: arms[1].name, at: [0, low + 0.4] } }];
    });
    const shoe = (name, y, rail) => [
      inFrame(dynamic(name, box(0.15), WOOD, { x: 1, y, kg: 2 })),
      { slider: { a: name, at: [1, y], ...rail } },
    ];
    return [
      ...stages,
      inFrame(solid("deck", box(2.6, 0.15), WOOD, { y: 2.4, density: 20 })),
      ...shoe("foot", 0, { lower: -0.8, upper: 0, motorSpeed: -0.2, maxForce: 5e4 }),
      ...shoe("head", 2.4, { b: "deck" }),
      { hinge: { a: "arm0.-1", at: [-1, 0] } },
      { hinge: { a: "arm0.1", b: "foot", at: [1, 0] } },
      { hinge: { a: "arm2.1", b: "deck", at: [-1, 2.4] } },
      { hinge: { a: "arm2.-1", b: "head", at: [1, 2.4] } },
      dynamic("load", box(0.8), WOOD, { x: -0.4, y: 2.875, kg: 200 }),
    ];
  },
  expects: ["m that the deck is short of its full height", -0.02, 0.05],
  outcome: (world) => 3 * Math.sqrt(2 ** 2 + 0.8 ** 2 - 1.2 ** 2) - world.body("deck").y,
};

const [BEADS, PEG, BEAD] = [60, 0.5, 0.05];
const BEAD_PITCH = (Math.PI * (PEG + BEAD)) / 15;

/** A smooth rope of beads, hung unevenly, runs off a peg. */
const ropeOverPeg = {
  name: "rope-over-peg",
  seconds: 1.5,
  entities() {
    function place(i) {
      const along = i - 20;
      const [x, y] = polar(PEG + BEAD, (Math.PI * Math.min(15, Math.max(0, along))) / 15);
      return { x, y: y - BEAD_PITCH * Math.max(0, -along, along - 15) };
    }
    const beads = range(BEADS).map((i) => dynamic(`bead${i}`, circle(BEAD), ICE, place(i)));
    return [
      fixed(circle(PEG), ICE),
      ...beads,
      ...beads.slice(1).map(({ name }, i) => ({ rod: { a: name, b: `bead${i}` } })),
    ];
  },
  expects: ["kinetic energy over the height lost", 0.95, 1.01],
  outcome(world) {
    const starts = ropeOverPeg.entities().filter(({ mass }) => mass);
    const beads = statesOf(world, "bead", BEADS);
    const kinetic = beads.reduce((total, { vx, vy }) => total + (vx * vx + vy * vy) / 2, 0);
    return kinetic / beads.reduce((total, { y }, i) => total + 9.8 * (starts[i].position.y - y), 0);
  },
};

/** A platform that starts and stops at once takes a tower up, across and down. */
const elevator = {
  name: "elevator",
  seconds: 12,
  entities: () => [
    kinematic("platform", box(4, 0.3), RUBBER, { y: -0.15 }),
    ...lattice(3, 4, (i, j) => solid(`crate${4 * i + j}`, box(0.9, 0.5), RUBBER, { x: i - 1, y: 0.25 + j / 2 })),
  ],
  script(world, tick) {
    const legs = { 60: [0, 2], 180: [0, 0], 300: [0.4, 0], 420: [0, 0], 480: [0, -2], 600: [0, 0] };
    if (legs[tick]) world.setVelocity("platform", ...legs[tick]);
  },
  expects: ["m that the top crate has shifted on it", 0, 0.1],
  outcome(world) {
    const [{ x, y }, platform] = [world.body("crate7"), world.body("platform")];
    return Math.hypot(x - platform.x, y - platform.y - 1.9);
  },
};

const COINS = 120;

/** A block goes to and fro on a shelf of thin coins, and tips some off its edge. */
const coinPusher = {
  name: "coin-pusher",
  seconds: 14,
  region: { left: -3, bottom: -2 },
  entities() {
    const metal = material({ e: 0.2, mu: 0.3 });
    const coins = range(COINS).map((i) =>
      solid(`coin${i}`, box(0.3, 0.05), metal, {
        x: 0.3 + 0.36 * (i % 10) + 0.013 * (i % 7),
        y: 0.1 + 0.12 * Math.floor(i / 10),
        angle: 0.04 * ((i % 5) - 2),
      }),
    );
    return [
      { ...ground(), position: { y: -2 } },
      fixed(box(8, 2), metal, { y: -1 }),
      kinematic("pusher", box(3, 1.5), metal, { x: -1.5, y: 0.75 }),
      ...coins,
    ];
  },
  script: (world, tick) => tick % 120 === 60 && world.setVelocity("pusher", tick % 240 === 60 ? 0.8 : -0.5, 0),
  expects: ["coins inside the pusher or the shelf", 0, 0],
  outcome(world) {
    const front = world.body("pusher").x + 1.5;
    return statesOf(world, "coin", COINS).filter(({ x, y }) => (x < front && y > 0 && y < 1.5) || (x < 4 && y < 0))
      .length;
  },
};

export const machines = [truck, tank, train, catapult, piston, scissorLift, ropeOverPeg, elevator, coinPusher];
