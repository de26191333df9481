// One unusual body in the gas: each kind defeats a simple grid in its own way.
import { circle, dynamic, fixed, material, scene, segment } from "../scene.mjs";
import { sceneOf, timeCarom, timeRatio } from "./tools.mjs";

export const outliers = {
  name: "outliers",
  async run(scale) {
    const { entities } = sceneOf("gas", 10_000 * scale);
    const side = Math.max(...entities.map(({ position }) => position?.x ?? 0));
    const elastic = material({ e: 1 });
    // Planes are solid, and would leave no outside for the far body.
    const corners = [
      [0, 0],
      [side, 0],
      [side, side],
      [0, side],
    ];
    const walls = corners.map((corner, i) => fixed(segment(corner, corners[(i + 1) % 4], 0), elastic));
    // Every scene starts with the same hole, so that they all hold the same discs.
    const [middle, hole] = [side / 2, side / 8];
    const outsideHole = ({ position: { x, y } }) => Math.hypot(x - middle, y - middle) > hole + 0.2;
    const discs = entities.filter((entity) => entity.mass && outsideHole(entity));
    const gasWith = (...odd) => ({ scene: scene([...walls, ...discs, ...odd]) });
    const odd = (radius, state) => dynamic("odd", circle(radius), elastic, { x: middle, y: middle, ...state });

    const { plain, huge, far, fast } = await timeCarom({
      plain: gasWith(),
      huge: gasWith(odd(hole, { kg: (hole / 0.1) ** 2, vx: 0.1 })),
      far: gasWith(odd(0.1, { x: 1e6, y: -1e6, vx: 2 })),
      // So light that it keeps its speed, and does not heat the gas.
      fast: gasWith(odd(0.1, { kg: 1e-6, vx: 400, vy: 300 })),
    });
    return [
      timeRatio("with one huge body / without", huge, plain, 1.2),
      timeRatio("with one body 1,400 km away / without", far, plain, 1.2),
      timeRatio("with one body at 500 m/s / without", fast, plain, 1.2),
    ];
  },
};
