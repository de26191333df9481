import { describe, expect, test, vi } from "vitest";
import { TICK } from "../../api/plugin.ts";
import { Force, Mass } from "../../components/index.ts";
import { inspect } from "../../src/core/inspect.ts";
import { ball, create, Seen, system, thrown, toy } from "./toy.ts";

const scene = { entities: [ball("a"), ball("b")] };
const fail = () => {
  throw new Error("boom");
};

describe("catching up with edits", () => {
  const catchesUp = (sim) => {
    inspect(sim).world.resource(Seen).steps.length = 0;
    sim.step();
    return inspect(sim).world.resource(Seen).steps.includes(0);
  };

  test.each([
    ["spawn", (sim) => sim.spawn({}), true],
    ["set", (sim) => sim.set("a", { mass: { kg: 2 } }), true],
    ["remove", (sim) => sim.remove("a"), true],
    ["configure", (sim) => sim.configure("gravity", { y: 1 }), true],
    ["input", (sim) => sim.input({ keys: ["KeyW"] }), false],
    ["restore", (sim) => sim.restore(sim.snapshot()), false],
  ])("%s", (_, edit, wanted) => {
    const sim = create(scene);
    expect([catchesUp(sim), catchesUp(sim)]).toEqual([true, false]);
    edit(sim);
    expect([catchesUp(sim.fork()), catchesUp(sim), catchesUp(sim)]).toEqual([wanted, wanted, false]);
  });

  test("contacts are current after an edit, and looking leaves no trace", () => {
    const sim = create(scene);
    const before = sim.snapshot();
    expect(sim.contacts()).toEqual([{ a: "a" }, { a: "b" }]);
    expect(sim.snapshot()).toEqual(before);
    sim.remove("a");
    expect(sim.contacts()).toEqual([{ a: "b" }]);
  });
});

describe("events", () => {
  test("are made only when asked for, and once for systems and listeners alike", () => {
    const events = vi.fn(toy.events);
    const [seen, heard] = [[], []];
    const replace = system("replace", "react", (world) => {
      if (world.tick === 0) return;
      world.remove("a");
      world.spawn(ball("c"));
    });
    const watch = system("watch", "react", (world) => world.tick && seen.push(...world.events("impact")));
    const sim = create(scene, [replace, watch], { events });
    sim.on("impact", fail)();
    sim.step();
    expect(events).not.toHaveBeenCalled();
    sim.on("impact", (event) => heard.push(event));
    sim.step();
    expect(events).toHaveBeenCalledOnce();
    expect([seen, heard]).toEqual(Array(2).fill([{ a: "a" }, { a: "b" }]));
  });

  test("listeners run after each tick, built-in events first, and may edit", () => {
    const sim = create(scene, [system("shout", "input", (world) => world.emit("goal", { by: world.tick }))]);
    const heard = [];
    sim.on("goal", ({ by }) => heard.push([by, sim.tick]));
    sim.on("impact", ({ a }) => heard.push(a) && sim.remove(a));
    sim.on("impact", ({ a }) => sim.remove(a));
    sim.step(2);
    expect(heard).toEqual(["a", "b", [0, 1], [1, 2]]);
  });

  test("a listener that restores silences the rest of that tick", () => {
    const sim = create(scene);
    const start = sim.snapshot();
    const listener = vi.fn(() => sim.restore(start));
    sim.on("impact", listener);
    sim.step();
    expect([listener.mock.calls.length, sim.tick]).toEqual([1, 0]);
  });
});

