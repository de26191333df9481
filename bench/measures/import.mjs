// How the time to import a Tiled map grows with its cells.
import { bundle } from "../../scripts/bundle.mjs";
import { timeRatio } from "./tools.mjs";

const PATTERNS = {
  caves: (x, y) => Math.sin(x / 7 + 2 * Math.sin(y / 11)) + Math.sin(y / 5 + 2 * Math.sin(x / 13)) > 0.2,
  noise: (x, y) => Math.abs(Math.sin(12.9898 * x + 78.233 * y) * 43758.5453) % 1 < 0.5,
};

function mapOf(side, isSolid) {
  const data = Array.from({ length: side * side }, (_, i) => Number(isSolid(i % side, Math.floor(i / side))));
  const tiles = { tilewidth: 16, tileheight: 16 };
  const layer = { type: "tilelayer", name: "Rock", width: side, height: side, data };
  return JSON.stringify({ ...tiles, tilesets: [{ ...tiles, firstgid: 1 }], layers: [layer] });
}

export const importGrowth = {
  name: "import",
  async run(scale) {
    const code = await bundle("src/import/index.ts", "es");
    const { importScene } = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
    const sides = [100_000, 1_000_000].map((cells) => Math.ceil(Math.sqrt(cells * scale)));
    const once = (map) => {
      const start = performance.now();
      importScene(map, { solid: ["Rock"] });
      return performance.now() - start;
    };
    return Object.entries(PATTERNS).map(([name, isSolid]) => {
      const maps = sides.map((side) => mapOf(side, isSolid));
      const rounds = [1, 2, 3].map(() => maps.map(once));
      const [small, large] = maps.map((_, i) => ({ ms: Math.min(...rounds.map((round) => round[i])) }));
      return timeRatio(`${name}, ${sides[1]}² / ${sides[0]}² cells`, large, small, 15);
    });
  },
};
