// Seeded scenes of the kinds that solvers get wrong. Each fills a closed room, and no two of its bodies start in touch.
import { toWorld } from "../../../bench/geometry.mjs";
import {
  box,
  chain,
  circle,
  dynamic,
  lattice,
  material,
  polar,
  random,
  range,
  rectangle,
  segment,
} from "../../../bench/scene.mjs";
import { prop, ragdoll } from "../../../bench/workloads/pieces.mjs";

export const ROOM = { width: 8, height: 6 };

/** Numbers, whole numbers, choices and materials from one seed. */
export function dice(seed) {
  const between = random(seed);
  const whole = (least, most) => Math.floor(between(least, most + 1));
  return {
    between,
    whole,
    pick: (items) => items[whole(0, items.length - 1)],
    /** Every factor of ten is as likely as any other. */
    magnitude: (least, most) => least * (most / least) ** between(),
    surface: () => material({ e: between(0, 0.6), mu: between(0.3, 0.9), muRolling: between(0.02, 0.06) }),
    thrown: (speed) => ({ vx: between(-speed, speed), vy: between(-speed, speed), spin: between(-speed, speed) }),
  };
}

/** Bare segments, a chain or thin slabs. They have no material, so each body's own applies. */
function walls({ pick }) {
  const { width, height } = ROOM;
  const corners = rectangle(0, 0, width, height);
  const slab = (x, y, collider) => ({ position: { x, y }, collider });
  return pick([
    corners.map((corner, i) => ({ collider: segment(corner, corners[(i + 1) % 4]) })),
    [{ collider: chain(corners, true) }],
    [
      ...[-0.1, height + 0.1].map((y) => slab(width / 2, y, box(width + 0.4, 0.2))),
      ...[-0.1, width + 0.1].map((x) => slab(x, height / 2, box(0.2, height))),
    ],
  ]).map((wall, i) => ({ name: `wall${i}`, position: { x: 0, y: 0 }, ...wall }));
}

/** Rows of up to ten props, from the height `y` upwards. */
const props = ({ between, whole, surface, thrown }, count, y, kgOf = () => between(0.5, 4)) =>
  range(count).map((i) => {
    const place = { x: 0.85 + 0.7 * (i % 10), y: y + 0.7 * Math.floor(i / 10), angle: between(-3, 3) };
    return dynamic(`prop${i}`, prop(whole(0, 3), between(0.1, 0.28)), surface(), {
      ...place,
      ...thrown(2),
      kg: kgOf(),
    });
  });

const midpoint = ({ position: p }, { position: q }) => [(p.x + q.x) / 2, (p.y + q.y) / 2];
const pin = (kind, a, b, fields = {}) => ({ [kind]: { a: a.name, b: b.name, at: midpoint(a, b), ...fields } });
const rod = (a, b) => ({ rod: { a: a.name, b: b.name } });
const nail = ({ name, position: { x, y } }) => ({ hinge: { a: name, at: [x, y] } });

/** A tilted grid of bodies, and the pairs of them that are neighbours along its columns and rows. */
function mesh(roll, columns, rows, collider) {
  const [pose, surface, kg] = [
    { x: 4, y: 2.3, angle: roll.between(-0.5, 0.5) },
    roll.surface(),
    roll.magnitude(0.1, 10),
  ];
  const nodes = lattice(columns, rows, (i, j) => {
    const [x, y] = toWorld(pose, [0.4 * (i - (columns - 1) / 2), 0.4 * ((rows - 1) / 2 - j)]);
    return dynamic(`node${i}.${j}`, collider, surface, { x, y, angle: pose.angle, kg });
  });
  const neighbours = nodes.flatMap((node, n) => [
    ...(n % rows ? [[node, nodes[n - 1]]] : []),
    ...(n >= rows ? [[node, nodes[n - rows]]] : []),
  ]);
  return { nodes, neighbours, topCorners: [nodes[0], nodes.at(-rows)] };
}

/** Capsules hinged end to end through `points`. */
function links(points, surface, kgOf) {
  const bodies = points.slice(1).map(([x, y], i) => {
    const [dx, dy] = [x - points[i][0], y - points[i][1]];
    const half = Math.hypot(dx, dy) / 2 - 0.03;
    const place = { x: x - dx / 2, y: y - dy / 2, angle: Math.atan2(dy, dx) };
    return dynamic(`link${i}`, segment([-half, 0], [half, 0], 0.05), surface, { ...place, kg: kgOf(i) });
  });
  return [
    ...bodies,
    ...bodies.slice(1).map(({ name }, i) => ({ hinge: { a: name, b: `link${i}`, at: points[i + 1] } })),
  ];
}

