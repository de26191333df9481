// Snapshots that share their pages, snapshots as bytes, and silent steps.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Digest } from "../../src/core/digest.ts";
import { inspect, snapshotBytes } from "../../src/core/inspect.ts";
import {
  CaromError,
  createSimulation,
  decodeSnapshot,
  defineComponent,
  encodeSnapshot,
  Hinge,
  Mass,
  Position,
} from "../../src/index.ts";
import { ball, create, system, thrown } from "./toy.ts";

const Tag = defineComponent("tag", { n: { default: 0 }, friend: { type: "entity" } });

test("a restore gives back every value, whatever was written, saved and restored before", () => {
  const pick = (sim, n) => sim.nameOf(sim.query()[n % sim.query().length]);
  const tagged = (sim, n) => sim.query(Tag)[n % sim.query(Tag).length];
  const actions = {
    spawn: (sim, n) => sim.spawn(n % 2 ? ball(undefined) : { tag: { friend: pick(sim, n) } }),
    flood: (sim) => Array.from({ length: 150 }, (_, x) => sim.spawn({ position: [x, 0] })),
    tie: (sim, n) => sim.spawn({ hinge: { a: pick(sim, n) } }),
    remove: (sim, n) => sim.remove(pick(sim, n)),
    give: (sim, n) => sim.set(pick(sim, n), { tag: { n }, material: "ice" }),
    take: (sim, n) => sim.remove(pick(sim, n), Mass),
    step: (sim) => sim.step(),
    columns(sim, n) {
      inspect(sim).world.columns(Tag).friend[tagged(sim, n)] = pick(sim, n >> 4);
    },
    brokenPromise(sim, n) {
      inspect(sim).world.read(Tag).n[tagged(sim, n)] = n;
    },
    marked(sim, n) {
      const e = sim.query(Position)[n % sim.query(Position).length];
      inspect(sim).world.read(Position).angle[e] = n;
      inspect(sim).world.markWritten(Position, Int32Array.of(e), 1);
    },
  };
  const verb = fc.constantFrom(...Object.keys(actions), "remove", "save", "save", "restore", "restore");
  const entities = [{ repeat: 250, position: {} }, ball("b", { repeat: 20, tag: {} }), { repeat: 250, position: {} }];
  const stateOf = (sim) => [sim.hash(), [...sim.query(Position)].join(), [...sim.query(Tag, Mass)].join()];
  fc.assert(
    fc.property(fc.array(fc.tuple(verb, fc.noBias(fc.nat())), { minLength: 40, maxLength: 40 }), (script) => {
      const sim = create({ entities }, [{ name: "tags", components: [Tag] }]);
      const { world } = inspect(sim);
      const kept = [[sim.snapshot(), stateOf(sim)]];
      for (const [verb, n] of script) {
        const [version, before] = [world.changeVersion(Position), world.read(Position).angle.slice()];
        if (verb === "save") kept.push([sim.snapshot(), stateOf(sim)]);
        else if (verb === "restore") {
          const [snapshot, wanted] = kept[n % kept.length];
          sim.restore(n % 3 ? snapshot : decodeSnapshot(encodeSnapshot(snapshot)));
          expect(stateOf(sim)).toEqual(wanted);
        } else actions[verb](sim, n);
        const rows = world.writtenSince(Position, version);
        const missed = before.findIndex(
          (angle, e) => angle !== world.read(Position).angle[e] && rows && !rows.includes(e),
        );
        expect(missed).toBe(-1);
      }
      expect(stateOf(sim.fork())).toEqual(stateOf(sim));
      const named = [
        ...[...sim.query(Tag)].map((e) => sim.read(Tag).friend[e]),
        ...[...sim.query(Hinge)].map((e) => sim.read(Hinge).a[e]),
      ];
      expect(named.filter((name) => name !== null && !sim.exists(name))).toEqual([]);
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 25) },
  );
});

