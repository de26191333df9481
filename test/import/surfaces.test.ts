// Holes make the importer cut a layer into parts. Nothing that slides along the surface may feel the cuts.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { importScene } from "../../src/import/index.ts";
import { layer, tmx } from "./files.ts";

const [FULL, RAMP, SIDE] = [2, 4, 60];
const SLIPPERY = { friction: 0, rollingFriction: 0, restitution: 0 };
const slab = (along, depth) => (depth >= 2 && depth < 7 && (depth !== 3 || along % 3 !== 1) ? FULL : 0);

function slope(x, y) {
  const depth = x + y - (SIDE - 1);
  if (depth === 0) return RAMP;
  return depth > 0 && depth < 8 && (depth !== 4 || y % 3 !== 0) ? FULL : 0;
}

describe.each([
  ["a box", { shape: "box", width: 8, height: 8 }],
  ["a ball", { radius: 4 }],
])("%s slides without a bump", (_, collider) => {
  const lift = 4 * Math.SQRT1_2;
  test.each([
    ["along a floor", slab, [0, 980], { x: 10, y: 16 }, [500, 0], [500, 0]],
    ["along a wall", (x, y) => slab(y, x), [980, 0], { x: 16, y: 10 }, [0, 500], [0, 500]],
    ["down a slope", slope, [0, 980], { x: 590 - lift, y: 10 - lift, angle: Math.PI / 4 }, [0, 0], [-490, 490]],
  ])("%s", (_, gidAt, [x, y], position, velocity, expected) => {
    const rows = Array.from({ length: SIDE }, (_, row) =>
      Array.from({ length: SIDE }, (_, column) => gidAt(column, row)),
    );
    const { scene } = importScene(tmx(layer(rows)));
    expect(scene.entities.filter(({ part }) => part).length).toBeGreaterThan(1);
    const sim = createSimulation({ ...scene, settings: { gravity: { x, y } } });
    sim.spawn({ name: "slider", position, velocity, mass: {}, material: SLIPPERY, collider });
    sim.step(60);
    const { vx, vy, spin } = sim.body("slider");
    expect([vx, vy, spin]).toEqual([...expected, 0].map((value) => expect.closeTo(value, 2)));
  });
});
