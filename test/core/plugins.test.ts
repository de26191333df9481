import { describe, expect, test } from "vitest";
import { Mass, Thrust, Trail } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { inspect } from "../../src/core/inspect.ts";
import { CaromError } from "../../src/scene/error.ts";
import { ball, create, idle, Magnet, system, thrown } from "./toy.ts";

const running = (sim) => sim.systems.flatMap(({ name, enabled }) => (enabled ? name : [])).join(" ");
const BUILT_IN = "gravity integrate impulse contacts friction";

describe("order", () => {
  test("is the phase, then before and after, then the list", () => {
    const plugins = [
      idle("c", "forces", { after: "d" }),
      idle("d", "forces"),
      idle("b", "forces", { before: ["gravity", "magnet"] }),
    ];
    expect(running(create({}, [...plugins, idle("a", "input")]))).toBe(
      "a b gravity d c integrate impulse contacts friction",
    );
  });

  test("a replacement stands in its slot and answers to its name, while it is on", () => {
    const mine = { ...idle("mine", "contact"), replaces: "contacts" };
    const sim = create({}, [mine, idle("early", "contact", { before: "contacts" })]);
    expect(running(sim)).toBe("gravity integrate impulse early mine friction");
    expect(inspect(sim).world.isRunning("contacts")).toBe(false);
    sim.configure("mine", { enabled: false });
    expect(running(sim)).toBe("gravity integrate impulse early contacts friction");
  });

  test("can be changed and saved, within before and after", () => {
    const plugins = [idle("a"), idle("b"), idle("c", "react", { after: "b" })];
    const sim = create({}, plugins);
    inspect(sim).reorder(["b", "c", "a"]);
    expect(() => inspect(sim).reorder(["c", "b", "a"])).toThrow('"b" must run before "c"');
    for (const same of [sim, sim.fork(), create(sim.toScene(), plugins)])
      expect(running(same)).toBe(`${BUILT_IN} b c a`);
  });
});

describe("bundled extras", () => {
  test("come on when mentioned, and can be present but off", () => {
    expect(running(create())).toBe(BUILT_IN);
    expect(running(create({ entities: [{ magnet: {} }] }))).toContain("magnet");
    const sim = create({ settings: { arcade: { enabled: false } } });
    expect(sim.systems).toContainEqual({ name: "arcade", phase: "contact", enabled: false });
    sim.configure("arcade", { enabled: true });
    sim.spawn({ magnet: {} });
    expect(running(sim)).toBe("gravity magnet integrate impulse contacts arcade");
    expect(running(create(sim.toScene()))).toBe(running(sim));
  });

  test("lose their names to the user's", () => {
    const [Mine, MyThrust] = ["magnet", "thrust"].map((name) => defineComponent(name, { pull: { default: 3 } }));
    const sim = create({ entities: [{ name: "a", magnet: { pull: 4 }, thrust: {} }] }, [
      { name: "mine", components: [Mine, MyThrust] },
    ]);
    expect([Mine, MyThrust, Magnet, Thrust].map((c) => sim.fork().get("a", c))).toEqual([
      { pull: 4 },
      { pull: 3 },
      undefined,
      undefined,
    ]);
    expect(running(sim)).toBe(BUILT_IN);
    expect(running(create({ settings: { arcade: {} } }, [idle("arcade")]))).toBe(`${BUILT_IN} arcade`);
  });

  test("two replacements of one system cannot both be on", () => {
    const sim = create({}, [{ ...idle("mine", "contact"), replaces: "friction" }]);
    const before = sim.snapshot();
    expect(() => sim.configure("arcade", {})).toThrow('"arcade" and "mine" both replace "friction"');
    expect(sim.snapshot()).toEqual(before);
  });
});