test("ten times the scenery adds under a fifth to what a snapshot does not share with the last", () => {
  const fresh = (tiles) => {
    const scenery = { repeat: { count: tiles, step: [1, 0] }, collider: { shape: "box" } };
    const movers = ball("b", { repeat: { count: 1024, step: [1, 0] }, velocity: { y: { random: [0, 1] } } });
    const sim = create({ entities: [scenery, movers] });
    const first = sim.snapshot().store;
    sim.step();
    return snapshotBytes([first, sim.snapshot().store]) - snapshotBytes(first);
  };
  expect(fresh(10_240) / fresh(1024)).toBeLessThan(1.2);
});

const keeper = system("keeper", "react", (world, { state }) => void state.hits.push(...world.events("impact")), {
  state: () => ({
    hits: [],
    odd: [-0, Number.NaN, 1n, undefined, "\ud800\n"],
    seen: new Map([[1, new Set([Int16Array.of(-3)])]]),
  }),
});
const options = { plugins: [keeper] };
const pile = () =>
  createSimulation(
    {
      entities: [
        { collider: { shape: "plane" } },
        ball("b", { repeat: { count: 6, step: [0.01, 0.3] }, position: [0, 0.2] }),
        { name: "pin", hinge: { a: "b-6", at: [1, 2] } },
      ],
    },
    options,
  );

test("a second simulation goes on from the bytes bit for bit, wherever they lie in a buffer", () => {
  const [sim, other] = [pile(), createSimulation({}, options)];
  sim.step(20);
  const bytes = encodeSnapshot(sim.snapshot());
  const shifted = Buffer.concat([Buffer.of(1), bytes]).subarray(1);
  for (const form of [bytes.buffer, shifted]) expect(decodeSnapshot(form).members).toEqual(sim.snapshot().members);
  other.restore(decodeSnapshot(shifted));
  shifted.fill(0);
  for (const each of [sim, other]) each.step(40);
  expect(other.hash()).toBe(sim.hash());
  expect(Object.isFrozen(other.get("pin", Hinge).anchorB)).toBe(true);
});

test("damaged bytes are refused", () => {
  const sim = pile();
  sim.step(5);
  const bytes = encodeSnapshot(sim.snapshot());
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
      for (const damaged of [
        bytes.with(at, bytes[at] ^ bits),
        bytes.slice(0, at),
        Buffer.concat([bytes, Buffer.of(bits)]),
      ]) {
        expect(thrown(() => decodeSnapshot(damaged))).toBeInstanceOf(CaromError);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(() => decodeSnapshot("text")).toThrow("expected the bytes that encodeSnapshot returned");
  expect(() => decodeSnapshot(Buffer.from("{}"))).toThrow("not a Carom snapshot");
  expect(() => encodeSnapshot(sim.toScene())).toThrow("expected what snapshot() returned");
});

test("bytes from another version are refused as such", () => {
  const body = Buffer.from("Carom snapshot 0.0.1\n[]\n");
  const digest = new Digest();
  for (let at = 0; at < body.length; at += 4) digest.word(body.readInt32LE(at));
  digest.word(body.length);
  expect(() => decodeSnapshot(Buffer.concat([body, Buffer.from(`${digest}`)]))).toThrow('is from Carom "0.0.1"');
});

test("an event that is not plain data is named when it stops an encoding", () => {
  const sim = create({}, [system("caller", "react", (world) => world.emit("call", { back() {} }))]);
  sim.step();
  expect(() => encodeSnapshot(sim.snapshot())).toThrow("snapshot.emitted[0].event.back is not");
});

test("a silent step runs the systems and not the listeners", () => {
  const [loud, silent] = [pile(), pile()];
  const heard = [loud, silent].map((sim) => {
    const events = [];
    sim.on("impact", (event) => events.push(event));
    return events;
  });
  loud.step(30);
  silent.step(30, { silent: true });
  expect([silent.hash(), heard[0].length > 0, heard[1]]).toEqual([loud.hash(), true, []]);
  expect(() => silent.step(1, { silnet: true })).toThrow('options.silnet: unknown key "silnet"');
  [1, 2].forEach(silent.step);
  expect(silent.tick).toBe(33);
});
