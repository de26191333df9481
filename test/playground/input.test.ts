import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation } from "../../src/index.ts";
import { chordOf } from "../../src/playground/key-names.ts";
import { SceneInput } from "../../src/playground/scene-input.ts";

test.each([
  ["German Ctrl+Z", { key: "z", code: "KeyY", ctrlKey: true }, "Mod+KeyZ"],
  ["French Cmd+Shift+Z", { key: "Z", code: "KeyW", metaKey: true, shiftKey: true }, "Mod+Shift+KeyZ"],
  ["Russian Ctrl+Z", { key: "я", code: "KeyZ", ctrlKey: true }, "Mod+KeyZ"],
  ["a French full stop", { key: ".", code: "Comma", shiftKey: true }, "Period"],
  ["the French key where a US comma is", { key: ";", code: "Comma" }, ";"],
  ["a German bracket, by AltGr", { key: "[", code: "Digit8", ctrlKey: true, altKey: true }, "BracketLeft"],
  ["the browser's zoom", { key: "+", code: "Equal", ctrlKey: true }, "Mod+Equal"],
  ["the browser's Back", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, "Alt+ArrowLeft"],
  ["Space", { key: " ", code: "Space" }, "Space"],
])("a shortcut goes by its character: %s", (_, press, chord) => expect(chordOf(press)).toBe(chord));

test("a cancelled press says so, and one that no tick has seen never happened", () => {
  const sim = createSimulation();
  const input = new SceneInput();
  const next = () => {
    input.deliver(sim, false);
    sim.step();
    return inspect(sim).world.input.pointer;
  };
  input.point(1, 2, true, 0.5);
  expect(next()).toEqual({ x: 1, y: 2, down: true, reach: 0.5 });
  input.cancel();
  expect(next()).toMatchObject({ down: false, cancelled: true });
  input.point(3, 4, true);
  input.cancel();
  expect(next().down).toBe(false);
  input.point(5, 6, true);
  input.point(5, 6, false);
  expect([next(), next()]).toEqual([true, false].map((down) => ({ x: 5, y: 6, down })));
});
