import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation } from "../../src/index.ts";
import { SceneInput } from "../../src/playground/scene-input.ts";
import { Blend } from "../../src/view/blend.ts";
import { Camera } from "../../src/view/camera.ts";
import { pick } from "../../src/view/pick.ts";

/** Every call that the draw phase makes, as [verb, ...arguments]. */
function strokes(sim, world = undefined) {
  const calls = [];
  const verbs = ["disc", "circle", "line", "path", "polygon", "text", "readout"];
  const pen = Object.fromEntries(verbs.map((verb) => [verb, (...args) => calls.push([verb, ...args])]));
  inspect(sim).draw({ ...pen, pixel: 0.01, bounds: { left: -5, right: 5, bottom: -5, top: 5 } }, world);
  return calls;
}

const floor = { name: "floor", collider: { shape: "plane" } };
const ball = { name: "ball", position: { y: 1 }, mass: {}, collider: { radius: 0.1 } };
const drifter = { ...ball, mass: undefined, velocity: { x: 6 }, trail: { length: 5 } };
const trailEnds = (sim) => strokes(sim).flatMap(([verb, , , x]) => (verb === "line" ? [Number(x.toFixed(9))] : []));

describe("trail", () => {
  it("keeps the newest points, also when its length changes", () => {
    const sim = createSimulation({ entities: [drifter] });
    sim.step(10);
    expect(trailEnds(sim)).toEqual([0.9, 0.8, 0.7, 0.6]);
    sim.set("ball", { trail: { length: 3 } });
    sim.step();
    expect(trailEnds(sim)).toEqual([1, 0.9]);
    sim.set("ball", { trail: { length: 50 } });
    sim.step(2);
    expect(trailEnds(sim)).toEqual([1.2, 1.1, 1, 0.9]);
  });

  it("is rewound by a restore, and not handed to an entity that takes the slot", () => {
    const sim = createSimulation({ entities: [drifter] });
    sim.step(10);
    const saved = sim.snapshot();
    const drawn = trailEnds(sim);
    sim.remove("ball");
    sim.spawn(drifter);
    sim.step(2);
    expect(trailEnds(sim)).toEqual([0.1]);
    sim.restore(saved);
    expect(trailEnds(sim)).toEqual(drawn);
  });
});

describe("render", () => {
  const points = [
    [0, 0],
    [1, 0],
    [0, 1],
  ];
  const shapes = [
    { shape: "circle", radius: 0.5 },
    { shape: "plane" },
    { shape: "segment" },
    { shape: "segment", radius: 0.1 },
    { shape: "box" },
    { shape: "polygon", points },
    { shape: "chain", points, radius: 0.1 },
  ];

  it.each(shapes.flatMap((shape) => [shape, { ...shape, sensor: true }]))(
    "draws %j, unless it is hidden",
    (collider) => {
      const sim = createSimulation({ entities: [{ name: "it", collider }] });
      expect(strokes(sim).length).toBeGreaterThan(0);
      expect(strokes(sim).flat(3)).not.toContain(Number.NaN);
      sim.set("it", { appearance: { opacity: 0 } });
      expect(strokes(sim)).toEqual([]);
    },
  );

  it.each(["rod", "rope", "spring", "hinge", "slider", "weld"])("draws a %s", (kind) => {
    const sim = createSimulation({ entities: [ball, { [kind]: { a: "ball", anchorB: [0, 1] } }] });
    expect(strokes(sim).length).toBeGreaterThan(1);
    expect(strokes(sim).flat(3)).not.toContain(Number.NaN);
  });

  it.each([
    [0.5, true],
    [1, false],
  ])("at restitution %d, flashes: %s", (restitution, flashes) => {
    const sim = createSimulation({ entities: [floor, { ...ball, material: { restitution } }] });
    while (sim.body("ball").vy <= 0) sim.step();
    expect(strokes(sim).some(([verb]) => verb === "circle")).toBe(flashes);
  });
});

