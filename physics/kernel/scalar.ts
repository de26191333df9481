// WebAssembly's scalar min and max branch to handle NaN. The vector ones are one instruction.
export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

export function clamp(value: f64, lower: f64, upper: f64): f64 {
  return lesser(greater(value, lower), upper);
}

export function length(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** Folds a value into a running hash. */
export function mixed(hash: u64, value: f64): u64 {
  const product = (hash ^ reinterpret<u64>(value)) * GOLDEN;
  return (product ^ (product >> 29)) + 1;
}

// A quarter turn in two parts. The first has 33 bits, so its product with a count of turns is exact.
const QUARTER_HIGH: f64 = 1.5707963267341256;
const QUARTER_LOW: f64 = 6.077100506506192e-11;

// The coefficients of x^n in cos x and in sin(x) / x.
const TERM_6 = f64x2(-1.0 / 720.0, -1.0 / 5040.0);
const TERM_8 = f64x2(1.0 / 40320.0, 1.0 / 362880.0);
const TERM_10 = f64x2(-1.0 / 3628800.0, -1.0 / 39916800.0);
const TERM_12 = f64x2(1.0 / 479001600.0, 1.0 / 6227020800.0);
const TERM_14 = f64x2(-1.0 / 87178291200.0, -1.0 / 1307674368000.0);
const TERM_16 = f64x2(1.0 / 20922789888000.0, 1.0 / 355687428096000.0);

/** The cosine and the sine, from their series around the nearest quarter turn. */
export function direction(angle: f64): v128 {
  const quarters = nearest(angle * (2 / Math.PI));
  const rest = clamp(angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW, -1, 1);
  // Both series side by side, in Estrin's order, which has few steps that wait for each other.
  const x2 = f64x2.splat(rest * rest);
  const x4 = f64x2.mul(x2, x2);
  const x8 = f64x2.mul(x4, x4);
  const low = term(term(f64x2(-1.0 / 2, -1.0 / 6), f64x2(1.0 / 24, 1.0 / 120), x2), term(TERM_6, TERM_8, x2), x4);
  const high = term(term(TERM_10, TERM_12, x2), term(TERM_14, TERM_16, x2), x4);
  const sum = term(f64x2.splat(1), term(low, high, x8), x2);
  const cos = f64x2.extract_lane(sum, 0);
  const sin = f64x2.extract_lane(sum, 1) * rest;
  const quadrant = <i32>(<i64>quarters) & 3;
  const turned = select(f64x2(-sin, cos), f64x2(cos, sin), quadrant & 1);
  return select(f64x2.neg(turned), turned, quadrant & 2);
}

function term(constant: v128, factor: v128, power: v128): v128 {
  return f64x2.add(constant, f64x2.mul(factor, power));
}

/** (1 - e^-x) / x, the mean of an exponential decay. This rational form never overshoots, however large x is. */
export function meanDecay(x: f64): f64 {
  const series = 1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720)))));
  return series / (1 + x * series);
}
