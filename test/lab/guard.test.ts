import { createSimulation, defineComponent, definePlugin, Force, Mass, Position, Velocity } from "carom";
import { expect, test } from "vitest";
import { Timeline } from "../../src/lab/timeline.ts";
import { court, repeat } from "./scenes.ts";

const Charge = defineComponent("charge", { amount: { default: 1 }, limit: { type: "number" } });

const gremlin = (phase, mischief) =>
  definePlugin({
    name: "gremlin",
    components: [Charge],
    systems: [{ phase, run: (world) => world.tick === 47 && mischief(world, world.indexOf("player")) }],
  });

function runInto(plugin) {
  const sim = createSimulation(court, { plugins: [plugin] });
  sim.set("player", { charge: {} });
  const timeline = new Timeline(sim);
  repeat(47, () => expect(timeline.step()).toBe(true));
  const good = sim.hash();
  return { sim, timeline, good, stepped: timeline.step() };
}

test.each([
  ["forces", Force, "x", Number.NaN],
  ["input", Velocity, "spin", Infinity],
  ["react", Position, "y", Number.NaN],
  ["react", Charge, "amount", Number.NaN],
  ["forces", Charge, "limit", -Infinity],
])("a bad number from the %s phase is traced to its system, entity and field", (phase, component, field, value) => {
  const { sim, timeline, good, stepped } = runInto(
    gremlin(phase, (world, e) => world.columns(component)[field].fill(value, e, e + 1)),
  );
  expect(stepped).toBe(false);
  expect(timeline.fault).toMatchObject({
    system: "gremlin",
    entity: "player",
    field: `${component.name}.${field}`,
    tick: 47,
  });
  expect([sim.tick, timeline.last, sim.hash()]).toEqual([47, 47, good]);
});

test("NaN in an optional field means left out", () => {
  const clear = (world, e) => {
    world.columns(Charge).limit[e] = Number.NaN;
    world.columns(Mass).density[e] = Number.NaN;
  };
  expect(runInto(gremlin("react", clear)).stepped).toBe(true);
});

test("a throw leaves the last good tick, from which mended code goes on", () => {
  const { sim, timeline, good } = runInto(
    gremlin("react", (world) => {
      world.remove("ball 1");
      throw new Error("out of cheese");
    }),
  );
  expect(timeline.fault.message).toMatch(/gremlin.*out of cheese/);
  expect([sim.tick, sim.hash()]).toEqual([47, good]);
  expect(timeline.step()).toBe(false);
  sim.use(gremlin("react", () => {}));
  expect([timeline.step(), timeline.fault, sim.tick]).toEqual([true, undefined, 48]);
});

test("an overflow in the engine itself is caught too", () => {
  const sim = createSimulation({ entities: [{ name: "far", position: { x: 1.79e308 }, velocity: { x: 1e308 } }] });
  const timeline = new Timeline(sim);
  expect(timeline.step()).toBe(false);
  expect(timeline.fault).toMatchObject({ system: "integrate", entity: "far", tick: 0 });
});