describe("drawing between ticks", () => {
  it("shows a body part of the way, but not one that was put somewhere", () => {
    const sim = createSimulation({ entities: [drifter] });
    const blend = new Blend();
    const drawnAt = (fraction) =>
      strokes(sim, blend.at(inspect(sim).world, fraction)).find(([verb]) => verb === "disc")[1];
    expect(drawnAt(0.5)).toBe(0);
    sim.step();
    expect(drawnAt(0.25)).toBeCloseTo(0.025, 12);
    expect(drawnAt(1)).toBe(sim.body("ball").x);
    sim.set("ball", { position: { x: 3 } });
    expect(drawnAt(0.5)).toBe(3);
  });

  it("leaves the run as it would be unwatched, and so does picking", () => {
    const scene = { entities: [floor, { ...ball, trail: {}, velocity: { x: 1 } }] };
    const [watched, unwatched] = [createSimulation(scene), createSimulation(scene)];
    const blend = new Blend();
    for (let tick = 0; tick < 200; tick++) {
      watched.step();
      strokes(watched, blend.at(inspect(watched).world, 0.3));
      pick(inspect(watched).world, 0, 0, 0.01);
    }
    unwatched.step(200);
    expect(watched.hash()).toBe(unwatched.hash());
  });
});

it("picks the small before the large, and what moves before what stays", () => {
  const { world } = inspect(
    createSimulation({
      entities: [
        floor,
        { name: "zone", collider: { shape: "box", width: 9, height: 4, sensor: true } },
        ball,
        { name: "wire", position: { x: 2, y: 1 }, collider: { shape: "segment" } },
        { name: "rod", rod: { a: "ball", anchorB: [0, 3] } },
      ],
    }),
  );
  const spots = [
    [0, 1.05],
    [0.02, 1.8],
    [2, 1.03],
    [3, 1],
    [8, -1],
    [8, 1],
  ];
  expect(spots.map(([x, y]) => pick(world, x, y, 0.01))).toEqual(["ball", "rod", "wire", "zone", "floor", undefined]);
});

it("picks a part apart from its body, whether or not that has a collider", () => {
  const part = (name, of, x) => ({ name, part: { of, x }, collider: { shape: "box", width: 0.5, height: 0.5 } });
  const entities = [
    { name: "cart", mass: {}, collider: { radius: 0.2 } },
    part("nose", "cart", 1),
    { name: "ghost", position: [0, 3], mass: {} },
    part("left", "ghost", -1),
    part("right", "ghost", 1),
  ];
  const { world } = inspect(createSimulation({ entities }));
  const spots = [
    [0, 0],
    [1.1, 0.1],
    [0.5, 0],
    [-1, 3],
    [1, 3],
    [0, 3],
  ];
  expect(spots.map(([x, y]) => pick(world, x, y, 0.01))).toEqual(["cart", "nose", undefined, "left", "right", "ghost"]);
});

it("the camera keeps the point under the pointer still as it zooms", () => {
  const pixel = fc.integer({ min: 0, max: 2000 });
  const property = fc.property(
    pixel,
    pixel,
    fc.double({ min: 0.1, max: 10, noNaN: true }),
    fc.boolean(),
    (x, y, factor, yDown) => {
      const camera = Object.assign(new Camera(), { yDown, originX: 300, originY: 500 });
      const under = camera.toWorld(x, y);
      camera.zoom(factor, x, y);
      expect(camera.toScreen(under.x, under.y)).toEqual({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
    },
  );
  fc.assert(property, { seed: 1 });
});

it("a press and release between two ticks lasts for one", () => {
  const sim = createSimulation();
  const input = new SceneInput();
  input.press("Space");
  input.release("Space");
  input.point(1, 2, true);
  input.point(1, 2, false);
  const seen = [0, 1].map(() => {
    input.deliver(sim, false);
    const { keys, pointer } = inspect(sim).world.input;
    return [keys, pointer.down];
  });
  expect(seen).toEqual([
    [["Space"], true],
    [[], false],
  ]);
});
