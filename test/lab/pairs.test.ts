import { createSimulation, defineComponent, definePlugin } from "carom";
import { expect, test } from "vitest";
import { pairsOf } from "../../src/lab/pairs.ts";
import { Timeline } from "../../src/lab/timeline.ts";
import { ball, floor, repeat } from "./scenes.ts";

const resting = (ground, more = {}, plugins = []) => {
  const sim = createSimulation({ entities: [{ ...floor, ...ground }, ball("ball", 0, 0.1)], ...more }, { plugins });
  sim.step();
  return pairsOf(sim, "ball");
};

test.each([
  [{}, 0.8, '"floor" has no material'],
  [{ material: "wood" }, 0.4, "min of 0.8 and 0.4, the scene's rule"],
  [{ material: "trampoline" }, 0.96, 'product of 0.8 and 1.2, the rule of "floor"'],
])("on a floor with %j the restitution is %d: %s", (ground, value, why) => {
  expect(resting(ground)).toMatchObject([
    { other: "floor", relation: "touching", restitution: { value: expect.closeTo(value, 9), why } },
  ]);
});

test.each(["min", "max", "multiply", "average", "geometric"])(
  "the account of the rule %s agrees with the engine",
  (rule) => {
    const settings = { contacts: { restitutionRule: rule, frictionRule: rule } };
    const [{ restitution, friction }] = resting({ material: "wood" }, { settings });
    expect(restitution.why).toMatch(/^[a-z ]+ of 0.8 and 0.4, the scene's rule$/);
    expect(friction.why).toMatch(/^[a-z ]+ of 0.7 and 0.4, the scene's rule$/);
  },
);

test("a contact hook and a switched-off system are named", () => {
  const Oil = defineComponent("oil", {});
  const run = (_, pair) => Object.assign(pair, { kineticFriction: 0.01 });
  const oil = definePlugin({ name: "oil", components: [Oil], contact: { component: Oil, run } });
  expect(resting({ oil: {} }, {}, [oil])[0].friction).toEqual({ value: 0.01, why: 'set by the plugin "oil"' });
  expect(resting({}, { settings: { friction: { enabled: false } } })[0].friction).toEqual({
    value: 0,
    why: "friction is off",
  });
});

test("a body in flight reports its last hit, with the values of that moment", () => {
  const sim = createSimulation({ entities: [floor, ball("ball", 0, 2.1)] });
  const timeline = new Timeline(sim);
  expect(pairsOf(sim, "ball", timeline)).toEqual([]);
  repeat(60, () => timeline.step());
  sim.set("ball", { material: { restitution: 0.3 } });
  const [{ relation, time, restitution }] = pairsOf(sim, "ball", timeline);
  expect([relation, time.toFixed(2), restitution.value]).toEqual(["last hit", "0.65", 0.8]);
  expect(restitution.why).toMatch(/now give 0.3/);
});
