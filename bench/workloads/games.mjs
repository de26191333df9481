// What games contain, at the sizes that games have, with sleep on.
import {
  box,
  chain,
  circle,
  container,
  dynamic,
  fixed,
  lattice,
  material,
  polar,
  random,
  range,
  scene,
  solid,
} from "../scene.mjs";
import { hingesAlong, prop, RAGDOLL_BONES, ragdoll } from "./pieces.mjs";

const wood = material({ e: 0.2, mu: 0.6 });
const elastic = material({ e: 1 });
const onEarth = (entities) => scene(entities, { g: 9.8, sleep: true });
/** At their default thresholds the peers would let the balls come to rest. */
const KEEP_BOUNCING = { bounceThreshold: 0 };

/** A dozen elastic balls, which shows the fixed cost of a tick. */
const toy = {
  name: "toy",
  aim: 1,
  params: { count: 12, ticks: 6000, seed: 1 },
  tuning: KEEP_BOUNCING,
  build({ count, seed }) {
    const between = random(seed);
    const balls = range(count).map((i) => {
      const place = { x: 0.5 + (i % 7), y: 1 + Math.floor(i / 7) };
      return solid(`ball${i}`, circle(0.15), elastic, { ...place, vx: between(-2, 2), vy: between(-2, 2) });
    });
    return onEarth([...container(elastic, 8, 6 + count / 7), ...balls]);
  },
};

/** Props that tumble over sloping ledges, in many small islands. */
const debris = {
  name: "debris",
  aim: 1.2,
  params: { count: 300, ticks: 480, seed: 2 },
  build({ count, seed }) {
    const between = random(seed);
    const columns = Math.ceil(count / 10);
    const ledges = lattice(Math.ceil(columns / 3), 4, (i, storey) => {
      const odd = storey % 2;
      return fixed(box(2.5, 0.2), wood, { x: 4.5 * i + 2 + odd, y: 3 + 3 * storey, angle: odd ? 0.6 : -0.6 });
    });
    const props = lattice(columns, 10, (i, j) => {
      const shape = prop(i + j, between(0.2, 0.35));
      return solid(`prop${i}.${j}`, shape, wood, { x: 1.5 * i + between(0.5, 1), y: 15 + 4 * j, spin: between(-3, 3) });
    });
    return onEarth([...container(wood, 1.5 * columns + 1), ...ledges, ...props]);
  },
};

/** Ten storeys of tiles with stacks of sleeping crates, beside a court in which a few balls bounce. */
const level = {
  name: "level",
  aim: 1.5,
  params: { count: 1020, ticks: 900, seed: 3 },
  tuning: KEEP_BOUNCING,
  // A section has 500 tiles and 50 crates, and adds one ball unless `balls` is given.
  build({ count, seed, sections = Math.ceil(count / 51), balls = sections }) {
    const between = random(seed);
    const tiles = lattice(10, 50 * sections, (storey, x) => fixed(box(1), wood, { x, y: 8 * storey }));
    const crates = lattice(sections, 10, (section, storey) =>
      range(5).map((i) =>
        solid(`crate${section}.${storey}.${i}`, box(0.8), wood, { x: 5 + 50 * section, y: 8 * storey + 0.9 + 0.8 * i }),
      ),
    );
    const court = [
      fixed(box(20, 0.2), elastic, { x: -20, y: 0, angle: 0 }),
      ...[-1, 1].map((side) => fixed(box(12, 0.2), elastic, { x: -20 + 10 * side, y: 6, angle: (side * Math.PI) / 2 })),
    ];
    const bouncing = range(balls).map((i) => {
      const y = between(2, 4) + 2.5 * Math.floor(i / 20);
      return solid(`ball${i}`, circle(0.2), elastic, { x: (i % 20) - 29.5, y, vx: between(-1, 1) });
    });
    return onEarth([...tiles, ...crates, ...court, ...bouncing]);
  },
};

/** Each body is followed by its hinge. */
const interleaved = (links, pitch, start) => {
  const hinges = hingesAlong(
    links.map(({ name }) => name),
    pitch,
    start,
  );
  return links.flatMap((link, i) => [link, hinges[i]]);
};

/** Chains of ten links that swing and touch nothing. */
const chains = {
  name: "chains",
  aim: 1.2,
  params: { count: 500, ticks: 480, pitch: 0.2, angle: -1 },
  build({ count, pitch, angle }) {
    const hanging = range(Math.ceil(count / 10)).flatMap((i) => {
      const links = range(10).map((j) => {
        const [dx, y] = polar((j + 0.5) * pitch, angle);
        return solid(`link${i}.${j}`, box(pitch, pitch / 5), material(), { x: 3 * i + dx, y, angle });
      });
      return interleaved(links, pitch, [3 * i, 0]);
    });
    return onEarth(hanging);
  },
};

