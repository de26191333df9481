// Ground made of several pieces must act as one flat surface.
import { box, circle, dynamic, fixed, material, segment } from "../scene.mjs";
import { law, relative, simulate, track, worst } from "./tools.mjs";

/** `offsets` are in radii from the seam. */
const seamBounce = (name, offsets) =>
  law(
    name,
    "rebounds straight up; the error is |vx / vy|, or 1 with no rebound",
    1e-3,
    { height: 2, radius: 0.1, e: 0.8, g: 9.8, offsets },
    (engine, { height, radius, e, g, offsets }) => {
      const surface = material({ e });
      const ground = [fixed(segment([-2, 0], [0, 0]), surface), fixed(segment([0, 0], [2, 0]), surface)];
      const fall = Math.sqrt((2 * height) / g);
      return worst(
        offsets.map((offset) => {
          const ball = dynamic("ball", circle(radius), surface, { x: offset * radius, y: height + radius });
          const { vx, vy } = simulate(engine, [...ground, ball], { g }, (world) =>
            track(world, "ball", fall * (1 + e / 2)).at(-1),
          );
          return vy <= 0 ? 1 : Math.abs(vx / vy);
        }),
      );
    },
  );

const tileSlide = (name, collider) =>
  law(
    name,
    "without friction, keeps its speed over a row of boxes",
    1e-3,
    { tiles: 20, tile: 1, size: 0.4, speed: 5, g: 9.8 },
    (engine, { tiles, tile, size, speed, g }) => {
      const ground = Array.from({ length: tiles }, (_, i) =>
        fixed(box(tile), material(), { x: i * tile, y: -tile / 2 }),
      );
      const slider = dynamic("slider", collider(size), material(), { y: size / 2, vx: speed });
      const path = simulate(engine, [...ground, slider], { g }, (world) =>
        track(world, "slider", ((tiles - 1) * tile) / speed),
      );
      const { x, y, t } = path.at(-1);
      return Math.max(worst(path.map(({ vx }) => relative(vx, speed))), relative(x, speed * t), y > 0 ? 0 : 1);
    },
  );

export const seamLaws = [
  seamBounce("seam-on", [0]),
  seamBounce("seam-beside", [0.01, -0.05, 0.2]),
  tileSlide("tiles-circle", (size) => circle(size / 2)),
  tileSlide("tiles-box", (size) => box(size)),
];
