// `ecs` as a user of bitECS meets it.
import {
  addComponent,
  addEntity,
  getAllEntities,
  getEntityComponents,
  hasComponent,
  Not,
  Or,
  observe,
  onAdd,
  onRemove,
  query,
} from "bitecs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation, defineComponent, Mass, Position, Trail } from "../../src/index.ts";
import { ball, create, system } from "./toy.ts";

const Fruit = defineComponent("fruit", { size: { default: 1 } });
const orchard = { name: "orchard", components: [Fruit] };
const ascending = (entities) => [...entities].sort((a, b) => a - b);

test("bitECS, the world's queries and a user's observers agree through edits, restores and forks", () => {
  const verb = fc.constantFrom("spawn", "spawn", "remove", "give", "take", "save", "restore", "step");
  fc.assert(
    fc.property(fc.array(fc.tuple(verb, fc.noBias(fc.nat())), { minLength: 30, maxLength: 40 }), (script) => {
      const churn = system("churn", "react", (world) => {
        for (const e of world.query(Fruit, Not(Mass))) world.remove(world.nameOf(e));
        world.spawn({ fruit: {} });
      });
      const sim = create({}, [orchard, churn]);
      const sprites = new Set();
      observe(sim.ecs, onAdd(Fruit), (e) => void sprites.add(sim.nameOf(e)));
      observe(sim.ecs, onRemove(Fruit), (e) => expect(sprites.delete(sim.nameOf(e))).toBe(true));
      const kept = [sim.snapshot()];
      for (const [verb, n] of script) {
        const name = inspect(sim).names()[n % sim.query().length];
        const patch = { ...(n & 8 && { mass: {} }), ...(n & 16 && { trail: {} }), ...(n & 32 && { fruit: {} }) };
        if (verb === "save") kept.push(sim.snapshot());
        else if (verb === "restore") sim.restore(kept[n % kept.length]);
        else if (verb === "step") sim.step(1, { silent: true });
        else if (verb === "spawn" || !name)
          sim.spawn({ ...patch, name: sim.exists(`n${n % 7}`) ? undefined : `n${n % 7}` });
        else if (verb === "give") sim.set(name, patch);
        else sim.remove(name, verb === "take" ? [Mass, Trail, Fruit][(n >> 3) % 3] : undefined);
        expect([...sprites].sort()).toEqual(Array.from(sim.query(Fruit), sim.nameOf).sort());
        for (const each of n % 5 ? [sim] : [sim, sim.fork()]) {
          const where = (holds) => [...each.query()].filter((e) => holds((component) => each.has(e, component)));
          const still = where((has) => has(Position) && !has(Mass));
          expect(ascending(query(each.ecs, [Position, Not(Mass)]))).toEqual(still);
          expect([...each.query(Position, Not(Mass))]).toEqual(still);
          expect([...each.query(Or(Trail, Fruit))]).toEqual(where((has) => has(Trail) || has(Fruit)));
          expect([...each.query(Not(Fruit, Trail))]).toEqual(where((has) => !has(Fruit) && !has(Trail)));
          for (const e of getAllEntities(each.ecs)) {
            const wanted = each.query().includes(e) ? inspect(each).componentsOf(each.nameOf(e)) : [];
            expect(new Set(getEntityComponents(each.ecs, e))).toEqual(new Set(wanted));
          }
        }
      }
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 20) },
  );
});

test("an observer finds the whole entity, derived values included, as it comes and as it goes", () => {
  const sim = createSimulation({}, { plugins: [orchard] });
  const seen = [];
  const look = (what) => (e) => {
    const name = sim.nameOf(e);
    seen.push([what, name, sim.read(Fruit).size[e], sim.body(name).x, sim.get(name, Mass).kg, sim.queryPoint([3, 0])]);
  };
  observe(sim.ecs, onAdd(Fruit), look("add"));
  observe(sim.ecs, onRemove(Fruit), look("remove"));
  const empty = sim.snapshot();
  sim.spawn({ name: "fig", fruit: { size: 2 }, position: [3, 0], mass: { density: 5 }, collider: { shape: "box" } });
  const full = sim.snapshot();
  sim.restore(full);
  sim.restore(empty);
  sim.restore(full);
  sim.remove("fig");
  expect(seen).toEqual(["add", "remove", "add", "remove"].map((what) => [what, "fig", 2, 3, 5, ["fig"]]));
});

