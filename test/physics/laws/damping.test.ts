// Damped bodies that meet others, or are held or driven.
import { expect, test } from "vitest";
import {
  box,
  circle,
  dynamic,
  expectNear,
  expectWithin,
  floor,
  G,
  material,
  pushing,
  random,
  range,
  wall,
} from "../kit.ts";
import { advance, atEveryRate, NO_GRAVITY } from "./tools.ts";

const SHAPES = { disc: circle(0.25), box: box(0.5) };

atEveryRate((world) => {
  /** It meets the wall at a seeded moment within the first tenth of a second. */
  function throwAtWall(shape, e, seed) {
    const between = random(seed);
    const [k, vx, time] = [between(1, 6), between(2, 20), between(0.04, 0.1)];
    const gap = (vx * (1 - Math.exp(-k * time))) / k;
    const body = dynamic("body", SHAPES[shape], material({ e }), { vx, linearDamping: k });
    const sim = advance(world([wall(gap + 0.25, { e }), body], NO_GRAVITY), 0.2);
    return { ...sim.body("body"), gap, undisturbed: vx * Math.exp(-k * sim.time) };
  }

  test.each(["disc", "box"])("a damped %s leaves a wall at e v0 e^(-k t), whenever in a tick it hits", (shape) => {
    for (const seed of range(20)) {
      const e = seed % 2 ? 1 : 0.6;
      const { vx, undisturbed } = throwAtWall(shape, e, seed);
      expectNear(-vx, e * undisturbed, 1e-6);
    }
  });

  test.each(["disc", "box"])("a damped %s with no restitution stays at the wall", (shape) => {
    for (const seed of range(20)) {
      const { x, vx, gap, undisturbed } = throwAtWall(shape, 0, seed);
      expectWithin(vx, 0, 1e-3 * undisturbed, "its speed");
      expectWithin(x, gap, 0.005, "its place");
    }
  });

  test.each([0.5, 20, 1000])("damping of %d a second takes nothing off a body's weight", (linearDamping) => {
    const sim = advance(world([floor(), dynamic("crate", box(0.5), material(), { y: 0.25, kg: 3, linearDamping })]), 2);
    expectNear(sim.contacts("crate")[0].normalForce, 3 * G, 1e-3);
  });

  test("a damped weight balances an equal one with no damping over a pulley", () => {
    const weight = (name, x, linearDamping) => dynamic(name, circle(0.1), material(), { x, linearDamping });
    const pulley = { a: "plain", b: "damped", groundA: [-1, 2], groundB: [1, 2] };
    const sim = advance(world([weight("plain", -1, 0), weight("damped", 1, 8), { pulley }]), 3);
    expectWithin(sim.body("plain").y, 0, 1e-4);
  });

  test.each([3, 20])("a crate that pushes one with damping of %d comes to F / (m k)", (k) => {
    const crate = (name, state) => dynamic(name, box(0.5), material(), { fixedRotation: true, ...state });
    const crates = [crate("pusher", {}), crate("damped", { x: 0.5, kg: 2, linearDamping: k })];
    const sim = advance(world(crates, { g: 0, plugins: [pushing("pusher", { x: 30 })] }), 6);
    expectNear(sim.body("damped").vx, 30 / (2 * k), 1e-3);
  });

  test.each([3, 20])("a motor turns a disc with damping of %d at T / (I k)", (k) => {
    const disc = dynamic("disc", circle(1), material(), { kg: 4, spinDamping: k });
    const sim = advance(world([disc, { hinge: { a: "disc", motorSpeed: 1000, maxTorque: 10 } }]), 4);
    expect(sim.asleep("disc")).toBe(false);
    expectNear(sim.body("disc").spin, 10 / (2 * k), 1e-3);
  });

  const DECAYS = {
    damping: [{ linearDamping: 4, spinDamping: 3 }, {}],
    drag: [{ spinDamping: 3 }, { linear: 4 }],
    both: [{ linearDamping: 4, spinDamping: 3 }, { linear: 0.1 }],
  };

  test.each(Object.keys(DECAYS))("with no gravity, a crowd that only %s slows falls asleep", (decay) => {
    const [mass, drag] = DECAYS[decay];
    const between = random(1);
    // They close in on the middle, and end in touch.
    const crowd = range(36).map((i) => {
      const state = {
        x: 0.8 * (i % 6),
        y: 0.8 * Math.floor(i / 6),
        vx: between(4, 11) - 3 * (i % 6),
        vy: between(-4, 4),
        ...mass,
      };
      return dynamic(`body${i}`, i % 2 ? SHAPES.disc : SHAPES.box, material({ e: 0.3, mu: 0.4 }), state);
    });
    const sim = advance(world(crowd, { g: 0, drag }), 16);
    expect(crowd.map(({ name }) => name).filter((name) => !sim.asleep(name))).toEqual([]);
  });

  test.each([0.2, 4])("a body with damping of %d sleeps at v0 / k", (k) => {
    const sim = advance(
      world([dynamic("puck", SHAPES.disc, material(), { vx: 2, linearDamping: k })], NO_GRAVITY),
      20 / k,
    );
    expect(sim.asleep("puck")).toBe(true);
    expectWithin(sim.body("puck").x, 2 / k, 1e-4);
  });

  test("a damped body stays awake while it sinks or spins on, however slowly", () => {
    const sinking = dynamic("sinking", SHAPES.disc, material(), { linearDamping: 100, gravityScale: 1e-3 });
    const spinning = dynamic("spinning", SHAPES.box, material(), {
      x: 2,
      spin: 1e-6,
      linearDamping: 5,
      gravityScale: 0,
    });
    const sim = advance(world([sinking, spinning]), 3);
    expectNear(sim.body("sinking").vy, -1e-5 * G);
    expect(sim.body("spinning").spin).toBe(1e-6);
  });
});
