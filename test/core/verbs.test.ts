// What the core does around the physics verbs, on an engine that only writes down its calls.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../components/index.ts";
import { check } from "../../physics/derive.ts";
import { inspect } from "../../src/core/inspect.ts";
import { CaromError } from "../../src/index.ts";
import { ball, create, idle, system, thrown } from "./toy.ts";

function recording(plugins = []) {
  const calls = [];
  const verbs = new Proxy(
    {},
    {
      get:
        (_, verb) =>
        (_world, ...rest) =>
          void calls.push([verb, ...rest]),
    },
  );
  const scene = { presets: { collider: { pea: { radius: 0.02 } } }, entities: [ball("a"), { name: "idea" }] };
  return { calls, sim: create(scene, plugins, { verbs, check }) };
}

test("arguments reach the engine in one form", () => {
  const { sim, calls } = recording();
  sim.applyImpulse("a", { x: 1, y: "2" }, { at: { x: 3, y: 4, vx: 9 } });
  sim.applyForce("a", [1, 2]);
  sim.explode([0, 1], { Radius: 3, impulse: -5, ignore: ["a"] });
  sim.raycastAll([0, 0], [1, 0], { mask: ~2, ignore: ["gone"] });
  sim.queryShape("pea", [1, 2]);
  sim.shapecast({ shape: "Box", width: 2 }, { x: 1, y: 2, angle: 3 }, [4, 5], { Sensors: "true" });
  sim.poseAt("a", 1.01);
  expect(calls).toEqual([
    ["applyImpulse", "a", [1, 2], [3, 4]],
    ["applyForce", "a", [1, 2], undefined],
    ["explode", [0, 1], { radius: 3, impulse: -5, ignore: ["a"] }],
    ["raycastAll", [0, 0], [1, 0], { mask: ~2, ignore: ["gone"] }],
    ["queryShape", expect.objectContaining({ shape: "circle", radius: 0.02 }), { x: 1, y: 2, angle: 0 }, undefined],
    [
      "shapecast",
      expect.objectContaining({ shape: "box", width: 2, height: 1 }),
      { x: 1, y: 2, angle: 3 },
      [4, 5],
      { sensors: true },
    ],
    ["poseAt", "a", 1],
  ]);
});

const O = [0, 0];

test.each([
  ["applyImpulse", ["a", [Number.NaN, 0]], "impulse[0]: expected a finite number"],
  ["applyImpulse", ["b", O], 'no entity is named "b"'],
  ["applyImpulse", ["idea", O], '"idea" has no position'],
  ["applyForce", ["a", O, { at: [0, Infinity] }], "options.at[1]: expected a finite number"],
  ["applyForce", ["a", O, O], "options: expected an object"],
  ["explode", [O, { radius: 0, impulse: 1 }], "explosion.radius: expected a number above 0"],
  ["explode", [O, { radius: 1 }], "explosion.impulse: expected a finite number"],
  ["shapecast", [{ shape: "plane" }, O, O], "collider.shape: expected a shape with an end"],
  ["shapecast", [{ radius: 1 }, { x: 0, y: 0, angle: "up" }, O], "from.angle: expected a finite number"],
  ["queryShape", [{}, O], "collider.radius: expected a number above 0"],
  ["queryShape", [{ shape: "segment", from: O, to: O }, O], "collider.to: expected a point other than from"],
  ["raycast", [O, O, { ignore: "a" }], "filter.ignore: expected a list of names"],
  ["raycastAll", [O, [0]], "to: expected a point"],
  ["poseAt", ["a"], "fraction: expected a finite number"],
  ["massOf", ["idea"], '"idea" has no position'],
])("%s refuses %j", (verb, args, message) => {
  const { sim, calls } = recording();
  const error = thrown(() => sim[verb](...args));
  expect([error instanceof CaromError, error.message, calls]).toEqual([true, expect.stringContaining(message), []]);
});

test("what the engine does not know as a joint is refused", () => {
  expect(() => recording().sim.joint("a")).toThrow('"a" is not a joint');
});

