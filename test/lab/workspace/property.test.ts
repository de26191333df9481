// Random edits, undos, scrubs, loops, resets, plugin swaps and reloads, checked after every step.
import { CaromError, createSimulation, Mass, Trail } from "carom";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../../src/core/inspect.ts";
import { recordEnergy } from "../../../src/lab/recording.ts";
import { ball, floor } from "../scenes.ts";
import { open, play, reload, sail } from "./drive.ts";

const area = { default: 1 };
const trim = { default: 0 };
const FULL = sail({ fields: { area, trim }, params: { gust: { default: 1 }, veer: { default: 0 } } });
const VERSIONS = [
  FULL,
  sail({ fields: { area, trim }, params: { gust: { default: 1 }, veer: { default: 0 } } }),
  sail({ fields: { aera: area, trim }, params: { veer: { default: 0 } } }),
  sail({ fields: { area } }),
  { name: "sail" },
];

const SCENE = {
  version: 1,
  plugins: ["sail"],
  entities: [
    floor,
    ball("a", 0, 1, { sail: { area: 2, trim: 3 } }),
    ball("b", 1, 0.6),
    { ...ball("c", 2, 0.8), repeat: { count: 2, step: [0.5, 0] }, sail: { area: { ramp: [2, 4] } } },
    { name: "rope", rope: { a: "b", anchorB: [1, 2] } },
    { name: "foot", part: { of: "a", x: 0.2 }, collider: { shape: "box", width: 0.2, height: 0.1 } },
    ball("tyre", 4, 0.5),
    ball("weight", 5, 1),
    { name: "axle", wheel: { a: "tyre", at: [4, 0.5] } },
    { name: "line", pulley: { a: "tyre", b: "weight", groundA: [4, 2], groundB: [5, 2] } },
    { name: "mesh", gear: { a: "tyre", b: "weight" } },
  ],
};

/** Everything that a scene says, but for where its bodies are and how they move. */
function valuesIn(sim) {
  const inside = inspect(sim);
  const valuesOf = (name) =>
    inside
      .componentsOf(name)
      .filter(({ name }) => !["position", "velocity", "force"].includes(name))
      .map((component) => [component.name, sim.get(name, component)]);
  return {
    entities: Object.fromEntries(inside.names().map((name) => [name, Object.fromEntries(valuesOf(name))])),
    settings: inside
      .plugins()
      .flatMap(({ name, present, enabled, params }) => (present ? { name, enabled, params } : [])),
    systems: sim.systems,
  };
}

const EDITS = {
  restitution: (doc, name, n) => doc.set(name, { material: { restitution: n / 10 } }),
  material: (doc, name, n) => doc.set(name, { material: n % 2 ? "ice" : "steel" }),
  preset: (doc, _, n) => doc.setPreset("material", "rubber", { restitution: n / 10 }),
  move: (doc, name, n) => doc.set(name, { position: { y: 1 + n / 10 } }),
  launch: (doc, name, n) => doc.set(name, { velocity: { x: n / 5 } }),
  sail: (doc, name, n) => doc.set(name, { sail: n % 2 ? { area: n } : { trim: n } }),
  trail: (doc, name, n) => (n % 2 ? doc.set(name, { trail: {} }) : doc.remove(name, Trail)),
  remove: (doc, name) => doc.remove(name),
  spawn: (doc, _, n) => doc.spawn(ball(undefined, -1 - n / 4, 2)),
  gravity: (doc, _, n) => doc.configure("gravity", { y: -n }),
  gust: (doc, _, n) => doc.configure("sail", n % 2 ? { gust: n } : { veer: n }),
  wind: (doc, _, n) => doc.configure("wind", { enabled: n % 2 === 0 }),
  classic: (doc, _, n) => doc.configure("classic", { enabled: n % 2 === 0 }),
  part: (doc, name, n) => doc.spawn({ part: { of: name, y: n / 20 }, collider: { radius: 0.05 } }),
  target: (doc, name, n) => doc.spawn({ target: { a: name, anchorB: [n / 2, 2], maxForce: 20 } }),
  axle: (doc, _, n) => doc.set("axle", { wheel: n % 2 ? { frequency: n } : { motorSpeed: n, maxTorque: 1 } }),
  reorder: (doc, _, n) => doc.reorder(n % 2 ? ["drag", "gravity"] : ["gravity", "drag"]),
  drag(doc, name, n) {
    doc.begin();
    for (const kg of [2, 3, n + 1]) doc.set(name, { mass: { kg } });
    doc.end();
  },
};

class Page {
  constructor(work) {
    this.work = work;
    this.plot = recordEnergy(work);
  }

  /** False if it was refused. */
  edit(kind, which, n) {
    const { sim, document } = this.work;
    const bodies = inspect(sim)
      .names()
      .filter((name) => sim.get(name, Mass));
    try {
      if (bodies.length > 0) EDITS[kind](document, bodies[which % bodies.length], n);
      return true;
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      return false;
    }
  }

