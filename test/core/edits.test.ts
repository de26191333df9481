import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Collider, Force, Mass, Material, Position, Rod, Trail, Velocity } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";
import { inspect } from "../../src/core/inspect.ts";
import { CaromError } from "../../src/scene/error.ts";
import { ball, create, system, thrown } from "./toy.ts";

describe("spawn, set and remove", () => {
  test("a component brings those it needs, and they cannot be removed from under it", () => {
    const sim = create();
    const name = sim.spawn({ mass: { kg: 2 } });
    expect(inspect(sim).componentsOf(name)).toEqual([Position, Velocity, Force, Mass]);
    expect(() => sim.remove(name, Velocity)).toThrow("entity-1.velocity: mass needs it");
    sim.remove(name, Mass);
    sim.remove(name, Velocity);
    sim.remove(name, Velocity);
    expect(sim.get(name, Velocity)).toBeUndefined();
  });

  test("set patches fields, a preset starts afresh, and null clears", () => {
    const sim = create({
      entities: [ball("a", { material: { preset: "rubber", friction: 0.2, staticFriction: 0.3 } })],
    });
    sim.set("a", { material: { restitution: 0.9, color: null, rollingFriction: undefined } });
    expect(sim.get("a", Material)).toMatchObject({ restitution: 0.9, staticFriction: 0.3, kineticFriction: 0.2 });
    expect(sim.get("a", Material)).toMatchObject({ color: undefined, rollingFriction: 0.02 });
    expect(inspect(sim).presetOf("a", Material)).toBe("rubber");
    sim.set("a", { material: "Steel" });
    expect(inspect(sim).entity("a").material).toBe("steel");
  });

  test("kg and density exclude each other", () => {
    const sim = create({ entities: [{ name: "a", mass: { density: 5, kg: 3 } }] });
    expect(sim.get("a", Mass)).toMatchObject({ kg: 3, density: undefined });
    sim.set("a", { mass: { density: 5 } });
    inspect(sim).world.columns(Mass).kg[sim.indexOf("a")] = 7;
    expect(inspect(sim).entity("a").mass).toEqual({ density: 5 });
  });

  test("a field of another shape is refused when new, and dropped when left over", () => {
    const sim = create({ entities: [ball("a")] });
    expect(() => sim.set("a", { collider: { width: 2 } })).toThrow("applies only when shape is box, and it is circle");
    sim.set("a", { collider: { ...sim.get("a", Collider), shape: "box" } });
    expect(sim.get("a", Collider).radius).toBe(0);
  });

  test.each([
    [(sim) => sim.spawn({ position: { x: { random: [0, 1] } }, collider: {} }), "collider.radius", "above 0, got 0"],
    [(sim) => sim.spawn(ball("a")), "name", "duplicate name"],
    [(sim) => sim.spawn({ magnet: {}, rod: { a: "b" } }), "rod.a", 'no entity is named "b"'],
    [(sim) => sim.spawn({ rod: {} }), "rod.a", "expected an entity's name"],
    [(sim) => sim.spawn({ repeat: 2 }), "repeat", "only in a scene"],
    [(sim) => sim.spawn({ radius: 2 }), "radius", 'write "collider"'],
    [(sim) => sim.spawn(null), "", "got null"],
    [(sim) => sim.set("a", { position: { x: 1 }, mass: { kg: -1 } }), "a.mass.kg", "above 0, got -1"],
    [(sim) => sim.set("a", { velocity: { x: Number.NaN } }), "a.velocity.x", "got NaN"],
    [(sim) => sim.set("a", { name: "b" }), "a.name", "lasts"],
    [(sim) => sim.set("A", {}), "", 'Did you mean "a"?'],
    [(sim) => sim.remove("nobody"), "", 'no entity is named "nobody"'],
    [(sim) => sim.remove("a", "mass"), "", "expected a component"],
    [(sim) => sim.get("a", defineComponent("sail", {})), "", "List it in a plugin's components"],
    [(sim) => sim.configure("gravity", { enabled: false, z: 1 }), "gravity.z", 'unknown field "z"'],
    [(sim) => sim.configure("gravty", {}), "", 'Did you mean "gravity"?'],
    [(sim) => sim.input({ keys: ["KeyW"], pointer: { x: Infinity } }), "pointer.x", "finite"],
    [(sim) => sim.raycast([0, 0], [0, Number.NaN]), "to[1]", "finite"],
    [(sim) => sim.restore({ tick: 0 }), "", "snapshot()"],
    ...[-1, 1.5, Number.NaN, Infinity, null].map((ticks) => [(sim) => sim.step(ticks), "ticks", "a whole number"]),
  ])("bad input is named and changes nothing: %#", (act, path, message) => {
    const sim = create({ entities: [ball("a")] });
    const before = sim.snapshot();
    const error = thrown(() => act(sim));
    expect(error).toBeInstanceOf(CaromError);
    expect(error.path).toBe(path);
    expect(error.message).toContain(message);
    expect(sim.snapshot()).toEqual(before);
  });

  test("removing a body removes its joints, and clears other references", () => {
    const Follow = defineComponent("follow", { target: { type: "entity" } });
    const plugin = { name: "camera", components: [Follow], params: { on: { type: "entity" } } };
    const entities = [ball("a"), { name: "rod", rod: { a: "a" } }, { name: "eye", follow: { target: "rod" } }];
    const sim = create({ entities, settings: { camera: { on: "a" } } }, [plugin]);
    sim.remove("a");
    expect(inspect(sim).names()).toEqual(["eye"]);
    expect(sim.get("eye", Follow).target).toBeNull();
    expect(inspect(sim).world.settings("camera").on).toBeNull();
  });

  test("removing twice does nothing until the next tick", () => {
    const sim = create({ entities: [ball("a")] });
    sim.remove("a");
    sim.remove("a");
    expect(() => sim.body("a")).toThrow('"a" has been removed');
    sim.step();
    expect(() => sim.remove("a")).toThrow("no entity");
  });

  test("generated names skip given ones, and are never used again", () => {
    const sim = create({ entities: [{}, { name: "entity-1" }] });
    expect(inspect(sim).names()).toEqual(["entity-2", "entity-1"]);
    sim.remove("entity-2");
    expect(sim.spawn({})).toBe("entity-3");
  });
});

