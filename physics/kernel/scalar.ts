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

/** The greater x at which linear x + square x² reaches a value of 0 or more. `square` is positive. */
export function solveQuadratic(linear: f64, square: f64, value: f64): f64 {
  return (sqrt(linear * linear + 4 * square * value) - linear) / (2 * square);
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

// Tables, as a vector in memory takes one instruction and one in the code takes four.
// biome-ignore format: one row for each power
/** The coefficients of x^n in cos x and in sin(x) / x, for n = 2, 4 and so on. */
const TERMS = memory.data<f64>([
  -1.0 / 2, -1.0 / 6,
  1.0 / 24, 1.0 / 120,
  -1.0 / 720, -1.0 / 5040,
  1.0 / 40320, 1.0 / 362880,
  -1.0 / 3628800, -1.0 / 39916800,
  1.0 / 479001600, 1.0 / 6227020800,
  -1.0 / 87178291200, -1.0 / 1307674368000,
  1.0 / 20922789888000, 1.0 / 355687428096000,
], 16);
/** The cosine and the sine of each quarter turn, with the first again. */
const QUARTERS = memory.data<f64>([1, 0, 0, 1, -1, 0, 0, -1, 1, 0], 16);

/** The cosine and the sine, from their series around the nearest quarter turn. */
export function direction(angle: f64): v128 {
  const quarters = nearest(angle * (2 / Math.PI));
  const rest = clamp(angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW, -1, 1);
  // Both series side by side, in Estrin's order, which has few steps that wait for each other.
  const x2 = f64x2.splat(rest * rest);
  const x4 = f64x2.mul(x2, x2);
  const x8 = f64x2.mul(x4, x4);
  const low = term(twoTerms(0, x2), twoTerms(1, x2), x4);
  const high = term(twoTerms(2, x2), twoTerms(3, x2), x4);
  const sum = term(f64x2.splat(1), term(low, high, x8), x2);
  const cos = f64x2.splat(f64x2.extract_lane(sum, 0));
  const sin = f64x2.splat(f64x2.extract_lane(sum, 1) * rest);
  const axes = QUARTERS + 16 * (<i32>(<i64>quarters) & 3);
  return term(f64x2.mul(cos, v128.load(axes)), sin, v128.load(axes, 16));
}

function twoTerms(index: i32, square: v128): v128 {
  return term(v128.load(TERMS + 32 * index), v128.load(TERMS + 32 * index, 16), square);
}

function term(constant: v128, factor: v128, power: v128): v128 {
  return f64x2.add(constant, f64x2.mul(factor, power));
}

/** (1 - e^-x) / x, the mean of an exponential decay. This rational form never overshoots, however large x is. */
export function meanDecay(x: f64): f64 {
  const series = 1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720)))));
  return series / (1 + x * series);
}
