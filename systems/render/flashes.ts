// A ring spreads from each impact, as bright as the share of its energy that was lost.

import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Mass } from "../../components/index.ts";
import { FLASH } from "./palette.ts";

/** In seconds. */
const LIFE = 1 / 3;
const MAX_FLASHES = 40;
/** In a crowd flashes are noise, and listing its impacts would cost more than drawing it. */
const MAX_BODIES = 400;
/** Slower impacts, in pixels a second, are too soft to see. */
const SOFTEST = 40;

interface Flash {
  x: number;
  y: number;
  tick: number;
  strength: number;
}

// Kept with the pen and not in the world, so that a run that nobody watches pays nothing.
const memories = new WeakMap<Pen, { tick: number; flashes: Flash[] }>();

function newFlashes(world: World, pixel: number): Flash[] {
  if (world.query(Mass).length > MAX_BODIES) return [];
  return world.events("impact").flatMap(({ x, y, speed, restitution, energyLost }) => {
    const force = Math.min(1, speed / pixel / SOFTEST / 10);
    const strength = Math.sqrt(force * Math.max(0, 1 - restitution * restitution));
    return energyLost > 0 && force > 0.1 && strength > 0.05 ? [{ x, y, tick: world.tick, strength }] : [];
  });
}

export function drawFlashes(world: World, pen: Pen): void {
  const { tick } = world;
  const life = LIFE / world.dt;
  let memory = memories.get(pen);
  if (memory?.tick !== tick) {
    const alive = memory?.flashes.filter((flash) => flash.tick < tick && flash.tick > tick - life) ?? [];
    memory = { tick, flashes: [...alive, ...newFlashes(world, pen.pixel)].slice(-MAX_FLASHES) };
    memories.set(pen, memory);
  }
  for (const flash of memory.flashes) {
    const left = 1 - (tick - flash.tick) / life;
    const radius = (3 + 18 * flash.strength * (1 - left * left)) * pen.pixel;
    pen.disc(flash.x, flash.y, radius, FLASH, 0.3 * left * left * flash.strength);
    pen.circle(flash.x, flash.y, radius, { stroke: FLASH, width: 1, opacity: 0.8 * left * flash.strength });
  }
}
