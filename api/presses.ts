// What systems ask of the input. Keys are KeyboardEvent codes, and several may be listed with spaces.
import type { Input, World } from "./world.ts";

const holds = (input: Input, keys: string): boolean =>
  input.keys.length > 0 && keys.split(" ").some((key) => input.keys.includes(key));

export const held = (world: World, keys: string): boolean => holds(world.input, keys);

/** 1, -1, or 0 when both or neither are held. */
export const axis = (world: World, less: string, more: string): number =>
  Number(held(world, more)) - Number(held(world, less));

/** True for the one tick in which a key goes down. */
export const pressed = (world: World, keys: string): boolean => held(world, keys) && !holds(world.previousInput, keys);

export const clicked = (world: World): boolean => world.input.pointer.down && !world.previousInput.pointer.down;

/** True for the one tick in which the pointer is let go. A press that is called off, as by a pinch, has none. */
export const released = ({ input: { pointer }, previousInput }: World): boolean =>
  previousInput.pointer.down && !pointer.down && !pointer.cancelled;
