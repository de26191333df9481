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

/** The cosine and the sine, from their series around the nearest quarter turn, summed side by side. */
export function direction(angle: f64): v128 {
  const quarters = nearest(angle * (2 / Math.PI));
  const rest = clamp(angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW, -1, 1);
  const square = f64x2.splat(rest * rest);
  let sum = f64x2.splat(1);
  for (let term = 0; term < 8; term++) {
    sum = f64x2.sub(f64x2.splat(1), f64x2.mul(f64x2.mul(square, v128.load(TERM_RATIOS + 16 * term)), sum));
  }
  const cos = f64x2.extract_lane(sum, 0);
  const sin = f64x2.extract_lane(sum, 1) * rest;
  const quadrant = <i32>(<i64>quarters) & 3;
  const turned = select(f64x2(-sin, cos), f64x2(cos, sin), quadrant & 1);
  return select(f64x2.neg(turned), turned, quadrant & 2);
}

/** Of each term to the one before, last first: 1 / n(n+1), with n odd for the cosine and even for the sine. */
const TERM_RATIOS = memory.data(16 * 8, 16);
for (let i = 0; i < 16; i++) {
  const n = 15 - (i & ~1) + (i & 1);
  store<f64>(TERM_RATIOS + 8 * i, 1 / <f64>(n * (n + 1)));
}
