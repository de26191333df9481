// A body that is passing through one piece of a one-way deck passes through the next too.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { box, chain, circle, dynamic, fixed, material, range, segment } from "../../../bench/scene.mjs";
import { dice } from "./families.mjs";

const ice = material();
const oneWay = (piece) => ({ ...piece, "one-way": {} });
const DECKS = [
  (starts, width) => starts.map((x) => fixed(box(width, 0.2), ice, { x: x + width / 2, y: -0.1 })),
  (starts, width) => starts.map((x) => fixed(segment([x, 0], [x + width, 0]), ice)),
  (starts, width) => [fixed(chain([...starts, starts.at(-1) + width].map((x) => [x, 0])), ice)],
];
const capsule = segment([0, -0.25], [0, 0.25], 0.25);

/** The same deck in pieces, and in one. */
function decksOf({ pick }) {
  const [build, width] = [pick(DECKS), pick([0.25, 0.5, 1])];
  const starts = range(24 / width).map((i) => i * width - 4);
  return [build(starts, width), build([-4], 24)].map((pieces) => pieces.map(oneWay));
}

test("a round body that is thrown up through a deck of pieces flies as it does through a slab", () => {
  for (const seed of range(300)) {
    const roll = dice(seed);
    const flight = { x: roll.between(), y: -1.6, vx: roll.between(0, 6), vy: roll.between(4, 9), fixedRotation: true };
    const body = dynamic("body", roll.pick([circle(0.3), capsule]), ice, flight);
    const [pieces, slab] = decksOf(roll).map((deck) => {
      const sim = createSimulation({ entities: [...deck, body] });
      sim.step(110);
      return sim.body("body");
    });
    expect(Math.hypot(pieces.x - slab.x, pieces.y - slab.y), `seed ${seed}`).toBeLessThan(0.03);
  }
});

test("a character that taps dropThrough falls through a deck of pieces", () => {
  for (const seed of range(150)) {
    const roll = dice(seed);
    const hero = dynamic("hero", capsule, ice, { x: roll.between(-1, 1), y: 0.5, kg: 70 });
    const character = { moveX: roll.pick([0, 3]) };
    const sim = createSimulation({ entities: [...decksOf(roll)[0], { ...hero, character }] });
    sim.step(20);
    sim.set("hero", { character: { dropThrough: true } });
    sim.step(roll.whole(1, 6));
    sim.set("hero", { character: { dropThrough: false } });
    sim.step(40);
    expect(sim.body("hero").y, `seed ${seed}`).toBeLessThan(-1);
  }
});

test.each([
  ["a solid tile", (piece) => piece, 0],
  ["a lower one-way step", oneWay, -0.3],
])("%s beside the deck still bears a character that drops onto it", (_, kind, top) => {
  const hero = dynamic("hero", capsule, ice, { x: 0.05, y: 0.6, kg: 70 });
  const passable = oneWay(fixed(box(2, 0.6), ice, { x: -1, y: -0.3 }));
  const beside = kind(fixed(box(2, 0.3), ice, { x: 1, y: top - 0.15 }));
  const sim = createSimulation({ entities: [passable, beside, { ...hero, character: { dropThrough: true } }] });
  while (sim.body("hero").y > 0.45 && sim.tick < 30) sim.step();
  sim.set("hero", { character: { dropThrough: false } });
  sim.step(60);
  expect(sim.body("hero").y).toBeCloseTo(top + 0.5, 1);
});
