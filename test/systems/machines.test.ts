// Plays the presets that are made of parts and joints.
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Flag } from "../../src/extras.ts";
import { bodies, drag, draw, letGo, open, record, speedOf, tap, use } from "./play.ts";

const names = (sim) => inspect(sim).names().toSorted();
const hasCrashed = (sim) => draw(sim).calls.some((call) => call[3] === "Crashed");

function hold(sim, key, ticks) {
  sim.input({ keys: [key] });
  sim.step(ticks);
  sim.input({ keys: [] });
}

describe("hill-climb", () => {
  test("a careful driver reaches the flag with every coin", () => {
    const sim = open("hill-climb");
    while (sim.body("car").x < 161 && sim.time < 45) {
      const { angle, spin, vx } = sim.body("car");
      sim.input({ keys: angle + spin / 4 > 0.9 ? ["KeyA"] : vx < 5.5 ? ["KeyD"] : [] });
      sim.step();
    }
    expect(hasCrashed(sim)).toBe(false);
    expect(draw(sim).readout).toMatchObject({ Coins: "11 of 11", Distance: "161 m" });
  });

  test("a landing on the head ends the run and throws the driver out, and a restart straps them in again", () => {
    const sim = open("hill-climb");
    const [whole, broken] = [names(sim), record(sim, "jointBreak")];
    sim.step(30);
    sim.set("car", { velocity: { y: 16, spin: 1.8 } });
    sim.step(300);
    expect(hasCrashed(sim)).toBe(true);
    expect(broken.length).toBeGreaterThan(0);
    tap(sim, "KeyR");
    sim.step(120);
    expect([hasCrashed(sim), names(sim)]).toEqual([false, whole]);
    expect(sim.body("head").y).toBeCloseTo(1.85, 0);
  });
});

describe("demolition", () => {
  const bolts = (sim) => Number.parseInt(draw(sim).readout["Bolts broken"], 10);
  const roofs = (sim) => ["small", "tall", "far"].map((tower) => Math.round(sim.body(`${tower} roof`).y * 10) / 10);

  test("left alone, the towers sleep and the flag flies", () => {
    const sim = open("demolition");
    sim.step(600);
    expect([bolts(sim), roofs(sim), sim.asleep("tall roof")]).toEqual([0, [4.2, 7, 5.6], true]);
    const reach = sim.body("knot 1-8").x - sim.body("knot 1-1").x;
    expect(reach).toBeGreaterThan(1.6);
    expect(reach).toBeLessThan(2.11);
    expect(speedOf(sim, "knot 1-8")).toBeGreaterThan(0.1);
  });

  test("the first shot breaks bolts, the crane fells the rest, and Rebuild stands it all up again", () => {
    const sim = open("demolition");
    const whole = names(sim);
    tap(sim, "Space");
    sim.step(120);
    expect(bolts(sim)).toBeGreaterThan(0);
    hold(sim, "KeyA", 300);
    expect(Math.max(...roofs(sim))).toBeLessThan(3.5);
    expect(sim.joint("hook").force).toBeGreaterThan(0);
    for (const name of bodies(sim)) if (!sim.get(name, Flag)) expect(sim.body(name).y, name).toBeGreaterThan(-0.05);
    tap(sim, "KeyR");
    sim.step(120);
    expect([bolts(sim), roofs(sim), names(sim)]).toEqual([0, [4.2, 7, 5.6], whole]);
  });

  test("the TNT goes off once, and a bolt comes back as it was last tuned", () => {
    const sim = open("demolition");
    sim.set("small right bolt-1", { weld: { breakForce: 400 } });
    const tuned = sim.toScene().entities.find(({ name }) => name === "small right bolt-1");
    sim.set("stone", { position: [2.25, 1.5], velocity: [0, -6] });
    sim.step(20);
    expect(sim.exists(tuned.name)).toBe(false);
    expect(bolts(sim)).toBeGreaterThan(3);
    sim.input({ keys: ["KeyR"] });
    sim.set("small roof", { mass: { kg: 1 } });
    sim.configure("gravity", { y: 0 });
    sim.step();
    expect(sim.toScene().entities).toContainEqual(tuned);
  });
});

describe("clockwork", () => {
  test("after a minute every wheel has turned by its ratio", () => {
    const sim = open("clockwork");
    sim.step(3600);
    const turned = (name) => sim.body(name).angle / sim.body("motor").angle;
    const ratios = { "minute hand": 1, "hour hand": 1 / 12, crank: -1 / 2, sun: 1 / 0.9, carrier: 1 / 3.6 };
    for (const [name, ratio] of Object.entries(ratios)) expect(turned(name), name).toBeCloseTo(ratio, 4);
    expect(draw(sim).readout).toMatchObject({ motor: "24.00 rpm", "hour hand": "2.00 rpm" });
    use(sim, "Fast");
    sim.step(30);
    expect(draw(sim).readout["hour hand"]).toBe("5.00 rpm");
  });

  test("a tug on the weight overpowers the motor, through every wheel", () => {
    const sim = open("clockwork");
    drag(sim, [3.3, 0.6]);
    // The train swings to and fro through the motor's own speed, so no single tick tells.
    const errors = Array.from({ length: 30 }, () => {
      drag(sim, [3.3, -2]);
      return Math.abs(sim.body("motor").spin + 2.5133);
    });
    expect(errors.filter((error) => error > 1).length).toBeGreaterThan(25);
    expect(sim.body("carrier").angle).toBeCloseTo(sim.body("motor").angle / 3.6, 2);
    letGo(sim);
    sim.step(300);
    expect(draw(sim).readout.motor).toBe("24.00 rpm");
  });

  test("the balance hangs level until a block is added", () => {
    const sim = open("clockwork");
    sim.step(300);
    expect(sim.body("left pan").y).toBeCloseTo(0.2, 2);
    sim.set("block-3", { position: [4.9, 1] });
    sim.step(300);
    expect([sim.body("left pan").y, sim.body("right pan").y]).toEqual([
      expect.closeTo(-1.8, 2),
      expect.closeTo(2.2, 2),
    ]);
  });
});

describe("cycloid", () => {
  const times = (sim, heat) =>
    draw(sim)
      .readout[heat].match(/[\d.]+/g)
      .map(Number);

  test.each([9.8, 1.62])("at g = %f every bead takes π √(r / g), and the bobs on the circle do not", (g) => {
    const sim = open("cycloid");
    sim.step(20);
    sim.configure("gravity", { y: -g });
    sim.step(180);
    const quarter = Math.PI / Math.sqrt(g);
    for (const time of times(sim, "Cycloid")) expect(Math.abs(time - quarter)).toBeLessThan(0.001);
    expect(times(sim, "Circle")[1]).toBeGreaterThan(1.05 * quarter);
  });

  test("after ten swings the beads are back where they started", () => {
    const sim = open("cycloid");
    const start = [1, 3, 5].map((bead) => sim.body(`bead-${bead}`).y);
    sim.step(Math.round((60 * 40 * Math.PI) / Math.sqrt(9.8)));
    expect([1, 3, 5].map((bead) => sim.body(`bead-${bead}`).y)).toEqual(start.map((y) => expect.closeTo(y, 1)));
  });
});
