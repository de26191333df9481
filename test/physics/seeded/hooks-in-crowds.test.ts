// In a crowd the solver stops a hooked pair, and the hook must still have its say on the impact.
import { createSimulation, defineComponent, definePlugin } from "carom";
import { expect, test } from "vitest";
import { largest } from "../../../bench/numbers.mjs";
import { box, dynamic, fixed, material, range, segment } from "../../../bench/scene.mjs";
import { hingesAlong } from "../../../bench/workloads/pieces.mjs";
import { dice } from "./families.mjs";

const wood = material({ mu: 0.5 });
const LINKS = range(12).map((i) => `link${i}`);
const Tag = defineComponent("tag", {});

/** A level chain, which is a crowd, above or below a deck whose top is at y = 0.1 at most. */
function drop(roll, { y, vy }, components, run?) {
  const deck = fixed(roll.pick([box(30, roll.between(0.05, 0.2)), segment([-15, 0], [15, 0])]), wood);
  const links = LINKS.map((name, i) => dynamic(name, box(0.3, 0.12), wood, { x: 0.3 * i + 0.15, y, vy }));
  const plugins = run ? [definePlugin({ name: "tags", components: [Tag], contact: { component: Tag, run } })] : [];
  const entities = [{ ...deck, ...components }, ...links, ...hingesAlong(LINKS, 0.3, [0, y]).slice(1)];
  return createSimulation({ entities }, { plugins });
}

const countAbove = (sim) => LINKS.filter((name) => sim.body(name).y > 0).length;

/** The highest speed at which the chain as a whole rises in the next ticks. */
function fastestRise(sim, ticks: number) {
  return largest(
    range(ticks).map(() => {
      sim.step();
      return LINKS.reduce((sum, name) => sum + sim.body(name).vy, 0) / LINKS.length;
    }),
  );
}

test.each(range(10))("a crowd rises through a one-way deck untouched, and lands on it (seed %d)", (seed) => {
  const roll = dice(seed);
  const vy = roll.between(7, 14);
  const sim = drop(roll, { y: -1, vy }, { "one-way": {} });
  sim.step(30);
  for (const name of LINKS) expect(sim.body(name).vy).toBeCloseTo(vy - 9.8 / 2, 6);
  sim.step(240);
  expect(countAbove(sim)).toBe(LINKS.length);
});

test.each(range(10))("a crowd breaks through a pane only above its speed (seed %d)", (seed) => {
  const roll = dice(seed);
  const breaks = seed % 2 === 1;
  const vy = -(breaks ? roll.between(5, 20) : roll.between(0, 2));
  const sim = drop(roll, { y: 0.5, vy }, { tag: {} }, (_, pair) => {
    if (pair.passing || (pair.impact && pair.speed > 4)) pair.enabled = false;
  });
  sim.step(60);
  expect(countAbove(sim)).toBe(breaks ? 0 : LINKS.length);
});

test.each(range(10))("a bumper kicks each part of a crowd that lands flat on it (seed %d)", (seed) => {
  const roll = dice(seed);
  const kick = roll.between(2, 6);
  const sim = drop(roll, { y: 0.5, vy: -roll.between(0, 8) }, { bumper: { kick, threshold: 0.1 } });
  // A link that its neighbours have lifted gets no kick of its own.
  expect(fastestRise(sim, 25)).toBeGreaterThan(0.5 * kick);
});

test.each(range(10))("a crowd rebounds by the restitution that a hook gives to impacts (seed %d)", (seed) => {
  const roll = dice(seed);
  const [speed, restitution] = [roll.between(5, 12), roll.between(0.4, 0.9)];
  const sim = drop(roll, { y: 0.6, vy: -speed }, { tag: {} }, (_, pair) => {
    if (pair.impact) pair.restitution = restitution;
  });
  const landing = Math.sqrt(speed ** 2 + 2 * 9.8 * 0.5);
  expect(Math.abs(fastestRise(sim, 15) / landing - restitution)).toBeLessThan(0.05);
});
