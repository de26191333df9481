// Joints and contacts together, under loads of up to a thousand times a link.
import { expect, test } from "vitest";
import { span } from "../../../bench/geometry.mjs";
import { largest, mean } from "../../../bench/numbers.mjs";
import { bar, spelledOut } from "../../../bench/scenes/tools.mjs";
import { box, circle, container, dynamic, fixed, lattice, material, plane, range, segment, simulate } from "../kit.ts";
import { dice } from "./families.mjs";
import { energyMeter, namesOf } from "./properties.mjs";

const rough = material({ mu: 0.8 });
const grouped = (body) => ({ ...body, collider: { ...body.collider, group: "machine" } });
const link = (name, from, to, radius) => ({ ...grouped(bar(name, from, to, radius, rough)), mass: { kg: 1 } });

/** The widest that a hinge opens, the deepest that a contact sinks, and the share of its energy that is regained. */
function watch(scene, ticks: number) {
  const entities = spelledOut(scene).map((entity) =>
    entity.hinge ? { hinge: { ...entity.hinge, length: undefined } } : entity,
  );
  const sim = simulate(entities, { g: 9.8 });
  const hinges = entities.flatMap(({ hinge }) => hinge ?? []);
  const energy = energyMeter(sim, namesOf(entities));
  const start = energy();
  let [gap, depth, lowest, gain] = [0, 0, start, 0];
  for (const _ of range(ticks)) {
    sim.step();
    gap = Math.max(gap, ...hinges.map((hinge) => span(sim, hinge)));
    depth = Math.max(depth, ...sim.contacts().map((contact) => contact.depth));
    lowest = Math.min(lowest, energy());
    gain = Math.max(gain, energy() - lowest);
  }
  return { sim, gap, depth, gain: gain / start };
}

function ballOnBridge(seed: number, restitution: number, [lightest, heaviest] = [30, 1000]) {
  const { whole, between, magnitude } = dice(seed);
  const count = whole(2, 16);
  const planks = range(count).flatMap((i) => [
    grouped(dynamic(`plank${i}`, box(0.5, 0.1), material({ e: 1, mu: 0.5 }), { x: 0.25 + i / 2 })),
    { hinge: { a: `plank${i}`, ...(i > 0 && { b: `plank${i - 1}` }), at: [i / 2, 0] } },
  ]);
  const farBank = { hinge: { a: `plank${count - 1}`, at: [count / 2, 0] } };
  const place = { x: (between(0.3, 0.7) * count) / 2, y: between(0.5, 3), kg: magnitude(lightest, heaviest) };
  return watch([...planks, farBank, dynamic("ball", circle(0.3), material({ e: restitution, mu: 0.5 }), place)], 90);
}

test.each([0.3, 0.6, 0.9])("a bridge stays shut under a heavy ball with a restitution of %d", (restitution) => {
  for (const seed of range(30)) expect(ballOnBridge(seed, restitution).gap, `seed ${seed}`).toBeLessThan(0.002);
});

test("a bridge with no slack gains no energy from a ball that bounces on it", () => {
  const gains = range(400).map((seed) => ballOnBridge(seed, 0.9, [1, 30]).gain);
  expect(largest(gains)).toBeLessThan(0.05);
});

test("a heavy ball hardly sinks into the planks that stop it", () => {
  expect(mean(range(20).map((seed) => ballOnBridge(seed, 0).depth))).toBeLessThan(0.015);
});

/** Bars between named points, hinged wherever they meet. `owners` has the bodies that are already at some of the points. */
function linkage(prefix: string, points, bars: string[], owners, radius: number) {
  return bars.flatMap(([from, to]) => {
    const name = `${prefix}${from}${to}`;
    const hinges = [from, to].flatMap((end) => {
      owners[end] ??= name;
      return owners[end] === name ? [] : { hinge: { a: name, b: owners[end], at: points[end] } };
    });
    return [link(name, points[from], points[to], radius), ...hinges];
  });
}

test("a tonne lands on braced legs of a kilogram without opening them or sinking in", () => {
  const drops = range(12).map((seed) => {
    const { between } = dice(seed);
    const y = between(1.25, 2.2);
    const legs = [-1, 1].flatMap((side) => {
      const at = (x: number, down: number) => [side * x, y - down];
      const points = { A: at(0.9, 0), B: at(0.3, 0), C: at(0.8, 0.5), D: at(0.3, 0.5), F: at(0.7, 1) };
      return linkage(`leg${side}`, points, ["AC", "BC", "BD", "CD", "CF", "DF"], { A: "hull", B: "hull" }, 0.04);
    });
    const hull = grouped(dynamic("hull", box(2, 0.4), rough, { y: y + 0.1, kg: 1000 }));
    return watch([plane(rough, { angle: between(-0.1, 0.1) }), hull, ...legs], 70);
  });
  expect(largest(drops.map(({ gap }) => gap))).toBeLessThan(0.004);
  expect(mean(drops.map(({ depth }) => depth))).toBeLessThan(0.01);
});

/** Where the circles round two points cross, on the left of the way from the first to the second for a `side` of 1. */
function crossing([x, y], radius: number, [otherX, otherY], otherRadius: number, side: number) {
  const distance = Math.hypot(otherX - x, otherY - y);
  const turn = Math.acos((radius ** 2 + distance ** 2 - otherRadius ** 2) / (2 * radius * distance));
  const angle = Math.atan2(otherY - y, otherX - x) + side * turn;
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}

