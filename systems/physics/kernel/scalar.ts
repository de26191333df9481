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
