// An edit has the contact phase run once more for the whole world, which must change nothing far from it.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { circle, dynamic, material, range } from "../../../bench/scene.mjs";
import { familyOf } from "./families.mjs";
import { namesOf } from "./properties.mjs";

const VARIANTS = {
  "bodies that fall asleep": (body) => body,
  "bodies that stick and slip": (body) => ({ ...body, material: material({ mu: 0.3, muStatic: 0.8 }) }),
  "bodies with belts": (body, i) => (i % 5 ? body : { ...body, conveyor: {} }),
};

describe.each(Object.entries(VARIANTS))("edits far away change no bit of %s", (_, vary) => {
  test.each([...range(6).map((i) => 8 + 12 * i), 7, 9, 11, 21])("seed %d", (seed) => {
    const near = familyOf(seed).entities.map((entity, i) =>
      entity.mass && entity.collider ? vary(entity, i) : entity,
    );
    const far = dynamic("far", circle(0.1), material(), { x: 500 });
    const [calm, busy] = range(2).map(() => createSimulation({ entities: [...near, far] }));
    for (const tick of range(240)) {
      busy.set("far", { position: { y: tick % 2 } });
      for (const sim of [calm, busy]) sim.step();
    }
    for (const name of namesOf(near)) expect(busy.body(name), name).toEqual(calm.body(name));
  });
});
