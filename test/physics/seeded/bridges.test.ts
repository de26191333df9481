// A heavy body that lands, walks and jumps on a bridge of light planks.
import { createSimulation, defineComponent, definePlugin } from "carom";
import { expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { largest } from "../../../bench/numbers.mjs";
import { box, dynamic, material, range, segment } from "../../../bench/scene.mjs";
import { dice } from "./families.mjs";

const wood = material({ mu: 0.6 });
const Tag = defineComponent("tag", {});
const idleHook = definePlugin({ name: "tags", components: [Tag], contact: { component: Tag, run() {} } });

function bridge(roll, count: number, components = {}, parts = []) {
  const [kg, pitch] = [roll.magnitude(0.3, 3), roll.between(0.4, 0.7)];
  const length = count * pitch;
  const sag = roll.between(0.02, 0.12) * length;
  const pin = (i: number) => [i * pitch, -4 * sag * (i / count) * (1 - i / count)];
  const half = (i: number) => Math.hypot(pitch, pin(i + 1)[1] - pin(i)[1]) / 2;
  const planks = range(count).map((i) => {
    const [[x, y], [, nextY]] = [pin(i), pin(i + 1)];
    const place = { x: x + pitch / 2, y: (y + nextY) / 2, angle: Math.atan2(nextY - y, pitch), kg };
    return dynamic(`plank${i}`, box(2 * half(i), 0.12), wood, place);
  });
  const hinges = [
    { a: "plank0", anchorA: [-half(0), 0], anchorB: pin(0) },
    ...range(count - 1).map((i) => ({
      a: `plank${i}`,
      b: `plank${i + 1}`,
      anchorA: [half(i), 0],
      anchorB: [-half(i + 1), 0],
    })),
    { a: `plank${count - 1}`, anchorA: [half(count - 1), 0], anchorB: pin(count) },
  ];
  const place = { x: length / 2, y: 1.1 - sag, kg: roll.between(40, 120), fixedRotation: true };
  const hero = { ...dynamic("hero", segment([0, -0.5], [0, 0.5], 0.3), wood, place), ...components };
  const entities = [...planks, ...hinges.map((hinge) => ({ hinge })), hero, ...parts];
  const sim = createSimulation({ entities }, { plugins: [idleHook] });

  /** Runs with `act(tick, heading)`, where the heading turns back before each end. Returns the widest that a hinge opened. */
  function widestGap(ticks: number, act) {
    let [widest, heading] = [0, 1];
    for (let tick = 0; tick < ticks; tick++) {
      const along = sim.body("hero").x / length;
      if (Math.abs(along - 0.5) > 0.15) heading = Math.sign(0.5 - along);
      act(tick, heading);
      sim.step();
      widest = Math.max(widest, largest(hinges.map((hinge) => span(sim, hinge))));
    }
    expect(sim.body("hero").y).toBeGreaterThan(-sag - 0.1 * length);
    return widest;
  }
  const hop = (tick: number, heading: number) =>
    tick % 120 === 100 && sim.set("hero", { velocity: { x: 0.5 * heading, y: 4 } });
  return { sim, widestGap, hop };
}

test.each(range(12))("a short bridge stays shut under a body that hops on it (seed %d)", (seed) => {
  const roll = dice(seed);
  const { widestGap, hop } = bridge(roll, roll.whole(4, 8));
  expect(widestGap(480, hop)).toBeLessThan(0.005);
});

test.each(range(12))("so does any bridge if the body has a contact hook (seed %d)", (seed) => {
  const roll = dice(seed);
  const { widestGap, hop } = bridge(roll, roll.whole(4, 30), { tag: {} });
  expect(widestGap(480, hop)).toBeLessThan(0.01);
});

test.each(range(12))("or if it has a sensor (seed %d)", (seed) => {
  const roll = dice(seed);
  const feeler = { part: { of: "hero", y: -0.8 }, collider: { ...box(0.3, 0.1), sensor: true } };
  const { widestGap, hop } = bridge(roll, roll.whole(4, 30), {}, [feeler]);
  expect(widestGap(480, hop)).toBeLessThan(0.005);
});

test.each(range(12))("a character never dives after a plank that it has knocked away (seed %d)", (seed) => {
  const roll = dice(seed);
  const { sim, widestGap } = bridge(roll, roll.whole(6, 30), { character: { jumpSpeed: 4 } });
  let fastestFall = 0;
  const gap = widestGap(600, (tick, heading) => {
    sim.set("hero", { character: { moveX: 2 * heading, jump: tick % 120 === 100 } });
    fastestFall = Math.max(fastestFall, -sim.body("hero").vy);
  });
  expect(gap).toBeLessThan(0.01);
  expect(fastestFall).toBeLessThan(7);
});
