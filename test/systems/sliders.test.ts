// Sweeps every preset's featured values from end to end. Each number that it then shows is true, or it says why not.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Launcher, Respawn } from "../../src/extras.ts";
import { Mass, Material } from "../../src/index.ts";
import { bodies, draw, open, record, sceneOf, tap } from "./play.ts";

/** For the values that are typed or dragged without end. */
const OPEN_RANGES = { y: [-2, 3.7, 3.9, 12], vx: [-3, 0, 0.05, 12], spin: [-3, 0, 3] };

function valuesOf(sim, { plugin, component, field }) {
  if (field === "enabled") return [false, true];
  const { plugins, components } = inspect(sim);
  const fields = plugin
    ? plugins().find(({ name }) => name === plugin).plugin.params
    : components().find((info) => info.component.name === component).component.fields;
  const { slider, choices, default: initial } = fields[field];
  if (typeof initial === "boolean") return [false, true];
  if (!slider) return choices ?? OPEN_RANGES[field] ?? [-1, 0, 1];
  const values = [0, 0.09, 0.6, 0.875, 1].map((share) => slider[0] + share * (slider[1] - slider[0]));
  return fields[field].integer ? values.map(Math.round) : values;
}

const texts = ({ calls }) => calls.filter(([method]) => method === "text").map((call) => call[3]);
const numbers = (text) => (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
const gravityOf = (sim) => -inspect(sim).world.settings("gravity").y;
const countsBodies = (label) => (sim) => () => expect(draw(sim).readout[label]).toBe(String(bodies(sim).length));
const within = (got, wanted, slack, note) =>
  expect(Math.abs(got - wanted), `${note}: ${got} for ${wanted}`).toBeLessThanOrEqual(slack);

/** By preset: starts to watch a run that has just been tuned, and returns the check for its end. */
const WITNESSES = {
  "three-balls"(sim) {
    const impacts = record(sim, "impact");
    return () => {
      const balls = bodies(sim);
      expect(impacts.filter(({ a, b }) => balls.includes(a) && balls.includes(b))).toEqual([]);
      for (const name of balls) {
        const landings = impacts.filter(({ a, b }) => [a, b].includes(name) && [a, b].includes("floor"));
        const [e, count, vx] = numbers(draw(sim).readout[name]);
        within(e, sim.get(name, Material).restitution, 0.0051, "e");
        within(vx, sim.body(name).vx, 0.0051, "vx");
        expect(count).toBe(landings.length);
      }
    };
  },

  "friction-racing"(sim) {
    const { line } = inspect(sim).world.settings("racer");
    const impacts = record(sim, "impact");
    return () => {
      const shown = draw(sim).calls.filter((call) => call[0] === "text");
      for (const [i, lane] of ["ice", "wood", "concrete", "rubber"].entries()) {
        const text = shown.find(
          ([, , y, text]) => /^(braking|crashed)/.test(text) && Math.abs(y - 4.2 + 1.5 * i) < 0.5,
        )?.[3];
        const { x, vx } = sim.body(`${lane} car`);
        const crashed = x > 8.27 || impacts.some(({ a, b, x }) => [a, b].includes(`${lane} car`) && x > 8.79);
        if (crashed) expect(text).toMatch(/^crashed/);
        else if (x < line - 0.1) expect(text).toBeUndefined();
        else if (x > line + 0.1) {
          const [metres, speed] = numbers(text);
          within(metres, x - line, 0.1, text);
          const grip = Math.sqrt(0.7 * sim.get(`${lane} lane`, Material).kineticFriction) * 9.8;
          // The speed is shown to a tenth.
          if (Math.abs(vx) < 0.01) within(Math.sqrt(2 * grip * metres), speed, 0.12 + 0.03 * speed, text);
        }
      }
    };
  },

  "material-tester"(sim) {
    const results = record(sim, "measure");
    return () => {
      const shown = texts(draw(sim));
      expect(shown).not.toContain("…");
      expect(shown.join()).not.toMatch(/-\d/);
      const { y } = sim.get("rubber", Respawn);
      const { vx } = sim.get("steel block", Respawn);
      const formulas = {
        rubber: (y - 3.9) * sim.get("rubber", Material).restitution ** 2,
        "steel block": vx ** 2 / (2 * sim.get("steel block", Material).kineticFriction * 9.8),
      };
      // One of the two has been tuned, and that one ran again.
      const result = results.findLast(({ body }) => body in formulas);
      if (!result) return expect(shown.join()).toMatch(/slid off the end|never stops|starts too low|no ground below/);
      for (const { metres } of [result.measured, result.predicted]) {
        within(metres, formulas[result.body], 0.001 + 0.005 * formulas[result.body], result.body);
        expect(shown.join()).toContain(`${metres.toFixed(3)} m`);
      }
    };
  },

  "rolling-race": (sim) => () => {
    const frame = draw(sim);
    for (const name of bodies(sim)) {
      const k = inspect(sim).world.settings("friction").enabled ? sim.get(name, Mass).inertiaFactor : 0;
      const textbook = Math.sqrt((2 * 5 * (1 + k)) / (9.8 * Math.sin(0.12)));
      within(numbers(texts(frame).find((text) => text.startsWith(`${name}:`))).at(-1), textbook, 0.0006, "label");
      within(numbers(frame.readout[name])[0], textbook, 0.005, "stopwatch");
    }
  },

  projectile(sim) {
    tap(sim, "Space");
    return () => {
      const { degrees, speed } = sim.get("launcher", Launcher);
      const [g, angle, { readout }] = [gravityOf(sim), (degrees * Math.PI) / 180, draw(sim)];
      const rise = speed * Math.sin(angle);
      if (g <= 0 || rise <= 0) return expect(readout["Textbook range"]).toMatch(/never comes down|not aimed upwards/);
      const range = Math.abs((speed * speed * Math.sin(2 * angle)) / g);
      within(numbers(readout["Textbook range"])[0], range, 0.0006, "textbook");
      const [shot] = numbers(readout["Last shot"]);
      if (inspect(sim).world.settings("drag").enabled) expect(shot).toBeLessThan(range);
      else within(shot, range, 0.0006, "last shot");
    };
  },

  pool: (sim) => () => {
    const { degrees, speed } = sim.get("cue ball", Launcher);
    expect(draw(sim).readout).toEqual({ Aim: `${degrees.toFixed(1)}° at ${speed.toFixed(2)} m/s`, Balls: "16" });
  },

  arena(sim) {
    const drained = record(sim, "drain");
    return () => {
      const falls = drained.filter(({ body }) => body === "player").length;
      expect(draw(sim).readout).toEqual({ Knockouts: "0", Falls: String(falls) });
    };
  },

  basketball(sim) {
    const baskets = record(sim, "basket");
    tap(sim, "Space");
    return () => expect(draw(sim).readout.Baskets).toBe(`${baskets.length} of 1`);
  },

  galton: (sim) => () => {
    const landed = bodies(sim).filter((name) => sim.body(name).y < 1.45);
    expect(draw(sim).readout.Counted).toBe(String(landed.length));
  },

  cycloid: (sim) => () => {
    const [g, k, shown] = [gravityOf(sim), inspect(sim).world.settings("drag").linear, draw(sim).readout.Cycloid];
    // Along the wire it is a damped oscillator with ω² = g / 4r.
    const rate = Math.sqrt(g / 4 - (k * k) / 4);
    const quarter = (Math.PI - Math.atan2(rate, k / 2)) / rate;
    if (!(quarter < 2.5)) return expect(shown).toBe("on the way");
    expect(numbers(shown)).toHaveLength(2);
    for (const time of numbers(shown)) within(time, quarter, 0.002, "arrival");
  },

  clockwork: (sim) => () => {
    const rpm = (name) => numbers(draw(sim).readout[name])[0];
    within(rpm("motor"), Math.abs((30 * sim.body("motor").spin) / Math.PI), 0.0051, "motor");
    within(12 * rpm("hour hand"), rpm("motor"), 0.07, "hour hand");
  },

  "material-lab": countsBodies("Balls"),
  "ten-thousand": countsBodies("Discs"),
};

/** Ticks before the value is changed, and after. The first run is over by then, so its numbers could linger. */
const TICKS = {
  "friction-racing": [200, 420],
  "material-tester": [130, 200],
  "rolling-race": [100, 270],
  "three-balls": [0, 180],
  projectile: [0, 240],
  arena: [0, 400],
  basketball: [0, 100],
  cycloid: [70, 150],
  galton: [0, 150],
  "ten-thousand": [0, 1],
};

const presets = readdirSync(new URL("../../scenes", import.meta.url)).map((file) => file.replace(/\.json$/, ""));

describe.each(presets)("%s", (name) => {
  const [before, after] = TICKS[name] ?? [0, 30];

  test.each(sceneOf(name).featured)("$label", (feature) => {
    const { entity, component, plugin, field } = feature;
    const start = open(name);
    start.step(before);
    for (const value of valuesOf(start, feature)) {
      const sim = start.fork();
      if (plugin) sim.configure(plugin, { [field]: value });
      else sim.set(entity, { [component]: { [field]: value } });
      const check = WITNESSES[name]?.(sim);
      sim.step(after);
      const frame = draw(sim);
      try {
        expect([...texts(frame), ...Object.values(frame.readout)].join()).not.toMatch(/NaN|Infinity|undefined|null/);
        check?.();
      } catch (error) {
        throw new Error(`At ${value}: ${error.message}`, { cause: error });
      }
    }
  });
});
