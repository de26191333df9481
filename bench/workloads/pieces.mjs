// Bodies and assemblies that several workloads share.
import { box, circle, material, polygon, range, ring, segment, solid } from "../scene.mjs";

const PROPS = [
  (r) => box(1.8 * r, 1.4 * r),
  circle,
  (r) => segment([-r / 2, 0], [r / 2, 0], r / 2),
  (r) => polygon(ring(5, r)),
];

/** A box, a disc, a capsule or a pentagon, by turns. */
export const prop = (index, radius) => PROPS[index % PROPS.length](radius);

/** Hinges that join links end to end along their x axes, and the first to a world point. */
export const hingesAlong = (names, pitch, start) =>
  range(names.length).map((i) => ({
    hinge: {
      a: names[i],
      anchorA: [-pitch / 2, 0],
      ...(i ? { b: names[i - 1], anchorB: [pitch / 2, 0] } : { anchorB: start }),
    },
  }));

// Heights are above the ground, limits in half turns, and a brake is the hinge's friction in N m.
const leg = (side) => ({
  [`thigh${side}`]: { y: 0.775, half: 0.125, radius: 0.06, on: "hip", pivot: 0.9, limits: [-0.05, 0.4], brake: 0.05 },
  [`shin${side}`]: {
    y: 0.46,
    half: 0.14,
    radius: 0.045,
    on: `thigh${side}`,
    pivot: 0.625,
    limits: [-0.5, 0],
    brake: 0.025,
  },
});
const arm = (side) => ({
  [`arm${side}`]: { y: 1.225, half: 0.125, radius: 0.035, on: "chest", pivot: 1.35, limits: [-0.1, 0.8], brake: 0.025 },
  [`forearm${side}`]: {
    y: 0.975,
    half: 0.125,
    radius: 0.03,
    on: `arm${side}`,
    pivot: 1.1,
    limits: [0, 0.55],
    brake: 0.005,
  },
});
const SKELETON = {
  hip: { y: 0.95, half: 0.02, radius: 0.095 },
  chest: { y: 1.2, half: 0.135, radius: 0.09, on: "hip", pivot: 1, limits: [-0.25, 0], brake: 0.025, vx: 1 },
  head: { y: 1.475, half: 0.038, radius: 0.075, on: "chest", pivot: 1.4, limits: [-0.3, 0.1], brake: 0.0125 },
  ...leg("L"),
  ...leg("R"),
  ...arm("L"),
  ...arm("R"),
};

export const RAGDOLL_BONES = Object.keys(SKELETON).length;

/** A figure of capsules standing at a point, its chest pushed so that it topples. Those of one `team`, 0 to 13, do not collide. */
export function ragdoll(name, [x, ground], team) {
  const filter = { layer: 2 << team, mask: 0xffff ^ (2 << team) };
  return Object.entries(SKELETON).flatMap(([bone, { y, half, radius, vx, on, pivot, limits, brake }]) => {
    const capsule = { ...segment([0, -half], [0, half], radius), ...filter };
    const body = solid(`${name}.${bone}`, capsule, material({ mu: 0.2 }), { x, y: ground + y, vx });
    if (!on) return body;
    const [lower, upper] = limits.map((limit) => limit * Math.PI);
    const anchors = { anchorA: [0, pivot - y], anchorB: [0, pivot - SKELETON[on].y] };
    return [body, { hinge: { a: body.name, b: `${name}.${on}`, ...anchors, lower, upper, maxTorque: brake } }];
  });
}
