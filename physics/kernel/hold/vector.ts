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
