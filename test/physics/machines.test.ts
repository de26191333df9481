// Long chains of contacts and of joints.
import { describe, expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  floor,
  G,
  largest,
  material,
  radians,
  range,
  run,
  SLEEPLESS,
  simulate,
  speedOf,
} from "./kit.ts";
import { bodiesOf, energy, span, sum } from "./mechanics.ts";

test("a row of 100 dominoes falls to the end, and gains no energy", () => {
  const surface = { e: 0.1, mu: 0.4, muStatic: 0.5 };
  const dominoes = range(100).map((i) => {
    // The first is flicked about its front corner.
    const flick = i === 0 && { spin: -4, vx: 0.4, vy: 0.06 };
    return dynamic(`d${i}`, box(0.03, 0.2), material(surface), { x: 0.12 * i, y: 0.1, ...flick });
  });
  const sim = simulate([floor(surface), ...dominoes]);
  const start = energy(sim, dominoes, G);
  let lowest = start;
  run(sim, 25, () => {
    const now = energy(sim, dominoes, G);
    lowest = Math.min(lowest, now);
    // A tenth of what one standing domino holds.
    expect(now - lowest, `gain by tick ${sim.tick}`).toBeLessThan(0.001 * start);
  });
  const bodies = bodiesOf(sim, dominoes);
  expect(bodies.filter(({ angle }) => !(angle < -1)).map(({ name }) => name)).toEqual([]);
  expect(largest(bodies.map(speedOf))).toBeLessThan(0.001);
});

const [LINKS, PITCH] = [30, 0.1];

/** Links of 1 kg in a line from the origin, and a load of 20 kg at the end. */
function chain(kind, angle) {
  const along = (distance) => ({ x: distance * Math.cos(angle), y: distance * Math.sin(angle), angle });
  const previous = (i) => (i ? `link${i - 1}` : null);
  const load = dynamic("load", circle(0.04), material(), { ...along(LINKS * PITCH), kg: 20 });
  if (kind === "rod") {
    const beads = range(LINKS - 1).map((i) => dynamic(`link${i}`, circle(0.02), material(), along((i + 1) * PITCH)));
    return [
      ...beads,
      load,
      ...[...beads, load].map(({ name }, i) => ({ rod: { a: name, b: previous(i), length: PITCH } })),
    ];
  }
  const end = PITCH / 2;
  const links = range(LINKS).map((i) => dynamic(`link${i}`, box(PITCH, 0.02), material(), along((i + 0.5) * PITCH)));
  const hinges = [...links, load].map(({ name }, i) => ({
    hinge: { a: name, b: previous(i), anchorA: [i < LINKS ? -end : 0, 0], anchorB: [i ? end : 0, 0] },
  }));
  return [...links, load, ...hinges];
}

describe.each(["hinge", "rod"])("a chain of 30 links on %ss, holding 20 times a link's mass", (kind) => {
  test.each([
    ["hanging", -90],
    ["swinging", -45],
    ["dropped from level", 0],
  ])("%s, stretches under 2 percent and gains no energy", (_, degrees) => {
    const entities = chain(kind, radians(degrees));
    const joints = entities.flatMap((entity) => entity[kind] ?? []);
    const sim = simulate(entities, SLEEPLESS);
    const start = energy(sim, entities, G);
    const available = -energy(simulate(chain(kind, radians(-90))), entities, G);
    let [stretch, gain, lowest] = [0, 0, 0];
    run(sim, 6, () => {
      stretch = Math.max(
        stretch,
        sum(joints, (joint) => Math.abs(span(sim, joint) - (joint.length ?? 0))),
      );
      gain = Math.max(gain, energy(sim, entities, G) - start);
      lowest = Math.min(lowest, sim.body("load").y);
    });
    expect(stretch / (LINKS * PITCH)).toBeLessThan(0.02);
    expect(gain / available).toBeLessThan(0.001);
    expect(lowest).toBeLessThan(-0.9 * LINKS * PITCH);
  });
});