/**
 * Each is { build(dice) -> entities }. With `swings`, something hangs or spins without friction, and would never rest.
 * With `sprung`, springs that start relaxed hold some of the energy. With `loops`, joints are redundant, and give a little.
 */
const FAMILIES = {
  net: {
    swings: true,
    loops: true,
    build(roll) {
      const { nodes, neighbours, topCorners } = mesh(roll, roll.whole(3, 7), roll.whole(3, 6), circle(0.12));
      return [
        ...nodes,
        ...neighbours.map(([a, b]) => pin("hinge", a, b)),
        ...topCorners.slice(roll.whole(0, 1)).map(nail),
        ...props(roll, 6, 4.8),
      ];
    },
  },
  cloth: {
    swings: true,
    loops: true,
    build(roll) {
      const { nodes, neighbours, topCorners } = mesh(roll, roll.whole(3, 8), roll.whole(3, 6), circle(0.06));
      return [...nodes, ...neighbours.map(([a, b]) => rod(a, b)), ...topCorners.map(nail), ...props(roll, 6, 4.8)];
    },
  },
  truss: {
    swings: true,
    loops: true,
    build(roll) {
      const { nodes, neighbours } = mesh(roll, roll.whole(3, 10), 2, circle(0.1));
      // Both diagonals of each bay, which is one more than it needs.
      const braces = nodes.slice(2).map((node, n) => rod(node, nodes[n ^ 1]));
      return [...nodes, ...neighbours.map(([a, b]) => rod(a, b)), ...braces, ...props(roll, 8, 4.8)];
    },
  },
  welded: {
    loops: true,
    build(roll) {
      const { nodes, neighbours } = mesh(roll, roll.whole(2, 6), roll.whole(2, 5), box(0.38));
      return [...nodes, ...neighbours.map(([a, b]) => pin("weld", a, b)), ...props(roll, 8, 4.8)];
    },
  },
  necklace: {
    loops: true,
    build(roll) {
      const [count, radius] = [roll.whole(5, 20), roll.between(0.9, 1.6)];
      const points = range(count + 1)
        .map((i) => polar(radius, (2 * Math.PI * i) / count))
        .map(([x, y]) => [x + 4, y + 2.2]);
      const clasp = { hinge: { a: "link0", b: `link${count - 1}`, at: points[0] } };
      return [...links(points, roll.surface(), () => roll.between(0.5, 2)), clasp, ...props(roll, 8, 4.8)];
    },
  },
  wrecker: {
    swings: true,
    build(roll) {
      const [count, angle, load] = [roll.whole(4, 16), roll.between(-1, 0.1), roll.magnitude(1, 1000)];
      const points = range(count + 1)
        .map((i) => polar((3.2 * i) / count, angle))
        .map(([x, y]) => [x + 4, y + 3.7]);
      const hanging = links(points, roll.surface(), (i) => (i === count - 1 ? load : 1));
      return [...hanging, { hinge: { a: "link0", at: points[0] } }, ...props(roll, 10, 0.4)];
    },
  },
  ragdolls: {
    build(roll) {
      const dolls = range(roll.whole(1, 4)).flatMap((i) => ragdoll(`doll${i}`, [2.5 + i, roll.between(0.1, 2.5)], i));
      return [...dolls, ...props(roll, 5, 4.8, () => roll.between(0.01, 0.2))];
    },
  },
  planks: {
    build(roll) {
      const posts = [1.5, 4, 6.5].map((x) => ({ name: `post${x}`, position: { x, y: 0.5 }, collider: box(0.2, 1) }));
      const planks = range(roll.whole(2, 7)).map((i) => {
        const state = {
          x: roll.between(3, 5),
          y: 1.15 + 0.3 * i,
          angle: roll.between(-0.04, 0.04),
          kg: roll.magnitude(0.2, 5),
        };
        return dynamic(`plank${i}`, box(roll.between(2, 5.5), roll.between(0.02, 0.06)), roll.surface(), state);
      });
      return [...posts, ...planks, ...props(roll, 20, 4)];
    },
  },
  masses: { build: (roll) => props(roll, roll.whole(20, 50), 0.5, () => roll.magnitude(1, 1000)) },
  parts: {
    build: (roll) =>
      range(roll.whole(4, 12)).flatMap((i) => {
        const place = { x: 1.3 + 1.8 * (i % 4), y: 1 + 1.8 * Math.floor(i / 4), angle: roll.between(-3, 3) };
        const {
          collider,
          material: _,
          ...frame
        } = dynamic(`frame${i}`, box(0.8, 0.1), undefined, { ...place, ...roll.thrown(4), kg: roll.magnitude(1, 30) });
        const parts = range(roll.whole(2, 5)).map((j) => ({
          name: `part${i}.${j}`,
          part: {
            of: frame.name,
            x: roll.between(-0.35, 0.35),
            y: roll.between(-0.35, 0.35),
            angle: roll.between(-3, 3),
          },
          collider: { ...prop(roll.whole(0, 3), roll.between(0.1, 0.28)), sensor: j === 3 },
          material: roll.surface(),
        }));
        return [{ ...frame, ...(i % 2 && { collider }) }, ...parts];
      }),
  },
  vehicles: {
    sprung: true,
    swings: true,
    build: (roll) => [
      ...[2, 6].flatMap((x) => {
        const [y, flight] = [roll.between(1, 3.5), { vx: roll.between(-4, 4) }];
        const chassis = dynamic(`chassis${x}`, box(2, 0.3), roll.surface(), {
          x,
          y,
          ...flight,
          kg: roll.magnitude(5, 1000),
        });
        const spring = { frequency: roll.between(1, 6), dampingRatio: roll.between(0.2, 1), lower: -0.2, upper: 0.2 };
        const axles = [x - 0.8, x + 0.8].flatMap((at) => [
          dynamic(`tyre${at}`, circle(0.3), roll.surface(), { x: at, y: y - 0.4, ...flight }),
          { wheel: { a: `tyre${at}`, b: chassis.name, at: [at, y - 0.4], ...spring } },
        ]);
        const aerial = dynamic(`aerial${x}`, box(0.08, 0.5), roll.surface(), { x, y: y + 0.4, ...flight });
        const mount = pin(roll.pick(["hinge", "weld", "target"]), aerial, chassis, {
          frequency: roll.between(3, 10),
          dampingRatio: 0.5,
        });
        return [chassis, ...axles, aerial, mount];
      }),
      ...props(roll, 8, 4.8),
    ],
  },
  clockwork: {
    swings: true,
    build(roll) {
      const cogs = range(roll.whole(2, 4)).map((i) =>
        dynamic(`cog${i}`, box(0.9, 0.2), roll.surface(), { x: 2.4 + 1.1 * i, y: 2, kg: roll.magnitude(1, 50) }),
      );
      const gears = cogs.slice(1).map(({ name }, i) => ({
        gear: { a: name, b: `cog${i}`, ratio: roll.pick([-1, 1]) * roll.magnitude(0.3, 3) },
      }));
      const pans = [0.9, 7.1].map((x, i) =>
        dynamic(`pan${i}`, box(0.8, 0.3), roll.surface(), { x, y: 1.5, kg: roll.magnitude(1, 100) }),
      );
      const pulley = {
        a: "pan0",
        b: "pan1",
        anchorA: [0, 0.15],
        anchorB: [0, 0.15],
        groundA: [0.9, 5.9],
        groundB: [7.1, 5.9],
        ratio: roll.between(0.5, 2),
      };
      return [...cogs, ...cogs.map(nail), ...gears, ...pans, { pulley }, ...props(roll, 14, 4)];
    },
  },
};

export const FAMILY_NAMES = Object.keys(FAMILIES);

/** The families take turns, so any run of seeds covers them all. */
export function familyOf(seed) {
  const name = FAMILY_NAMES[seed % FAMILY_NAMES.length];
  const { build, ...traits } = FAMILIES[name];
  const roll = dice(seed);
  const entities = [...walls(roll), ...build(roll)].map((entity, i) => ({ name: `joint${i}`, ...entity }));
  return { name, ...traits, entities };
}

/** Props thrown together at one spot, so that they start deep inside each other. */
export function tangle(seed) {
  const roll = dice(seed);
  const [x, y] = [roll.between(1, 7), roll.pick([0.6, 3])];
  const heap = props(roll, roll.whole(2, 25), 0).map((body) => {
    const position = { x: x + roll.between(-0.4, 0.4), y: y + roll.between(-0.4, 0.4), angle: body.position.angle };
    return { ...body, position, velocity: {} };
  });
  return [...walls(roll), ...heap];
}