  play(ticks) {
    play(this.work, ticks, () => this.plot.sample());
  }
}

const ACTIONS = {
  edit(page, { kind, which, n }) {
    const { sim, document } = page.work;
    const [hash, scene] = [sim.hash(), document.scene];
    if (!page.edit(kind, which, n)) expect([sim.hash(), document.scene]).toEqual([hash, scene]);
  },
  editAndUndo(page, { kind, which, n }) {
    const { sim, document, timeline } = page.work;
    const state = () => [sim.tick, sim.hash(), timeline.last, document.scene];
    const [before, version] = [state(), document.version];
    page.edit(kind, which, n);
    if (document.version === version) return;
    document.undo();
    expect(state()).toEqual(before);
  },
  play: (page, { n }) => page.play(3 * n),
  keys: ({ work }, { n }) => work.sim.input({ keys: n % 2 ? ["KeyW"] : [] }),
  scrub: ({ work }, { n }) => work.timeline.seek((work.timeline.last * n) / 9),
  undo: ({ work }) => work.document.undo(),
  redo: ({ work }) => work.document.redo(),
  loop({ work: { timeline } }, { n, which }) {
    const from = Math.min(timeline.last, 2 * which);
    timeline.loop = timeline.loop ? undefined : { from, to: from + 4 + n };
  },
  reset(page) {
    page.work.reset();
    page.plot = recordEnergy(page.work);
  },
  rename({ work: { sim, document } }, { which }) {
    const names = inspect(sim).names();
    const name = names[which % names.length];
    if (document.has(name)) document.rename(name, document.freeName("renamed"));
  },
  swap(page, { n }) {
    const before = withAllCode(page.work);
    if (n >= 8) page.work.drop("sail");
    else page.work.use(VERSIONS[n % VERSIONS.length]);
    expect(withAllCode(page.work)).toEqual(before);
  },
  reload: (page, { n }) => Object.assign(page, new Page(reload(page.work, VERSIONS.slice(n % 6, (n % 6) + 1)))),
};

/** What the saved scene gives once every plugin is back, through the strict reader. */
const withAllCode = ({ document }) =>
  valuesIn(createSimulation(JSON.parse(JSON.stringify(document.scene)), { plugins: [FULL] }));

function checkAgreement({ sim, timeline, document }) {
  if (sim.tick === timeline.last) expect(valuesIn(sim)).toEqual(valuesIn(document.load()));
}

function checkBooks({ work, plot }) {
  plot.sample();
  const [times, total, kinetic, potential, ...added] = plot.series.data();
  expect(times.at(-1)).toBeLessThanOrEqual(work.timeline.last * work.sim.dt + 1e-9);
  // A system that came after the plot was opened has no line, so the page opens a new plot.
  if (work.sim.systems.some(({ name, phase }) => phase !== "draw" && !plot.lines.some(({ label }) => label === name)))
    return false;
  const starts = Array.from(total, (joules, i) => added.reduce((rest, column) => rest - column[i], joules));
  expect(Math.max(...starts) - Math.min(...starts)).toBeLessThan(1e-6);
  expect(kinetic.at(-1) + potential.at(-1)).toBeCloseTo(total.at(-1), 9);
  return true;
}

test("whatever is done, the run agrees with the scene, undo is exact, the books add up and the autosave is whole", () => {
  const weighted = ["edit", "edit", "play", "play", "play", "scrub", "scrub", "undo", "swap", ...Object.keys(ACTIONS)];
  const step = fc.record({
    action: fc.constantFrom(...weighted),
    kind: fc.constantFrom(...Object.keys(EDITS)),
    which: fc.nat(9),
    n: fc.nat(9),
  });
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 30, size: "max" }), (steps) => {
    const page = new Page(open(SCENE, [FULL]));
    for (const step of steps) {
      ACTIONS[step.action](page, step);
      checkAgreement(page.work);
      if (!checkBooks(page)) {
        page.plot.dispose();
        page.plot = recordEnergy(page.work);
      }
      const reloaded = reload(page.work);
      expect(valuesIn(reloaded.sim)).toEqual(valuesIn(page.work.document.load()));
      expect(withAllCode(reloaded)).toEqual(withAllCode(page.work));
    }

    // The record replays to where it ended, and that agrees with the scene too.
    const { sim, timeline } = page.work;
    timeline.loop = undefined;
    timeline.seek(timeline.last);
    checkAgreement(page.work);
    const end = sim.hash();
    timeline.seek(0);
    page.play(timeline.last - sim.tick);
    expect(sim.hash()).toBe(end);
  });
  fc.assert(property, { seed: Number(process.env.CAROM_SEED ?? 1), numRuns: Number(process.env.CAROM_SEEDS ?? 60) });
});