test("a raw component stays while its entity does, and is in no snapshot", () => {
  const Sprite = {};
  const sim = create({ entities: [ball("a"), ball("b")] });
  const [a, b] = ["a", "b"].map(sim.indexOf);
  const [hash, saved] = [sim.hash(), sim.snapshot()];
  for (const e of [b, a]) addComponent(sim.ecs, e, Sprite);
  expect([sim.hash(), [...sim.query(Sprite, Mass)], sim.fork().query(Sprite).length]).toEqual([hash, [a, b], 0]);
  sim.remove("b");
  expect([sim.indexOf(sim.spawn(ball("c"))), hasComponent(sim.ecs, b, Sprite)]).toEqual([b, false]);
  addComponent(sim.ecs, b, Sprite);
  sim.restore(saved);
  expect([...query(sim.ecs, [Sprite])]).toEqual([a]);
});

test("an observer may not edit, and what it throws comes after the edit or tick is complete", () => {
  const sim = create({}, [orchard, system("grower", "input", (world) => void world.spawn({ fruit: {} }))]);
  let act = () => sim.spawn({});
  observe(sim.ecs, onAdd(Fruit), () => act());
  expect(() => sim.spawn(ball("a", { fruit: {} }))).toThrow("spawn changes the world, which an observer may not do");
  expect(hasComponent(sim.ecs, sim.indexOf("a"), Mass)).toBe(true);
  act = () => sim.step();
  expect(() => sim.step(3)).toThrow("step cannot be called from inside an observer");
  act = () => {};
  sim.step();
  expect([sim.tick, sim.query(Fruit).length]).toEqual([2, 3]);
});

test("a swapped plugin's new component takes the old one's place in bitECS", () => {
  const sim = create({ entities: [{ fruit: {} }] }, [orchard]);
  const Riper = defineComponent("fruit", { size: { default: 1 }, ripe: { default: true } });
  sim.use({ name: "orchard", components: [Riper] });
  expect([Fruit, Riper].map((component) => query(sim.ecs, [component]).length)).toEqual([0, 1]);
  expect(sim.query(Fruit, Not(Mass)).length).toBe(1);
});

test("slips get an error", () => {
  const sim = create();
  expect(() => sim.query([Position, Mass])).toThrow("expected a component");
  expect(() => sim.query(Not(Mass), Fruit)).toThrow('"fruit" is unknown here');
  addEntity(sim.ecs);
  expect(() => sim.spawn({})).toThrow("Use spawn");
});

test("the engine completes a body again when one of its parts leaves it", () => {
  const completed = [];
  const part = (name) => ({ name, part: { of: "a" } });
  const entities = [ball("a"), ball("b"), part("p"), part("q")];
  const sim = create({ entities }, [], { complete: (world, e) => completed.push(world.nameOf(e)) });
  completed.length = 0;
  sim.remove("p");
  sim.set("q", { part: { of: "b" } });
  sim.remove("b");
  expect(completed).toEqual(["a", "q", "a"]);
});

test("a bitECS world that is first asked for late has all that happened before", () => {
  const sim = create({}, [orchard]);
  const names = [{ fruit: {} }, { fruit: {}, mass: {} }, { fruit: {} }, { mass: {} }].map((parts) => sim.spawn(parts));
  sim.remove(names[0]);
  sim.remove(names[1], Fruit);
  const fork = sim.fork();
  expect([...query(sim.ecs, [Fruit])]).toEqual([sim.indexOf(names[2])]);
  expect([...fork.query(Or(Fruit, Mass))]).toEqual(names.slice(1).map((name) => fork.indexOf(name)));
  sim.set(names[3], { fruit: {} });
  expect(hasComponent(sim.ecs, sim.indexOf(names[3]), Fruit)).toBe(true);
});