describe("use", () => {
  const breeze = (by, fields, rest = {}) => {
    const Sail = defineComponent("sail", fields, rest.options);
    const params = { speed: { default: 1 }, gust: { default: by } };
    const state = () => ({ count: 0, ...rest.state });
    return system("breeze", "forces", (_, { state }) => (state.count += by), { components: [Sail], params, state });
  };
  const old = breeze(1, { grip: { default: 1 }, cut: { choices: ["a", "b"], default: "a" }, size: { default: 1 } });
  const scene = {
    settings: { breeze: { speed: 5 } },
    entities: [{ name: "a", sail: { grip: 2, cut: "b", size: -1 } }],
  };
  const info = (sim) =>
    inspect(sim)
      .plugins()
      .find(({ name }) => name === "breeze");

  test("swaps the code and keeps what the new schemas accept, in earlier snapshots too", () => {
    const sim = create(scene, [old]);
    sim.step(2);
    const before = sim.snapshot();
    const fields = { cut: { choices: ["b", "c"], default: "c" }, size: { default: 3, min: 0 }, grip: { default: 9 } };
    const next = breeze(10, fields, { state: { best: 7 }, options: { needs: [Trail] } });
    sim.use(next);
    for (let round = 0; round < 2; round++) {
      sim.step();
      expect(sim.get("a", next.components[0])).toEqual({ cut: "b", size: 3, grip: 2 });
      expect(sim.get("a", old.components[0]).grip).toBe(2);
      expect(sim.get("a", Trail)).toBeDefined();
      expect(info(sim)).toMatchObject({ params: { speed: 5, gust: 10 }, state: { count: 12, best: 7 } });
      sim.restore(before);
    }
  });

  test("a plugin can be removed with its components, and a swapped built-in comes back", () => {
    const featured = [{ plugin: "breeze", field: "speed" }];
    const sim = create({ ...scene, featured, order: ["breeze", "gravity"], presets: { sail: { big: { size: 3 } } } }, [
      old,
    ]);
    const before = sim.snapshot();
    inspect(sim).removePlugin("breeze");
    expect(create(sim.toScene()).toScene().entities).toEqual([{ name: "a" }]);
    sim.restore(before);
    expect(running(sim)).toBe(BUILT_IN);
    expect(() => create().restore(before)).toThrow('needs the plugin "breeze"');

    sim.spawn(ball("b"));
    sim.use(idle("gravity", "forces"));
    sim.step();
    expect(sim.body("b").y).toBe(0);
    inspect(sim).removePlugin("gravity");
    sim.step();
    expect(sim.body("b").y).toBeLessThan(0);
  });

  const having = (fields, options, name = "sail") => ({
    name: "p",
    components: [defineComponent(name, fields, options)],
  });
  const x = { default: 0 };

  test.each([
    [undefined, "expected a plugin"],
    [Mass, "expected a plugin"],
    [{ name: "p", system: [] }, 'p.system: unknown key "system". Did you mean "systems"?'],
    [idle("p", "force"), 'p.systems[0].phase: unknown phase "force". Did you mean "forces"?'],
    [{ name: "p", systems: [{ phase: "react" }] }, "p.systems[0].run: expected a function"],
    [idle("p", "react", { after: "gravty" }), 'p.systems[0].after: unknown system "gravty"'],
    [
      idle("p", "react", { before: "gravity" }),
      '"p" in the react phase cannot run before "gravity" in the forces phase',
    ],
    [idle("p", "react", { name: "friction" }), 'two systems are named "friction", in "friction" and "p"'],
    [
      idle("p", "forces", { before: "gravity", after: "gravity" }),
      'cycle: "gravity" runs after "p" runs after "gravity"',
    ],
    [{ name: "p", replaces: "integrate" }, "takes them all"],
    [{ name: "p", replaces: "nothing" }, 'p.replaces: unknown system "nothing"'],
    [{ name: "Gravity" }, "differ only by case"],
    [{ name: "p", params: { enabled: x } }, '"enabled" is reserved'],
    [{ name: "p", params: { a: 3 } }, "p.params.a: expected a field"],
    [{ name: "p", state: () => ({ list: [new Date()] }) }, "p.state.list[0]: expected plain data"],
    [having({ grip: x, Grip: x }), '"grip" and "Grip" differ only by case'],
    [having({ preset: x }), '"preset" is reserved'],
    [having({}, {}, "name"), '"name" is reserved'],
    [having({}, {}, "position"), "The other is built in"],
    [having({ grip: { defualt: 1 } }), 'Did you mean "default"?'],
    [having({ grip: { default: -1, min: 0 } }), "sail.grip.default: expected a number of at least 0, got -1"],
    [having({ cut: { choices: ["a"], default: "b" } }), 'sail.cut.default: unknown choice "b"'],
    [having({ x }, { presets: { big: { x: "wide" } } }), "sail.presets.big.x: expected a finite number"],
    [having({ x }, { shorthands: { both: ["x", "y"] } }), 'unknown field "y"'],
  ])("refuses a faulty plugin and keeps the world: %#", (plugin, message) => {
    const sim = create(scene, [old]);
    const before = sim.snapshot();
    for (const error of [thrown(() => sim.use(plugin)), thrown(() => create({}, [plugin]))]) {
      expect(error).toBeInstanceOf(CaromError);
      expect(error.message).toContain(message);
    }
    expect(sim.snapshot()).toEqual(before);
  });

  test("two plugins may not share a name, or a component's name", () => {
    expect(() => create({}, [idle("p"), idle("p")])).toThrow('two plugins are named "p"');
    expect(() => create({}, [old, having({})])).toThrow(/p.components: two components are named "sail".*"breeze"/);
  });
});

test("state is copied whole: maps, sets, typed arrays and shared parts", () => {
  const shared = { n: 0 };
  const start = { a: shared, b: [shared], map: new Map([["k", new Set([1])]]), bytes: new Uint8Array(2) };
  const run = (_, { state }) => {
    state.a.n++;
    state.map.get("k").add(state.b[0].n + 1);
    state.bytes[1]++;
  };
  const sim = create({}, [system("keeper", "react", run, { state: () => start })]);
  sim.step();
  const fork = sim.fork();
  fork.step();
  expect(fork.hash()).not.toBe(sim.hash());
  sim.step();
  expect(fork.hash()).toBe(sim.hash());
  const { state } = inspect(fork).plugins().at(-1);
  expect([state.b[0].n, [...state.map.get("k")], state.bytes[1], shared.n]).toEqual([2, [1, 2, 3], 2, 0]);
});