/** Theo Jansen's linkage, in his own units, on a crank at the origin. */
function jansenLeg(K) {
  const P = [-38, -7.8];
  const [U, L] = [crossing(K, 50, P, 41.5, -1), crossing(K, 61.9, P, 39.3, 1)];
  const V = crossing(U, 55.8, P, 40.1, -1);
  const X = crossing(V, 39.4, L, 36.7, -1);
  return { K, P, U, L, V, X, F: crossing(X, 65.7, L, 49, -1) };
}

test.each([100, 400, 1000])("a walker of %d kg on six legs of light bars walks with its hinges shut", (kg) => {
  const [unit, y] = [0.02, 1.9];
  const legs = range(6).flatMap((i) => {
    const [side, phase] = [i % 2 ? -1 : 1, (2 * Math.PI * (i >> 1)) / 3];
    const corners = Object.entries(jansenLeg([15 * side * Math.cos(phase), 15 * Math.sin(phase)]));
    const points = Object.fromEntries(corners.map(([name, [u, v]]) => [name, [side * u * unit, y + v * unit]]));
    const bars = ["KU", "KL", "PU", "PL", "PV", "UV", "VX", "LX", "XF", "LF"];
    return linkage(`leg${i}`, points, bars, { K: "crank", P: "hull" }, 0.02);
  });
  const { sim, gap } = watch(
    [
      plane(rough, { y: -0.05 }),
      grouped(dynamic("hull", box(2, 0.2), rough, { y, kg, fixedRotation: true })),
      grouped(dynamic("crank", circle(0.3), rough, { y, kg: 2 })),
      { hinge: { a: "crank", b: "hull", at: [0, y], motorSpeed: 2, maxTorque: 100 * kg } },
      ...legs,
    ],
    300,
  );
  expect(gap).toBeLessThan(0.005);
  expect(Math.abs(sim.body("hull").x)).toBeGreaterThan(4);
});

test("the friction that stops a heavy wheel on pebbles does not spin it back up", () => {
  const gains = range(300).map((seed) => {
    const { between, magnitude, pick } = dice(seed);
    const surface = material({ mu: between(0.5, 1) });
    const pebbles = range(3).map((i) =>
      dynamic(`pebble${i}`, pick([circle(0.1), box(0.2)]), surface, {
        x: 0.11 + 0.21 * i,
        y: 0.1,
        kg: magnitude(1, 10),
      }),
    );
    const state = { x: between(0.2, 0.6), y: 0.45, vx: between(-5, 5), vy: -between(2, 10), spin: between(-40, 40) };
    const wheel = dynamic("wheel", circle(0.2), surface, { ...state, kg: magnitude(100, 1000) });
    return watch([...container(surface, 0.8), ...pebbles, wheel], 20).gain;
  });
  expect(largest(gains)).toBeLessThan(0.005);
});

test("a tonne does not press hinged planks through ground with no thickness", () => {
  for (const seed of range(30)) {
    const { between, magnitude, pick } = dice(seed);
    const thickness = between(0.02, 0.06);
    const planks = [-1, 1].map((x) =>
      dynamic(`plank${x}`, box(2, thickness), rough, { x, y: thickness / 2, kg: magnitude(0.2, 2) }),
    );
    const place = { x: between(-0.6, 0.6), y: between(0.8, 1.5), angle: between(0, 1), kg: 1000 };
    const hinge = { a: "plank-1", b: "plank1", at: [0, thickness / 2] };
    const load = dynamic("load", pick([box(0.8), circle(0.4)]), rough, place);
    const { sim } = watch([fixed(segment([-20, 0], [20, 0]), rough), ...planks, { hinge }, load], 120);
    for (const { name } of planks) expect(sim.body(name).y, `seed ${seed}`).toBeGreaterThan(0.3 * thickness);
  }
});

test("a crate that is thrown down on far lighter bodies seldom gets any energy back", () => {
  const gains = range(300).map((seed) => {
    const { between, magnitude, pick, whole } = dice(seed);
    const [columns, rows, shape] = [whole(3, 10), whole(1, 5), pick([box(0.196), circle(0.098)])];
    const heap = lattice(columns, rows, (i, j) =>
      dynamic(`body${i}.${j}`, shape, rough, { x: 0.1 + 0.2 * i + between(0, 0.002), y: 0.098 + 0.196 * j }),
    );
    const state = { x: 0.1 * columns, y: 0.2 * rows + 1.5, vy: -between(0, 8), kg: magnitude(10, 200) };
    return watch([...container(rough, 0.2 * columns + 0.01), ...heap, dynamic("crate", box(0.5), rough, state)], 60)
      .gain;
  });
  expect(gains.filter((gain) => gain > 0.005).length).toBeLessThan(5);
});

test("the light tyres of a heavy car hardly sink in when its suspension bottoms out, with no gravity too", () => {
  const depths = range(30).map((seed) => {
    const { between } = dice(seed);
    const motion = { vx: between(-3, 3), vy: -between(3, 6), gravityScale: seed % 2 };
    const spring = { frequency: between(1, 3), dampingRatio: 0.3, lower: -0.2, upper: 0.2 };
    const axles = [-0.8, 0.8].flatMap((x) => [
      dynamic(`tyre${x}`, circle(0.3), rough, { x, y: 0.8, ...motion }),
      { wheel: { a: `tyre${x}`, b: "chassis", at: [x, 0.8], ...spring } },
    ]);
    const chassis = dynamic("chassis", box(2, 0.3), rough, { y: 1.2, kg: 1000, ...motion });
    return watch([plane(rough, { angle: between(-0.2, 0.2) }), chassis, ...axles], 30).depth;
  });
  expect(mean(depths)).toBeLessThan(0.06);
});
