// Many games move a player by setting its velocity in every tick. Contacts and joints must hold it all the same.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { box, dynamic, expectWithin, floor, material, range, wall } from "../kit.ts";
import { dice } from "./families.mjs";

const player = (kg, group) =>
  dynamic("player", { ...box(0.6, 1.2), ...group }, material(), { y: 0.6, kg, fixedRotation: true });

describe.each([30, 60, 120])("at %i ticks a second", (tickRate) => {
  function walk(entities, speed) {
    const sim = createSimulation({ tickRate, entities: [floor({ mu: 0.5 }), ...entities] });
    for (let tick = 0; tick < 3 * tickRate; tick++) {
      sim.set("player", { velocity: { x: speed } });
      sim.step();
    }
    return sim.body("player").x;
  }

  test("a crate against a wall stops it", () => {
    for (const seed of range(16)) {
      const { between, pick } = dice(seed);
      const [kg, crateKg] = pick([
        [1, 1],
        [1, 10],
        [70, 10],
      ]);
      const size = between(0.6, 1.2);
      const crate = dynamic("crate", box(size), material({ mu: 0.5 }), { x: 1.5, y: size / 2, kg: crateKg });
      expectWithin(
        walk([player(kg), crate, wall(2.2)], between(2, 6)),
        1.9 - size,
        0.05,
        `its place with seed ${seed}`,
      );
    }
  });

  test("a light chain holds it", () => {
    for (const seed of range(6)) {
      const { between, magnitude } = dice(seed);
      const group = { group: "leash" };
      const [count, kg] = [Math.floor(between(4, 12)), magnitude(0.2, 2)];
      const links = range(count).flatMap((i) => [
        dynamic(`link${i}`, { ...box(0.4, 0.1), ...group }, material(), { x: -0.2 - 0.4 * i, y: 0.6, kg }),
        { hinge: { a: `link${i}`, b: i ? `link${i - 1}` : "player", at: [-0.4 * i, 0.6] } },
      ]);
      const stake = { hinge: { a: `link${count - 1}`, at: [-0.4 * count, 0.6] } };
      expect(walk([player(70, group), ...links, stake], between(2, 5)), `seed ${seed}`).toBeLessThan(0.1);
    }
  });
});

test("a light thing that is welded on from afar comes to the player, who stays put", () => {
  const item = dynamic("item", box(0.1), material(), { x: 2, y: 0.05, kg: 0.1 });
  const weld = { a: "item", b: "player", anchorA: [0, 0], anchorB: [0.5, 0] };
  const sim = createSimulation({ entities: [floor(), player(70), item, { weld }] });
  sim.step(60);
  expectWithin(sim.body("player").x, 0, 0.01);
  expectWithin(sim.body("item").x, 0.5, 0.01);
});
