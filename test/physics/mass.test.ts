// The mass of a body of parts, and where the parts are.
import { Mass, Position } from "carom";
import { test } from "vitest";
import { box, circle, expectFields, segment, weightless } from "./kit.ts";

const part = (name, collider, fields = {}) => ({ name, part: { of: "body", ...fields }, collider });
const build = (body, ...parts) => weightless([...parts, { name: "body", position: [10, 20], ...body }]);

function expectMass(sim, expected) {
  expectFields(sim.massOf("body"), expected, 1e-12);
  expectFields(sim.get("body", Mass), { kg: sim.massOf("body").kg }, 1e-12);
}

test("kg is spread by area, and the inertia follows the parallel axis theorem", () => {
  const sim = build({ mass: { kg: 6 } }, part("a", box(1), { x: -2 }), part("b", box(2, 1), { x: 1, y: 3, angle: 1 }));
  expectMass(sim, { kg: 6, x: 10, y: 22, inertia: 2 * (2 / 12 + 8) + 4 * (5 / 12 + 2) });
});

test("a part's density comes before the body's, and a sensor weighs only with its own", () => {
  const sim = build(
    { mass: { density: 2 }, collider: { ...box(1), sensor: true } },
    part("plain", box(1), { x: 1 }),
    part("dense", box(1), { x: 2, density: 5 }),
    part("light", box(1), { x: 50, density: 0 }),
    part("foot", { ...box(1), sensor: true }, { x: 50 }),
    part("heavy foot", { ...box(1), sensor: true }, { x: 3, density: 1 }),
  );
  expectMass(sim, { kg: 10, x: 11.5, y: 20 });
  sim.set("dense", { collider: { width: 3 } });
  expectMass(sim, { kg: 20 });
});

test("a part with a density adds to the kg that the body was given, once", () => {
  const sim = build({ mass: { kg: 3 }, collider: box(2) }, part("head", box(1), { y: 2, density: 1 }));
  for (let i = 0; i < 3; i++) sim.set("body", { position: [10, 20] });
  expectMass(sim, { kg: 4, y: 20.5 });
});

test("bare lines share the mass by length", () => {
  const sim = build({ mass: { kg: 4 } }, part("a", segment([-3, 0], [0, 0])), part("b", segment([0, 0], [1, 0])));
  expectMass(sim, { kg: 4, x: 9, inertia: (4 * 16) / 12 });
});

test("inertiaFactor takes the farthest point of all the parts", () => {
  const weights = [part("a", circle(0.5), { x: -2 }), part("b", circle(0.5), { x: 2 })];
  expectMass(build({ mass: { kg: 2, inertiaFactor: 0.4 } }, ...weights), { x: 10, inertia: 0.4 * 2 * 2.5 * 2.5 });
});

test("parts follow an edit of their body at once, and a restore", () => {
  const sim = build({ mass: { density: 1 }, collider: box(1) }, part("a", box(1), { x: 2, angle: 0.5 }));
  const before = sim.snapshot();
  sim.spawn(part("b", box(1), { y: 1 }));
  sim.set("body", { position: { x: 1, y: 1, angle: Math.PI / 2 } });
  expectFields(sim.get("a", Position), { x: 1, y: 3, angle: Math.PI / 2 + 0.5 }, 1e-12);
  expectFields(sim.get("b", Position), { x: 0, y: 1 }, 1e-12);
  expectMass(sim, { kg: 3 });
  sim.restore(before);
  expectMass(sim, { kg: 2, x: 11 });
});

test("kg follows at once when a part goes, or moves to another body", () => {
  const sim = build({ mass: { density: 1 }, collider: box(1) }, part("a", box(2)), part("b", box(3)));
  sim.spawn({ name: "other", mass: { density: 2 } });
  sim.remove("a");
  expectMass(sim, { kg: 10 });
  sim.set("b", { part: { of: "other" } });
  expectMass(sim, { kg: 1 });
  expectFields(sim.get("other", Mass), { kg: 18 });
});