describe("a throw", () => {
  test("in a system names it, and leaves the world at a whole tick", () => {
    const sim = create(scene, [system("faulty", "forces", (world) => world.tick === 2 && fail())]);
    const error = thrown(() => sim.step(10));
    expect([error.message, error.cause.message]).toEqual(['system "faulty" threw at tick 2: boom', "boom"]);
    expect(inspect(sim).failure).toMatchObject({ system: "faulty", tick: 2 });
    expect(sim.tick).toBe(3);
    sim.step(2);
    const unbroken = create(scene);
    unbroken.step(5);
    expect([sim.hash(), inspect(sim).failure]).toEqual([unbroken.hash(), undefined]);
  });

  test("in a listener lets the others hear", () => {
    const sim = create(scene);
    const other = vi.fn();
    sim.on("impact", fail);
    sim.on("impact", other);
    expect(() => sim.step(5)).toThrow("boom");
    expect([sim.tick, other.mock.calls.length]).toEqual([1, 2]);
  });

  test("in a probe abandons the tick, and a restore mends it", () => {
    const afterPhase = vi.fn();
    const sim = create(scene, [], { afterPhase });
    const start = sim.snapshot();
    const off = inspect(sim).probe(({ name }, run) => (name === "integrate" ? fail() : run()));
    expect(() => sim.step()).toThrow("boom");
    expect(afterPhase.mock.lastCall[1]).toBe("motion");
    off();
    sim.restore(start);
    expect(sim.hash()).toBe(create(scene).hash());
  });

  test.each(["step", "snapshot", "fork", "restore", "use"])("%s is refused inside a system", (verb) => {
    const sim = create(scene, [system("nested", "react", () => sim[verb]())]);
    expect(() => sim.step()).toThrow(`${verb} cannot be called from inside a system`);
    expect(sim.tick).toBe(1);
  });

  test("step is refused inside a listener", () => {
    const sim = create(scene);
    sim.on("impact", () => sim.step());
    expect(() => sim.step()).toThrow("inside a listener");
    expect(sim.tick).toBe(1);
  });
});

test("a system may change settings and switch later systems", () => {
  const later = vi.fn();
  const boss = system("boss", "input", (world) => {
    world.configure("later", { enabled: world.tick === 0 });
    world.configure("gravity", { y: 60 });
  });
  const sim = create(scene, [boss, system("later", "input", later)]);
  sim.step(3);
  expect(later).toHaveBeenCalledOnce();
  expect(sim.body("a").y).toBeCloseTo(6 * TICK, 12);
});

test("input is held, and the tick before's is kept", () => {
  const seen = [];
  const sim = create({}, [
    system("keys", "input", (w) => seen.push([w.input.keys, w.previousInput.keys, w.input.pointer.x])),
  ]);
  sim.input({ keys: ["KeyW"], pointer: { x: 2 } });
  sim.input({ pointer: { down: true } });
  sim.step(2);
  expect(seen).toEqual([
    [["KeyW"], [], 2],
    [["KeyW"], ["KeyW"], 2],
  ]);
});

describe("inspection", () => {
  test.each([
    (world) => world.spawn({}),
    (world) => world.set("a", {}),
    (world) => world.remove("a"),
    (world) => world.configure("gravity", {}),
    (world) => world.emit("goal"),
    (world) => world.random(),
  ])("drawing, previews and contact hooks may not change the world: %s", (edit) => {
    const hooks = system("hooks", "motion", (world) => world.contactHooks[0].run({}));
    const sim = create(scene, [
      hooks,
      system("meddler", "draw", edit, { preview: edit, contact: { component: Mass, run: edit } }),
    ]);
    const before = sim.snapshot();
    expect(() => inspect(sim).draw({})).toThrow(/"meddler".*the draw phase may not/);
    expect(() => inspect(sim).previews()).toThrow(/"meddler".*a preview may not/);
    expect(sim.snapshot()).toEqual(before);
    expect(() => sim.step()).toThrow(/"meddler".*a contact hook may not/);
  });

  test("a probe sees each system, and Force before it is cleared", () => {
    const sim = create(scene);
    const seen = [];
    inspect(sim).probe(({ name }, run) => {
      run();
      seen.push(`${name} ${sim.get("a", Force).y}`);
    });
    sim.step();
    expect(seen.slice(2)).toEqual(["gravity -10", "integrate 0", "impulse 0", "contacts 0", "friction 0"]);
  });

  test("recorded edits replay to the same hash", () => {
    const sim = create(scene, [system("drop", "react", (world) => world.input.keys.length && world.spawn(ball()))]);
    const copy = sim.fork();
    const log = [];
    inspect(sim).onEdit((edit) => log.push([sim.tick, edit]));
    const entity = { mass: {}, position: { x: { random: [0, 1] } } };
    sim.spawn(entity);
    entity.position.x = 9;
    sim.step();
    sim.input({ keys: ["Space"] });
    sim.configure("Gravity", { Y: "3" });
    sim.on("impact", ({ a }) => a === "a" && sim.remove(a));
    sim.step(3);
    for (const [tick, edit] of log) {
      copy.step(tick - copy.tick);
      inspect(copy).apply(edit);
    }
    copy.step(sim.tick - copy.tick);
    expect(log.map(([, { verb }]) => verb)).toEqual(["spawn", "input", "configure", "remove"]);
    expect(copy.hash()).toBe(sim.hash());
  });
});
