// Bodies that meet each other and the walls at once, where the solver gives the rebounds.
import { expect, test } from "vitest";
import { box, circle, container, dynamic, G, material, polygon, range, ring, segment, simulate } from "../kit.ts";
import { energy } from "../mechanics.ts";
import { dice } from "./families.mjs";

const STIFFNESS = 60;
const JOINTS = {
  nothing: [],
  rod: [{ rod: { a: "a", b: "b", anchorA: [0.05, 0] } }],
  hinge: [{ hinge: { a: "a", b: "b", at: [1.35, 1] } }],
  gear: [{ gear: { a: "a", b: "b", ratio: 2 } }],
  spring: [{ spring: { a: "a", b: "b", length: 0.7, stiffness: STIFFNESS } }],
};

function threeBodies(seed, surface) {
  const { between, whole, pick, magnitude } = dice(seed);
  const shape = () =>
    pick([circle(between(0.1, 0.25)), box(between(0.1, 0.4), between(0.1, 0.4)), polygon(ring(whole(3, 6), 0.2))]);
  const motion = () => ({ angle: between(0, 6), vx: between(-6, 6), vy: between(-6, 6), spin: between(-12, 12) });
  return Object.entries({ a: [1, 1], b: [1.7, 1], c: [1.4, 1.8] }).map(([name, [x, y]]) =>
    dynamic(name, shape(), surface, { x, y, kg: magnitude(0.5, 5), ...motion() }),
  );
}

/** Slack ropes to bodies on the roof make the three a crowd, and do nothing else. */
const crowd = (surface) => [
  ...range(9).flatMap((i) => [
    dynamic(`far${i}`, box(0.1), surface, { x: 0.2 + 0.28 * i, y: 50 }),
    { rope: { a: `far${i}`, b: "abc"[i % 3], length: 500 } },
  ]),
  ...range(2).map((i) => ({ rope: { a: `far${i}`, b: `far${i + 1}`, length: 500 } })),
];

test.each(Object.keys(JOINTS))("three elastic bodies in a crowd, two joined by %s, gain no energy", (kind) => {
  for (const seed of range(40)) {
    const surface = material({ e: 1, mu: [0, 0.3][seed % 2] });
    const bodies = threeBodies(seed, surface);
    const walls = container(surface, 2.7, 2.4).map((wall, i) =>
      i === 3 ? { ...wall, collider: segment([-9, 0], [9, 0]) } : wall,
    );
    const sim = simulate([...walls, ...bodies, ...JOINTS[kind], ...crowd(surface)]);
    function total() {
      const [a, b] = [sim.body("a"), sim.body("b")];
      const stretch = kind === "spring" ? Math.hypot(a.x - b.x, a.y - b.y) - 0.7 : 0;
      return energy(sim, bodies, G) + 0.5 * STIFFNESS * stretch ** 2;
    }
    sim.step();
    const start = total();
    let [lowest, climb] = [start, 0];
    for (const _ of range(120)) {
      sim.step();
      [lowest, climb] = [Math.min(lowest, total()), Math.max(climb, total() - lowest)];
    }
    expect(climb / start, `seed ${seed}`).toBeLessThan(0.015);
  }
});
