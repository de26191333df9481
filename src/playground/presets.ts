import type { Scene } from "../index.ts";
import type { Shelf } from "./gallery.ts";

const SHELVES = {
  Classics: ["three-balls", "material-lab", "box", "bouncing-balls", "projectile", "pool", "arena"],
  Challenges: ["rube-goldberg", "pinball", "ice-hockey", "basketball", "material-tester", "friction-racing"],
  Games: ["platformer", "hill-climb", "demolition"],
  Showpieces: ["cradle", "rolling-race", "cycloid", "clockwork", "galton", "orbits", "ten-thousand"],
};

const files = import.meta.glob<Scene>("../../scenes/*.json", { eager: true, import: "default" });
const scenes = new Map(Object.entries(files).map(([path, scene]) => [path.replace(/^.*\/|\.json$/g, ""), scene]));
const shelved = Object.values(SHELVES).flat();

/** Every file in scenes/. One that no shelf lists goes on the last. */
export const presetShelves: Shelf[] = Object.entries({
  ...SHELVES,
  More: [...scenes.keys()].filter((key) => !shelved.includes(key)),
}).map(([title, keys]) => ({
  title,
  scenes: Object.fromEntries(keys.flatMap((key) => (scenes.has(key) ? [[key, scenes.get(key) as Scene]] : []))),
}));
