// The boxes and polygons of a dynamic body act as one concave polygon.
import { Position } from "carom";
import { describe, expect, test } from "vitest";
import { coveredFaces } from "../../physics/seams.ts";
import { ball, box, expectWithin, polygon, range, rectangle, run, simulate, weightless } from "./kit.ts";

/** Each piece's covered faces, of bottom, right, top and left. */
const covered = (...boxes) =>
  coveredFaces(boxes.map((sides) => rectangle(...sides))).map((faces) =>
    [..."brtl"].filter((_, face) => faces[face]).join(""),
  );

describe("a face is covered", () => {
  test("by a neighbour as long or longer, and not by a shorter one", () => {
    expect(covered([0, 0, 1, 1], [1, 0, 2, 1])).toEqual(["r", "l"]);
    expect(covered([0, 0, 3, 1], [0, 1, 1, 3])).toEqual(["", "b"]);
  });

  test("by several neighbours together, unless they leave a gap", () => {
    expect(covered([0, 0, 2, 1], [0, 1, 1, 2], [1, 1, 2, 2])[0]).toBe("t");
    expect(covered([0, 0, 2, 1], [0, 1, 0.9, 2], [1, 1, 2, 2])[0]).toBe("");
  });

  test("by a piece that overlaps it, and not by a copy of its own", () => {
    expect(covered([0, 0, 2, 1], [1, 0, 3, 1])).toEqual(["r", "l"]);
    expect(covered([0, 0, 3, 3], [1, 1, 2, 2])).toEqual(["", "brtl"]);
    expect(covered([0, 0, 1, 1], [0, 0, 1, 1])).toEqual(["", ""]);
  });

  test("across a gap of rounding, and not across a real one", () => {
    expect(covered([0, 0, 1, 1], [1 + 1e-9, 0, 2, 1])).toEqual(["r", "l"]);
    expect(covered([0, 0, 1, 1], [1.01, 0, 2, 1])).toEqual(["", ""]);
  });
});

/** Five boxes side by side, 1 m high in all and 1 m wide. */
const slab = (colliderOf = (_) => ({})) => [
  { name: "slab", position: {}, mass: { kg: 1e6 } },
  ...range(5).map((i) => ({
    name: `p${i}`,
    part: { of: "slab", x: 0.2 * i - 0.4 },
    collider: { ...box(0.2, 1), ...colliderOf(i) },
  })),
];

test.each([-0.1, 0, 0.08])("a ball put inside a body of parts at x = %f leaves by the nearest outer face", (x) => {
  const sim = run(weightless([...slab(), ball({ x, y: 0.3 })]), 2);
  expectWithin(sim.body("ball").x, x, 0.01, "x");
  expectWithin(sim.body("ball").y, 0.6, 0.01, "y");
});

test("a ball put anywhere inside an L of two overlapping or abutting parts comes out", () => {
  for (const foot of [0, 1]) {
    const pieces = [rectangle(0, 0, 3, 1), rectangle(0, foot, 1, 3)];
    const parts = pieces.map((piece) => ({ part: { of: "l" }, collider: polygon(piece) }));
    for (const i of range(25)) {
      const start = { x: 0.1 + 0.2 * (i % 5), y: 0.62 + 0.2 * Math.floor(i / 5) };
      const sim = run(weightless([{ name: "l", position: {}, mass: { kg: 1e6 } }, ...parts, ball(start)]), 3);
      const { x, y } = sim.body("ball");
      expect(Math.min(x, y) < -0.09 || Math.min(x, y) > 1.09, `from ${start.x}, ${start.y} to ${x}, ${y}`).toBe(true);
    }
  }
});

test.each([
  ["made a sensor", (sim) => sim.set("p2", { collider: { sensor: true } })],
  ["given another filter", (sim) => sim.set("p2", { collider: { mask: 0 } })],
  ["removed", (sim) => sim.remove("p2")],
])("a part that is %s bares its neighbours' faces", (_, open) => {
  const sim = weightless(slab());
  sim.step();
  open(sim);
  sim.spawn({ ...ball({ x: 0.08 }), collider: { radius: 0.05 } });
  run(sim, 1);
  expectWithin(sim.body("ball").x, 0.05, 0.005, "x");
  expectWithin(sim.body("ball").y, 0, 1e-6, "y");
});

test("parts follow their body as others come and go, also after a restore", () => {
  const sim = simulate(slab());
  const expectInPlace = (...names) => {
    sim.step(5);
    for (const name of names) expect(sim.get(name, Position).y).toBeCloseTo(sim.body("slab").y, 9);
  };
  const saved = sim.snapshot();
  for (const name of ["p0", "p2", "p4"]) sim.remove(name);
  expectInPlace("p1", "p3");
  for (const name of ["q0", "q1"]) sim.spawn({ name, part: { of: "slab" }, collider: box(0.1) });
  expectInPlace("q0", "p1", "q1", "p3");
  sim.restore(saved);
  expectInPlace("p0", "p1", "p2", "p3", "p4");
});