describe("inside a system", () => {
  const once = (scene, run) => {
    const sim = create(scene, [system("once", "react", run)]);
    sim.step();
    return sim;
  };

  test("spawns and removals wait for it to return, and sets do not", () => {
    const sim = once({ entities: [ball("a"), ball("b", { trail: {} })] }, (world) => {
      world.remove("a");
      world.remove("b", Trail);
      world.spawn(ball("c"));
      world.spawn({ name: "rod", rod: { a: "b", b: "c" } });
      world.set("c", { mass: { kg: 4 } });
      world.set("b", { mass: { kg: 3 } });
      expect(Array.from(world.query(Mass), (e) => world.nameOf(e))).toEqual(["a", "b"]);
      expect([world.get("c", Mass).kg, world.read(Mass).kg[2], world.has(2, Trail)]).toEqual([4, 3, true]);
    });
    expect(inspect(sim).names()).toEqual(["c", "b", "rod"]);
    expect([sim.get("c", Mass).kg, sim.get("b", Trail)]).toEqual([4, undefined]);
  });

  test("a name can be removed and spawned again, and only the new joints stay", () => {
    const sim = once({ entities: [ball("a"), { name: "old", rod: { a: "a" } }] }, (world) => {
      world.remove("a");
      world.spawn(ball("a", { position: { x: 5 } }));
      world.spawn({ name: "new", rod: { a: "a" } });
    });
    expect(inspect(sim).names()).toEqual(["a", "new"]);
    expect([sim.body("a").x, sim.get("new", Rod).a]).toEqual([5, "a"]);
  });

  test("a joint to a body that is removed before it arrives never arrives", () => {
    const sim = once({}, (world) => {
      world.spawn({ rod: { a: world.spawn(ball("a")) } });
      world.remove("a");
    });
    expect(inspect(sim).names()).toEqual([]);
  });
});

test("queries are ascending and complete, and a spawn takes the lowest slot, whatever came before", () => {
  const action = fc.tuple(
    fc.constantFrom("spawn", "spawn", "remove", "add", "take", "look", "flood", "save", "load"),
    fc.nat(),
  );
  fc.assert(
    fc.property(fc.array(action, { maxLength: 60, size: "max" }), (actions) => {
      const sim = create();
      const { world } = inspect(sim);
      let slots = [undefined];
      let saved = [sim.snapshot(), [undefined]];
      const look = () => {
        const wanted = slots.flatMap((slot, e) => (slot?.mass && slot.trail ? [e] : []));
        expect([...world.query(Mass, Trail)]).toEqual(wanted);
        expect(Array.from(world.query(), (e) => [e, world.nameOf(e)])).toEqual(
          slots.flatMap((s, e) => (s ? [[e, s.name]] : [])),
        );
      };
      for (const [verb, n] of actions) {
        const slot = slots[n % slots.length];
        if (verb === "spawn") {
          const name = sim.spawn({ ...(n % 3 && { mass: {} }), ...(n % 2 && { trail: {} }) });
          slots[[...slots, undefined].indexOf(undefined, 1)] = { name, mass: n % 3, trail: n % 2 };
        } else if (verb === "look") look();
        else if (verb === "save") saved = [sim.snapshot(), structuredClone(slots)];
        else if (verb === "load") {
          sim.restore(saved[0]);
          slots = structuredClone(saved[1]);
        } else if (verb === "flood" && n % 8 === 0) {
          for (let i = 0; i < 1100; i++)
            for (const name of [sim.spawn({ trail: {} }), sim.spawn({ trail: {} })]) sim.remove(name);
        } else if (slot && verb === "remove") {
          sim.remove(slot.name);
          slots[n % slots.length] = undefined;
        } else if (slot) {
          slot.trail = verb === "add";
          if (slot.trail) sim.set(slot.name, { trail: {} });
          else sim.remove(slot.name, Trail);
        }
      }
      look();
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a world holds more components than one word of bits", () => {
  const components = Array.from({ length: 70 }, (_, i) => defineComponent(`c${i}`, { value: { default: i } }));
  const sim = create({}, [{ name: "many", components }]);
  for (const { name } of components) sim.spawn({ name, [name]: {}, c0: {} });
  const { world } = inspect(sim.fork());
  expect(components.slice(1).map((component) => [...world.query(component, components[0])])).toEqual(
    components.slice(1).map((_, i) => [i + 2]),
  );
});
