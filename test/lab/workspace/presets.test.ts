// The timeline rebuilds the past from snapshots, so whatever a snapshot forgets shows here as another hash.
import { readdirSync } from "node:fs";
import { Mass } from "carom";
import { expect, test } from "vitest";
import { open, play, preset } from "./drive.ts";

const TICKS = 90;
const names = readdirSync("scenes").flatMap((file) => /^(?!ten-thousand)(.*)\.json$/.exec(file)?.[1] ?? []);

test.each(names)("%s is rewound and replayed to the bit, through keys, a drag and an edit", (name) => {
  const work = open(preset(name));
  const { sim, timeline, document } = work;
  const { x, y, width } = document.scene.view;
  const hashes = [];
  for (let tick = 0; tick < TICKS; tick++) {
    const pointer = { x: x - (width * (tick % 45)) / 300, y, down: tick % 45 > 4 && tick % 45 < 25 };
    sim.input({ keys: tick % 40 < 25 ? ["ArrowRight", "ArrowUp"] : [], pointer });
    const body = tick === 50 && Array.from(sim.query(Mass), (e) => sim.nameOf(e)).find((each) => document.has(each));
    if (body) document.set(body, { velocity: { x: 1 } });
    hashes.push(sim.hash());
    play(work, 1);
  }
  for (const share of [0.9, 0.1, 0.6, 0.35]) {
    timeline.seek(share * TICKS);
    expect(sim.hash(), `tick ${sim.tick}`).toBe(hashes[sim.tick]);
  }
  play(work, TICKS - 1 - sim.tick);
  expect(sim.hash()).toBe(hashes.at(-1));
});
