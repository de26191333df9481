// Many swinging chains, against Box2D. No workload has joints.
import { box, dynamic, material, scene } from "../scene.mjs";
import { timeSetups } from "../speed/run.mjs";
import { timeRatio } from "./tools.mjs";

const [LINKS, PITCH, TILT] = [10, 0.2, -1];

function chain(index) {
  const [x, name] = [3 * index, (link) => `c${index}.${link}`];
  return Array.from({ length: LINKS }, (_, link) => {
    const distance = (link + 0.5) * PITCH;
    const place = { x: x + distance * Math.cos(TILT), y: distance * Math.sin(TILT), angle: TILT };
    const above = link ? { b: name(link - 1), anchorB: [PITCH / 2, 0] } : { b: null, anchorB: [x, 0] };
    const hinge = { a: name(link), anchorA: [-PITCH / 2, 0], ...above };
    return [dynamic(name(link), box(PITCH, PITCH / 5), material(), place), { hinge }];
  }).flat();
}

export const joints = {
  name: "joints",
  async run(scale) {
    const chains = Math.ceil(50 * scale);
    const swinging = scene(Array.from({ length: chains }, (_, index) => chain(index)).flat(), { g: 9.8 });
    const setups = Object.fromEntries(["carom", "box2d"].map((engine) => [engine, { engine, scene: swinging }]));
    const { carom, box2d } = await timeSetups(setups);
    return [timeRatio(`${chains * LINKS} hinges, Carom / Box2D`, carom, box2d, 1)];
  },
};
