// Short names for arithmetic on two f64 at once.

export function both(value: f64): v128 {
  return f64x2.splat(value);
}
export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}
export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}
export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}
export function negated(vector: v128): v128 {
  return f64x2.neg(vector);
}
export function atLeast(value: v128, lower: v128): v128 {
  return f64x2.pmax(value, lower);
}
/** Between -limit and limit. */
export function within(value: v128, limit: v128): v128 {
  return f64x2.pmin(f64x2.pmax(value, f64x2.neg(limit)), limit);
}
/** The first halves of two vectors. */
export function firsts(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}
export function seconds(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}
/** One f64 from each of two addresses. */
export function gather(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}
export function scatter(first: usize, second: usize, values: v128): void {
  v128.store64_lane(first, values, 0);
  v128.store64_lane(second, values, 1);
}

// The same two numbers as a vector of the plane.

export function xOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0);
}
export function yOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 1);
}
export function scaled(vector: v128, factor: f64): v128 {
  return f64x2.mul(vector, f64x2.splat(factor));
}
/** `vector` + `factor` x `step`. */
export function plus(vector: v128, step: v128, factor: f64): v128 {
  return f64x2.add(vector, scaled(step, factor));
}
export function divided(vector: v128, divisor: f64): v128 {
  return f64x2.div(vector, f64x2.splat(divisor));
}
export function sum(vector: v128): f64 {
  return xOf(vector) + yOf(vector);
}
export function dot(a: v128, b: v128): f64 {
  return sum(f64x2.mul(a, b));
}
export function cross(a: v128, b: v128): f64 {
  const products = mul(a, v128.shuffle<f64>(b, b, 1, 0));
  return xOf(products) - yOf(products);
}
/** The products of two vectors with a third, side by side. */
// @inline
export function dots(a: v128, b: v128, third: v128): v128 {
  return times(firsts(a, b), seconds(a, b), third);
}
// @inline
export function crosses(a: v128, b: v128, third: v128): v128 {
  return sub(mul(firsts(a, b), seconds(third, third)), mul(seconds(a, b), firsts(third, third)));
}
/** |x| + |y|: a cheap bound on the length, at most 42% over it. */
export function manhattan(vector: v128): f64 {
  return sum(f64x2.abs(vector));
}
export function norm(vector: v128): f64 {
  return sqrt(dot(vector, vector));
}
/** A matrix, by its columns, times a vector. */
export function times(columnX: v128, columnY: v128, vector: v128): v128 {
  return add(mul(columnX, firsts(vector, vector)), mul(columnY, seconds(vector, vector)));
}
/** Turned left by a quarter. */
export function perpendicular(vector: v128): v128 {
  return f64x2.mul(v128.shuffle<f64>(vector, vector, 1, 0), f64x2(-1, 1));
}
/** `rotation` is a cosine and a sine. */
// @inline
export function rotated(vector: v128, rotation: v128): v128 {
  return add(mul(firsts(rotation, rotation), vector), mul(seconds(rotation, rotation), perpendicular(vector)));
}
/** Along x, if the vector has no direction. */
export function unit(vector: v128, length: f64): v128 {
  return length > 0 ? scaled(vector, 1 / length) : f64x2(1, 0);
}

/** The cosine and the sine of a substep's turn, for which a short series is enough. */
// @inline
export function slightDirection(angle: f64): v128 {
  const square = angle * angle;
  const high = plus(f64x2(1.0 / 24, 1.0 / 120), f64x2(-1.0 / 720, -1.0 / 5040), square);
  return mul(plus(both(1), plus(f64x2(-1.0 / 2, -1.0 / 6), high, square), square), f64x2(1, angle));
}