/** Bridges of 40 planks, pinned at both ends, each with 40 props dropped on it. */
const bridges = {
  name: "bridges",
  aim: 1,
  params: { count: 400, ticks: 480, seed: 5 },
  build({ count, seed }) {
    const between = random(seed);
    function bridge(index) {
      const [left, y] = [30 * index, 10];
      const planks = range(40).map((i) =>
        solid(`plank${index}.${i}`, box(0.5, 0.125), wood, { x: left + 0.25 + i / 2, y, density: 20 }),
      );
      const farBank = { hinge: { a: planks.at(-1).name, anchorA: [0.25, 0], anchorB: [left + 20, y] } };
      const props = lattice(10, 4, (i, j) =>
        solid(`prop${index}.${i}.${j}`, prop(i + j, 0.3), wood, {
          x: left + 5 + i + between(0, 0.3),
          y: 12 + 3 * j,
          density: 5,
        }),
      );
      return [...interleaved(planks, 0.5, [left, y]), farBank, ...props];
    }
    return onEarth(range(Math.ceil(count / 80)).flatMap(bridge));
  },
};

/** Ragdolls that fall down a flight of stairs. */
const ragdolls = {
  name: "ragdolls",
  aim: 1,
  params: { count: 330, ticks: 360, seed: 6 },
  build({ count, seed }) {
    const between = random(seed);
    const stairs = range(30).map((i) => fixed(box(2, 0.6), wood, { x: 1 + i / 2, y: 17.7 - 0.6 * i }));
    const dolls = range(Math.ceil(count / RAGDOLL_BONES)).flatMap((i) =>
      ragdoll(`doll${i}`, [2.2 + (i % 6) + between(0, 0.3), 19 + 2 * Math.floor(i / 6)], i % 14),
    );
    return onEarth([...container(wood, 40), ...stairs, ...dolls]);
  },
};

const tyre = material({ mu: 0.9 });

/** Each wheel is driven against a hub, which slides on a spring. Cars collide only with the ground. */
function car(index) {
  const [x, y, chassis] = [8 * index, 2, `chassis${index}`];
  const onRoad = { layer: 2, mask: 1 };
  const suspension = (side) => {
    const [hub, wheel, axle] = [`hub${index}.${side}`, `wheel${index}.${side}`, { x: x + side, y: y - 0.5, kg: 10 }];
    return [
      dynamic(hub, { ...circle(0.2), ...onRoad, mask: 0 }, tyre, axle),
      dynamic(wheel, { ...circle(0.4), ...onRoad }, tyre, axle),
      { slider: { a: hub, b: chassis, anchorB: [side, -0.5], axis: [0, 1], lower: -0.25, upper: 0.25 } },
      { spring: { a: hub, b: chassis, anchorB: [side, 0.5], length: 1, stiffness: 5000, damping: 400 } },
      { hinge: { a: wheel, b: hub, motorSpeed: -12, maxTorque: 200 } },
    ];
  };
  return [
    dynamic(chassis, { ...box(3, 0.4), ...onRoad }, tyre, { x, y, kg: 100 }),
    ...suspension(-1),
    ...suspension(1),
  ];
}

const cars = {
  name: "cars",
  aim: 1,
  params: { count: 200, ticks: 600 },
  build({ count }) {
    const fleet = Math.ceil(count / 5);
    // From right to left, which is the side up for Box2D.
    const hills = range(16 * fleet + 200)
      .map((i) => 8 * fleet + 80 - i / 2)
      .map((x) => [x, 0.6 * Math.sin(x / 3) + 0.25 * Math.sin(x / 1.1)]);
    return onEarth([fixed(chain(hills), tyre), ...range(fleet).flatMap(car)]);
  },
};

/** Crates in a closed room, blown apart four times. */
const blast = {
  name: "blast",
  aim: 1,
  params: { count: 150, ticks: 800, seed: 7 },
  activity: () => ({ kind: "blasts", centre: [2, 0.5], speed: 30, rounds: [2, 7, 12, 17] }),
  build({ count, seed }) {
    const between = random(seed);
    const crates = range(count).map((i) =>
      solid(`crate${i}`, box(0.2), wood, {
        x: 0.27 + 0.23 * (i % 16) + between(0, 0.02),
        y: 0.15 + 0.23 * Math.floor(i / 16),
      }),
    );
    return onEarth([...container(wood, 4, 4 + count / 60), ...crates]);
  },
};

/** Lines of sight 15 m long, cast after every tick across a field of shapes of which a fifth move. */
const rays = {
  name: "rays",
  aim: 2,
  params: { count: 5000, ticks: 120, seed: 8, lines: 500 },
  activity({ count, seed, lines }) {
    const between = random(seed + 1);
    const crossing = () => 2 * Math.floor(between(1, Math.ceil(Math.sqrt(count))));
    function line() {
      const [x, y] = [crossing(), crossing()];
      const [dx, dy] = polar(15, between(0, 2 * Math.PI));
      return [
        [x, y],
        [x + dx, y + dy],
      ];
    }
    return { kind: "rays", lines: range(lines).map(line) };
  },
  build({ count, seed }) {
    const between = random(seed);
    const side = Math.ceil(Math.sqrt(count));
    const field = lattice(side, side, (i, j) => {
      const [x, y] = [i, j].map((cell) => 2 * cell + 1 + between(-0.4, 0.4));
      if ((i + j) % 5) return fixed(prop(i + 3 * j, 0.3), wood, { x, y });
      return solid(`ball${i}.${j}`, circle(0.2), elastic, { x, y, vx: between(-1, 1), vy: between(-1, 1) });
    });
    return scene([...container(wood, 2 * side, 2 * side), ...field]);
  },
};

export const games = [toy, debris, level, chains, bridges, ragdolls, cars, blast, rays];
