// Small scenes that the tests of the lab and of authoring share.
export const floor = { name: "floor", collider: { shape: "plane" } };

export const ball = (name, x, y = 1, more = {}) => ({
  name,
  position: { x, y },
  mass: { kg: 1 },
  material: "rubber",
  collider: { shape: "circle", radius: 0.1 },
  ...more,
});

const wall = (x, angle) => ({ position: { x, angle }, collider: { shape: "plane" } });

/** Chaotic enough that any slip in a replay shows in the hash. The keys push "player". */
export const court = {
  entities: [
    floor,
    wall(-1, -Math.PI / 2),
    wall(1, Math.PI / 2),
    ball("player", 0, 0.5, { thrust: { acceleration: 20 } }),
    ...[1, 2, 3, 4].map((i) => ball(`ball ${i}`, 0.07 * i - 0.2, 0.6 + 0.3 * i, { velocity: { x: i - 2.5 } })),
  ],
};

export function repeat(times, action) {
  for (let i = 0; i < times; i++) action(i);
}
