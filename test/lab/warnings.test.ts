import { readdirSync, readFileSync } from "node:fs";
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { warningsOf } from "../../src/lab/warnings.ts";
import { ball, floor } from "./scenes.ts";

const fixed = (name, collider) => ({ name, position: { y: 1 }, collider });
const bodies = [
  floor,
  ball("player", 0),
  ball("other", 1),
  fixed("foot", { radius: 0.3, sensor: true }),
  fixed("hat", { radius: 0.05 }),
  fixed("wall", { shape: "box" }),
];
const textsFor = (entity, more = {}) =>
  warningsOf(createSimulation({ entities: [...bodies, { name: "it", ...entity }], ...more })).map(({ text }) => text);

test.each([
  [{ weld: { a: "foot", b: "player" } }, /welds "player" to "foot", which has no mass/],
  [{ weld: { a: "player", b: "hat" } }, /Make it a part/],
  [{ weld: { a: "player", b: "other" } }, /anchors start 1 m apart/],
  [{ slider: { a: "player", anchorB: [5, 0.5] } }, /anchors start 0.5 m apart/],
  [{ rod: { a: "wall" } }, /nothing that has a mass/],
  [{ hinge: { a: "player", at: [0, 1] }, drive: {} }, /maxTorque is 0/],
  [{ drive: {} }, /goes on a hinge/],
  [{ thrust: { left: "KeyA Left" } }, /"Left" in thrust\.left.*Did you mean "ArrowLeft"/],
  [{ emitter: { key: "space" } }, /Did you mean "Space"/],
  [{ checkpoint: { target: "floor" } }, /checkpoint with no body/],
])("%j is warned of", (entity, text) => {
  expect(textsFor(entity)).toEqual([expect.stringMatching(text)]);
});

test.each([
  { weld: { a: "player", b: "wall" } },
  { weld: { a: "player", b: "hat", breakForce: 10 } },
  { weld: { a: "player", b: "other", at: [0.5, 1] } },
  { slider: { a: "player", anchorB: [5, 1] } },
  { part: { of: "player" }, collider: { radius: 0.1, sensor: true } },
])("%j is not", (entity) => {
  expect(textsFor(entity)).toEqual([]);
});

test("keys in settings and controls are checked too", () => {
  expect(textsFor({}, { settings: { respawn: { key: "r" } }, controls: [{ label: "Go", keys: "1" }] })).toEqual([
    expect.stringMatching(/settings\.respawn\.key.*"KeyR"/),
    expect.stringMatching(/The control "Go".*"Digit1"/),
  ]);
});

test("no preset has a warning", () => {
  const scenes = readdirSync("scenes").map((file) => JSON.parse(readFileSync(`scenes/${file}`, "utf8")));
  expect(scenes.flatMap((scene) => warningsOf(createSimulation(scene)))).toEqual([]);
});
