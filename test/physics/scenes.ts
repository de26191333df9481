// Busy scenes, as lists of entities. The hash check between JavaScript engines runs them too.
import {
  box,
  circle,
  container,
  dynamic,
  material,
  path,
  plane,
  polygon,
  random,
  segment,
} from "../../bench/scene.mjs";
import { toLocal, toWorld } from "./mechanics.ts";

/** A cue ball about to hit a rack of 15. For a world without gravity. */
export function poolBreak() {
  const [radius, surface] = [0.0286, material({ e: 0.95, mu: 0.05 })];
  const rack = [0, 1, 2, 3, 4].flatMap((row) =>
    Array.from({ length: row + 1 }, (_, i) => {
      const place = { x: 1.8 + row * Math.sqrt(3) * radius, y: 0.6 + (2 * i - row) * radius };
      return dynamic(`b${row}.${i}`, circle(radius), surface, place);
    }),
  );
  return [
    ...container(surface, 2.4, 1.2),
    dynamic("cue", circle(radius), surface, { x: 0.6, y: 0.59, vx: 8 }),
    ...rack,
  ];
}

/** Six boxes that lean too far. */
export function topplingStack() {
  const surface = material({ e: 0.2, mu: 0.4, muStatic: 0.6 });
  const boxes = [0, 1, 2, 3, 4, 5].map((i) => dynamic(`b${i}`, box(0.2), surface, { x: 0.045 * i, y: 0.1 + 0.2 * i }));
  return [plane(surface, {}), ...boxes];
}

/** An L, which is concave. */
export const L_OUTLINE = path([-2, -2, 2, -2, 2, -1, 0, -1, 0, 2, -2, 2]);

/** Each stays within `r` of its origin. */
const SHAPES = [
  (r) => circle(r),
  (r, between) => box(r * between(0.4, 1.4), r * between(0.4, 1.4)),
  (r, between) => segment([-0.6 * r, 0], [r * between(0, 0.6), 0], r * between(0.15, 0.4)),
  (r, between) => {
    const corners = Math.floor(between(3, 9));
    const angles = Array.from({ length: corners }, (_, i) => ((i + between(0, 0.5)) * 2 * Math.PI) / corners);
    return polygon(angles.map((angle) => [r * (0.2 + 0.8 * Math.cos(angle)), 0.8 * r * Math.sin(angle)]));
  },
  (r) => polygon(L_OUTLINE.map(([x, y]) => [(x * r) / 3, (y * r) / 3])),
];

/** A joint that is already satisfied where the two bodies stand. */
function jointBetween(kind, first, second, between) {
  const [p, q] = [first.position, second.position];
  const ends = { a: first.name, b: second.name };
  if (["rod", "rope", "spring"].includes(kind)) {
    const [anchorA, anchorB] = [
      [between(-0.1, 0.1), 0],
      [0, between(-0.1, 0.1)],
    ];
    const [from, to] = [toWorld(p, anchorA), toWorld(q, anchorB)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) * (kind === "rope" ? between(1, 1.3) : 1);
    const springy = kind === "spring" && { stiffness: between(5, 40), damping: Math.max(0, between(-1, 1)) };
    return { [kind]: { ...ends, anchorA, anchorB, length, ...springy } };
  }
  const middle = [(p.x + q.x) / 2, (p.y + q.y) / 2];
  const pinned = { ...ends, anchorA: toLocal(p, middle), anchorB: toLocal(q, middle) };
  const limits = { lower: -between(0.1, 0.6), upper: between(0.1, 0.6) };
  if (kind === "slider") return { slider: { ...pinned, ...limits, axis: [1, between(-1, 1)] } };
  return { [kind]: { ...pinned, ...(kind === "hinge" && between() < 0.5 && limits) } };
}

export const ROOM = { width: 4, height: 3 };

/** Twelve moving bodies of every shape, apart from each other within ROOM. Six joints, one of each kind, tie them. */
export function randomBodies(seed, { jointed = true, elastic = false, speed = 3 } = {}) {
  const between = random(seed);
  const bodies = Array.from({ length: 12 }, (_, i) => {
    const mu = between(0, 0.8);
    const rough = { e: between(0, 1), mu, muStatic: mu * between(1, 1.4), muRolling: between(0, 0.05) };
    const collider = SHAPES[(i + seed) % SHAPES.length](between(0.15, 0.4), between);
    return dynamic(`b${i}`, collider, material(elastic ? { e: 1 } : rough), {
      x: (i % 4) + between(0.42, 0.58),
      y: Math.floor(i / 4) + between(0.42, 0.58),
      angle: between(-3, 3),
      vx: between(-speed, speed),
      vy: between(-speed, speed),
      spin: between(-2, 2) * speed,
      kg: between(0.5, 4),
    });
  });
  if (!jointed) return bodies;
  const kinds = ["rod", "rope", "spring", "hinge", "slider", "weld"];
  const neighbours = [
    [0, 1],
    [1, 2],
    [2, 6],
    [4, 8],
    [8, 9],
    [10, 11],
  ];
  const joints = neighbours.map(([a, b], i) => jointBetween(kinds[(i + seed) % 6], bodies[a], bodies[b], between));
  return [...bodies, ...joints];
}

/** ROOM's walls, of a kind that depends on the seed. They have no material, so each body's own applies. */
export function room(seed) {
  const { width, height } = ROOM;
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const slab = (x, y, collider) => ({ position: { x, y }, collider });
  return [
    container(undefined, width, height),
    corners.map((corner, i) => ({ collider: segment(corner, corners[(i + 1) % 4], 0) })),
    [{ collider: { shape: "chain", points: corners, loop: true } }],
    [
      ...[-0.05, height + 0.05].map((y) => slab(width / 2, y, box(width + 0.2, 0.1))),
      ...[-0.05, width + 0.05].map((x) => slab(x, height / 2, box(0.1, height))),
    ],
  ][seed % 4];
}

export const randomRoom = (seed, options = {}) => [...room(seed), ...randomBodies(seed, options)];
