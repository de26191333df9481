// Upright boxes as four f32: left, bottom, right, top. They only ever err outwards.

import { lesser } from "../scalar.ts";
import { F32_ROUNDING, PADDING } from "../tolerances.ts";
import { manhattan, scaled } from "../vector.ts";
import { Body, DYNAMIC, maxSpin } from "../world/body.ts";
import { pose, Shape } from "../world/shape.ts";

export function leftOf(box: v128): f32 {
  return f32x4.extract_lane(box, 0);
}
export function bottomOf(box: v128): f32 {
  return f32x4.extract_lane(box, 1);
}
export function rightOf(box: v128): f32 {
  return f32x4.extract_lane(box, 2);
}
export function topOf(box: v128): f32 {
  return f32x4.extract_lane(box, 3);
}

/** Half the longer side, rounded up. */
// @inline
export function halfSizeOf(box: v128): f32 {
  const sides = f32x4.sub(v128.shuffle<f32>(box, box, 2, 3, 0, 1), box);
  const halves = f32x4.add(
    f32x4.mul(sides, f32x4.splat(0.5)),
    f32x4.mul(f32x4.abs(box), f32x4.splat(2 * F32_ROUNDING)),
  );
  return f32x4.extract_lane(f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 2, 3)), 0);
}

/** With this sign on each side, outwards is up. */
export function outwards(box: v128): v128 {
  return f32x4.mul(box, f32x4(-1, -1, 1, 1));
}

/** A box overlaps this one if each of its `outwards` sides is at least this. */
export function probeFor(box: v128): v128 {
  return outwards(v128.shuffle<f32>(box, box, 2, 3, 0, 1));
}

export function contains(outer: v128, inner: v128): bool {
  return i32x4.all_true(f32x4.le(outwards(inner), outwards(outer)));
}

export function overlap(a: v128, b: v128): bool {
  return i32x4.all_true(f32x4.le(v128.shuffle<f32>(a, b, 0, 1, 4, 5), v128.shuffle<f32>(a, b, 6, 7, 2, 3)));
}

/** Moves each side of `box` that `needed` passes to `padding` beyond it. */
export function grownOver(box: v128, needed: v128, padding: f64): v128 {
  const padded = f32x4.add(outwards(needed), f32x4.splat(<f32>padding));
  return outwards(v128.bitselect(padded, outwards(box), f32x4.gt(outwards(needed), outwards(box))));
}

/** Covers a shape while its body moves on by `travel` and `bend` and turns by `turn`, with `padding` sizes to spare. */
// @inline
function sweptBox(shape: Shape, body: Body, travel: v128, bend: v128, turn: f64, padding: f64): v128 {
  let low = body.position;
  let high = low;
  let margin = shape.radius;
  if (shape.count > 0) {
    pose(shape, body, 0);
    low = f64x2.splat(Infinity);
    high = f64x2.splat(-Infinity);
    for (let i = 0; i < <i32>shape.count; i++) {
      const corner = shape.corner(i).point;
      low = f64x2.pmin(low, corner);
      high = f64x2.pmax(high, corner);
    }
    if (turn > 0) margin += lesser(turn, 2) * body.sweepRadius;
  }
  if (body.is(DYNAMIC)) margin += padding * body.minExtent;
  // A parabola stays within its ends and the point where their tangents meet.
  const halfway = f64x2.mul(travel, f64x2.splat(0.5));
  const end = f64x2.add(travel, bend);
  low = f64x2.add(low, f64x2.pmin(f64x2.pmin(halfway, end), f64x2.splat(0)));
  high = f64x2.add(high, f64x2.pmax(f64x2.pmax(halfway, end), f64x2.splat(0)));
  return boxAround(low, high, margin);
}

/** Covers a shape over the time that remains of its path. */
// @inline
export function pathBox(shape: Shape, body: Body, remaining: f64, padding: f64): v128 {
  const travel = scaled(body.pathVelocity, -remaining);
  const bend = scaled(body.acceleration, 0.5 * remaining * remaining);
  return sweptBox(shape, body, travel, bend, maxSpin(body, remaining) * remaining, padding);
}

/** Covers a shape over the time to come, if nothing but the applied force acts on it. */
// @inline
export function predictedBox(shape: Shape, body: Body, time: f64, padding: f64): v128 {
  const travel = scaled(body.velocity, time);
  const bend = scaled(body.external, 0.5 * time * time);
  const turn = (abs(body.spin) + abs(body.externalAlpha) * time) * time;
  return sweptBox(shape, body, travel, bend, turn, padding);
}

/**
 * Where a shape may get contacts in the time to come, with `slack` sizes to spare. A fast body needs some room beside its
 * way, for the pieces of ground that cover each other's corners.
 */
export function reachBox(shape: Shape, body: Body, time: f64, slack: f64): v128 {
  const travel = (manhattan(body.velocity) + abs(body.spin) * body.sweepRadius) * time;
  return predictedBox(shape, body, time, slack + lesser(travel / body.minExtent, PADDING));
}

/** Covers the whole body, however it turns, from one moment to a later one. */
export function horizonBox(body: Body, remaining: f64, until: f64, padding: f64): v128 {
  const start = body.positionAt(remaining);
  const end = body.positionAt(until);
  const bow = 0.125 * manhattan(body.acceleration) * (remaining - until) * (remaining - until);
  return boxAround(f64x2.pmin(start, end), f64x2.pmax(start, end), body.maxExtent + bow + padding * body.minExtent);
}

// @inline
export function boxAround(low: v128, high: v128, margin: f64): v128 {
  const lowCorner = f32x4.demote_f64x2_zero(f64x2.sub(low, f64x2.splat(margin)));
  const highCorner = f32x4.demote_f64x2_zero(f64x2.add(high, f64x2.splat(margin)));
  const box = v128.shuffle<f32>(lowCorner, highCorner, 0, 1, 4, 5);
  return f32x4.add(box, f32x4.mul(f32x4.abs(box), f32x4(-F32_ROUNDING, -F32_ROUNDING, F32_ROUNDING, F32_ROUNDING)));
}
