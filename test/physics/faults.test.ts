// Columns take any number. What a system writes there must not poison the other bodies.
import { Collider, definePlugin, Force, Mass, Material, Position, Velocity } from "carom";
import { expect, test } from "vitest";
import { ball, circle, dynamic, floor, material, run, simulate } from "./kit.ts";

function spoiled(component, field, value) {
  function spoil(world) {
    if (world.tick === 5) world.columns(component)[field][world.indexOf("ball")] = value;
  }
  const plugin = definePlugin({ name: "spoil", systems: [{ phase: "forces", run: spoil }] });
  const other = dynamic("other", circle(0.1), material(), { x: 0.2, y: 0.1 });
  const sim = simulate([floor(), ball({ y: 0.1 }), other], { plugins: [plugin] });
  sim.step(5);
  return sim;
}

test.each([
  ["force.x", Force, Number.NaN],
  ["force.y", Force, Infinity],
  ["position.y", Position, Number.NaN],
  ["velocity.spin", Velocity, -Infinity],
  ["mass.kg", Mass, 0],
  ["collider.radius", Collider, -1],
  ["material.kineticFriction", Material, Number.NaN],
])("an unusable %s is an error that names it, and the run goes on once it is mended", (path, component, value) => {
  const field = path.split(".")[1];
  const sim = spoiled(component, field, value);
  const before = sim.get("ball", component)[field];
  expect(() => sim.step()).toThrow(new RegExp(`"ball".*${path} = ${value}`));
  sim.set("ball", { [component.name]: { [field]: before } });
  run(sim, 1);
  for (const name of ["ball", "other"]) expect(sim.body(name).y).toBeCloseTo(0.1, 3);
});

test.each(["one-way", "bumper", "conveyor"])("%s on an entity with no collider says what is missing", (component) => {
  expect(() => simulate([{ name: "deck", [component]: {} }])).toThrow(/"deck" .* needs a collider on its own entity/);
});
