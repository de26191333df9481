import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { Clock } from "../../src/lab/clock.ts";
import { court, repeat } from "./scenes.ts";

const instant = () => new Clock(() => 0);
const nothing = () => {};
const steady = (hertz) => Array.from({ length: 10 * hertz + 1 }, (_, i) => (1000 * i) / hertz);
const jittery = steady(50).map((time, i) => (i % 500 === 0 ? time : time + 9 * Math.sin(i * i)));

test.each([30, 60, 144, 240, "jittery"])(
  "field case 15: a screen of %s Hz reaches the same tick 600 at 10 s",
  (rate) => {
    const unbroken = createSimulation(court);
    unbroken.step(600);
    const sim = createSimulation(court);
    const clock = instant();
    for (const time of rate === "jittery" ? jittery : steady(rate)) {
      clock.advance(12345.678 + time, () => sim.step());
      expect((sim.tick + clock.fraction) / 60).toBeCloseTo(time / 1000, 6);
      expect(clock.tooHeavy).toBe(false);
    }
    expect(sim.tick).toBe(600);
    expect(sim.hash()).toBe(unbroken.hash());
  },
);

test("field case 16: a 20-minute gap is dropped, and the next frame is normal", () => {
  const clock = instant();
  const frames = [0, 17, 17 + 20 * 60_000, 34 + 20 * 60_000];
  expect(frames.map((time) => clock.advance(time, nothing))).toEqual([0, 1, 1, 1]);
  expect(clock.tooHeavy).toBe(false);
});

test("slow motion runs fewer ticks, and the fraction moves between them", () => {
  const clock = instant();
  clock.speed = 0.25;
  const seen = steady(60).map((time) => [clock.advance(time, nothing), clock.fraction]);
  expect(seen.reduce((sum, [ticks]) => sum + ticks, 0)).toBe(150);
  expect(seen.slice(1, 4).map(([, fraction]) => fraction.toFixed(2))).toEqual(["0.25", "0.50", "0.75"]);
});

test("time spent paused is not owed, and a step can stop the frame", () => {
  const clock = instant();
  clock.advance(0, nothing);
  clock.pause();
  expect(clock.advance(200, nothing)).toBe(0);
  let calls = 0;
  expect(clock.advance(300, () => ++calls < 3)).toBe(2);
  expect(calls).toBe(3);
});

test.each([40, 600])("ticks of %d ms slow the run down and say so, until they get quick again", (slow) => {
  let [now, cost] = [0, slow];
  const clock = new Clock(() => now);
  const frame = () => {
    const began = now;
    const ticks = clock.advance(now, () => {
      now += cost;
    });
    now = Math.max(now, began + 1000 / 60);
    return ticks;
  };
  repeat(100, () => expect(frame()).toBeLessThanOrEqual(1));
  expect(clock.tooHeavy).toBe(true);
  expect(clock.rate).toBeCloseTo(1000 / 60 / slow, 1);
  cost = 1;
  repeat(100, frame);
  expect(clock.tooHeavy).toBe(false);
});

test("a few slow frames at the start are not called too heavy", () => {
  let now = 0;
  const clock = new Clock(() => now);
  repeat(100, (frame) => {
    clock.advance(now, () => {
      now += frame < 4 ? 200 : 0;
    });
    now += 1000 / 60;
    expect(clock.tooHeavy).toBe(false);
  });
});
