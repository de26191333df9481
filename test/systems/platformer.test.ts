import { expect, test } from "vitest";
import { Character } from "../../src/extras.ts";
import { createSimulation } from "../../src/index.ts";
import { draw, open, tap } from "./play.ts";

test("a player can collect every coin, and then start again", () => {
  const sim = open("platformer");
  const hero = () => ({ ...sim.body("hero"), ...sim.get("hero", Character) });
  function until(isDone, keys = () => []) {
    for (const limit = sim.tick + 1500; !isDone(); sim.step()) {
      if (sim.tick > limit) throw new Error(`Stuck before ${isDone}, at ${hero().x}, ${hero().y} on ${hero().ground}`);
      sim.input({ keys: keys() });
    }
  }
  const isAt = (x) => Math.abs(x - hero().x) < 0.2;
  const towards = (x) => () => (isAt(x) ? [] : [x > hero().x ? "ArrowRight" : "ArrowLeft"]);
  const walk = (x) => until(() => isAt(x) && hero().grounded, towards(x));
  function jump(x) {
    until(
      () => !hero().grounded,
      () => ["ArrowUp"],
    );
    walk(x);
  }

  const drop = (onto) =>
    until(
      () => hero().ground === onto,
      () => ["ArrowDown"],
    );
  const coins = () => draw(sim).readout.Coins;

  walk(-3);
  jump(-3);
  expect(hero().ground).toBe("perch");
  drop("ground");

  // The wall is too high without a crate.
  until(() => sim.body("crate-1").x > 15.45, towards(16));
  jump(15.3);
  jump(14.5);
  jump(15.3);
  jump(17.5);
  expect(coins()).toBe("4 of 12");

  // Into the pit, against the belt, and out by the springboard.
  until(() => sim.body("ferry").x > 24);
  until(() => hero().y < 0, towards(22));
  walk(32.8);
  walk(21.5);
  until(
    () => hero().vy > 10,
    () => ["ArrowUp", ...towards(20)()],
  );
  walk(18.5);

  until(() => sim.body("ferry").x < 20.35);
  until(() => hero().x > sim.body("ferry").x + 0.6, towards(30));
  until(() => sim.body("ferry").x > 24.2 && Math.abs(Math.tan(sim.body("windmill").angle - 0.4)) < 0.2);
  jump(28.5);
  expect(hero().ground).toBe("windmill");
  walk(31.8);
  jump(35);

  walk(38.3);
  jump(41);
  walk(47.5);
  for (let ledge = 1; ledge <= 4; ledge++) jump(47.5);
  walk(46.3);
  until(() => sim.body("lift").y > 6.5 && sim.body("lift").vy > 0);
  jump(43.6);
  jump(40.5);
  expect(draw(sim).readout).toEqual({ Coins: "12 of 12", Time: expect.stringContaining("✓") });

  tap(sim, "KeyR");
  sim.step(30);
  expect(draw(sim).readout).toEqual({ Coins: "0 of 12", Time: "0.0 s" });
  expect(hero()).toMatchObject({ x: expect.closeTo(0, 2), ground: "ground" });
});

test("a shuttle reaches its far end in half a period, and is back in a whole one", () => {
  const sim = createSimulation({
    entities: [{ name: "lift", position: [1, 1], shuttle: { travel: [2, -3], period: 2 } }],
  });
  sim.step(60);
  expect(sim.body("lift")).toMatchObject({ x: expect.closeTo(3, 9), y: expect.closeTo(-2, 9) });
  sim.step(60);
  expect(sim.body("lift")).toMatchObject({ x: expect.closeTo(1, 9), y: expect.closeTo(1, 9) });
});
