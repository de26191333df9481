// The colours of a scene. They are chosen for a dark background.

import type { Host } from "../../api/host.ts";
import type { World } from "../../api/world.ts";
import { Appearance, Material, Part, Velocity } from "../../components/index.ts";

export const BACKGROUND = 0x0d1219;
export const INK = 0xdbe4f0;
export const ACCENT = 0x5fd4c4;
export const JOINT = 0xaab8cc;
export const FLASH = 0xffd9a0;
const MOVING = 0x6cb6f5;
const FIXED = 0x7d8ca3;

export const cssColor = (color: number): string => `#${(color >>> 0).toString(16).padStart(6, "0")}`;

/** `share` of the way from one colour to another. */
export function mix(from: number, to: number, share: number): number {
  const channel = (shift: number) => {
    const start = (from >> shift) & 255;
    return Math.round(start + (((to >> shift) & 255) - start) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** How each entity looks, by index. */
export interface Looks {
  color: Int32Array;
  opacity: Float64Array;
  /** 1 for a dynamic or kinematic body. */
  moves: Uint8Array;
}

const looks: Looks = { color: new Int32Array(0), opacity: new Float64Array(0), moves: new Uint8Array(0) };

/** Valid until the next call. One pass a component is far cheaper than asking each entity what it has. */
export function looksOf(world: World): Looks {
  const { extent } = world as Host;
  if (looks.color.length < extent) {
    looks.color = new Int32Array(2 * extent);
    looks.opacity = new Float64Array(2 * extent);
    looks.moves = new Uint8Array(2 * extent);
  }
  const { color, opacity, moves } = looks;
  color.fill(FIXED, 0, extent);
  opacity.fill(1, 0, extent);
  moves.fill(0, 0, extent);

  const moving = world.query(Velocity);
  for (let i = 0; i < moving.length; i++) {
    moves[moving[i]] = 1;
    color[moving[i]] = MOVING;
  }
  paint(world.query(Material), world.read(Material).color, color);
  const styled = world.query(Appearance);
  const appearance = world.read(Appearance);
  paint(styled, appearance.color, color);
  for (let i = 0; i < styled.length; i++) opacity[styled[i]] = appearance.opacity[styled[i]];
  inherit(world);
  return looks;
}

/** A part looks like its body, in whatever it does not say for itself. */
function inherit(world: World): void {
  const { color, opacity, moves } = looks;
  const { of } = world.read(Part);
  const isOwn = (e: number, component: typeof Material | typeof Appearance) =>
    world.has(e, component) && !Number.isNaN(world.read<typeof component.fields>(component).color[e]);
  for (const e of world.query(Part)) {
    const body = world.indexOf(String(of[e]));
    moves[e] = moves[body];
    if (!isOwn(e, Appearance) && !isOwn(e, Material)) color[e] = color[body];
    if (!world.has(e, Appearance)) opacity[e] = opacity[body];
  }
}

function paint(entities: ArrayLike<number>, chosen: Float64Array, color: Int32Array): void {
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    if (!Number.isNaN(chosen[e])) color[e] = chosen[e];
  }
}