test.each([
  ["applyImpulse", "a", O],
  ["applyForce", "a", O],
  ["explode", O, { radius: 1, impulse: 1 }],
])("%s is refused in a draw system and in a contact hook", (verb, ...args) => {
  const run = (world) => world[verb](...args);
  const { sim, calls } = recording([
    system("painter", "draw", run, { contact: { component: Position, run } }),
    system("toucher", "react", (world) => world.contactHooks[0].run({})),
  ]);
  expect(() => inspect(sim).draw({})).toThrow(`${verb} changes the world, which the draw phase may not do`);
  expect(() => sim.step()).toThrow("which a contact hook may not do");
  expect(calls).toEqual([]);
});

test("a system can push what it has just spawned", () => {
  const shoot = (world) => {
    world.applyImpulse(world.spawn(ball("dud")), [1, 0]);
    world.remove("dud");
    world.applyImpulse(world.spawn(ball("shot")), [5, 0]);
    expect(calls).toEqual([]);
    expect(["shot", "dud"].map((name) => world.exists(name))).toEqual([true, false]);
  };
  const { sim, calls } = recording([system("gun", "react", shoot)]);
  sim.step();
  expect(calls).toEqual([["applyImpulse", "shot", [5, 0], undefined]]);
});

test("a push from outside is recorded, apart from the caller's arrays, and can be made again", () => {
  const { sim, calls } = recording();
  const edits = [];
  inspect(sim).onEdit((edit) => edits.push(edit));
  const point = [1, 2];
  sim.applyImpulse("a", point, { at: point });
  sim.explode(point, { radius: 1, impulse: 2 });
  const made = structuredClone(calls.splice(0));
  point[0] = 9;
  for (const edit of edits) inspect(sim).apply(edit);
  expect(calls).toEqual(made);
});

test("editedSince lists what was edited, however long ago and across restores", () => {
  const action = fc.tuple(fc.constantFrom("spawn", "set", "remove", "many", "save", "restore"), fc.nat());
  fc.assert(
    fc.property(fc.array(action, { minLength: 10, maxLength: 30 }), (actions) => {
      const sim = create({ entities: [ball("a", { repeat: 9 })] });
      const { world, names } = inspect(sim);
      let saved = sim.snapshot();
      const marks = [-1];
      for (const [verb, n] of actions) {
        const name = names()[n % names().length];
        marks.push(world.edits);
        if (verb === "spawn" || !name) sim.spawn({});
        else if (verb === "remove") sim.remove(name);
        else if (verb === "save") saved = sim.snapshot();
        else if (verb === "restore") sim.restore(saved);
        else for (let i = verb === "many" ? 300 : 1; i > 0; i--) sim.set(name, { position: [i, 0] });
        const all = Array.from({ length: world.extent }, (_, e) => e);
        for (const mark of marks)
          expect([...world.editedSince(mark)]).toEqual(all.filter((e) => e > 0 && world.editedAt[e] > mark));
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("settingsVersion changes with the settings, and only then", () => {
  const follower = { ...idle("follower"), params: { whom: { type: "entity" } } };
  const sim = create({ settings: { follower: { whom: "a" } }, entities: [ball("a")] }, [follower, idle("other")]);
  const { world } = inspect(sim);
  const changes = (act) => {
    const before = world.settingsVersion;
    act();
    return world.settingsVersion !== before;
  };
  const saved = sim.snapshot();
  expect([() => sim.step(), () => sim.spawn(ball("b")), () => sim.snapshot()].filter(changes)).toEqual([]);
  const acts = [
    () => sim.configure("gravity", { y: 1 }),
    () => sim.restore(saved),
    () => sim.configure("friction", { enabled: false }),
    () => sim.spawn({ magnet: {} }),
    () => sim.remove("a"),
    () => sim.use(idle("gravity", "forces")),
    () => inspect(sim).reorder(["other", "follower"]),
  ];
  expect(acts.filter(changes)).toEqual(acts);
});
