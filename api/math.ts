// Elementary functions made of +, -, *, / and sqrt alone, which give the same bits in every JavaScript engine.

// A quarter turn in two parts. The first has 33 bits, so its product with a count of turns is exact.
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_LOW = 6.077100506506192e-11;

/** 1/(n(n+1)), worked out once, as a division costs several products. */
const FACTORS = Float64Array.from({ length: 17 }, (_, n) => 1 / (n * (n + 1)));

/** 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the series of cos x from n = 1, and of sin(x)/x from n = 2. */
function alternatingSeries(x: number, first: number): number {
  let sum = 1;
  for (let n = first + 14; n >= first; n -= 2) sum = 1 - x * x * FACTORS[n] * sum;
  return sum;
}

function sinAfterQuarters(angle: number, extraQuarters: number): number {
  const quarters = Math.round(angle / (Math.PI / 2));
  const rest = Math.max(-1, Math.min(1, angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW));
  const quadrant = (quarters + extraQuarters) & 3;
  const value = quadrant & 1 ? alternatingSeries(rest, 1) : rest * alternatingSeries(rest, 2);
  return quadrant & 2 ? 0 - value : value;
}

const sin = (angle: number): number => sinAfterQuarters(angle, 0);
const cos = (angle: number): number => sinAfterQuarters(angle, 1);
const hypot = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** For a slope from -1 to 1. Halving the angle twice makes the series short. */
function atan(slope: number): number {
  const half = slope / (1 + hypot(1, slope));
  const quarter = half / (1 + hypot(1, half));
  let sum = 0;
  for (let n = 23; n >= 1; n -= 2) sum = 1 / n - quarter * quarter * sum;
  return 4 * quarter * sum;
}

function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  if (Math.abs(y) > Math.abs(x)) return (Math.sign(y) * Math.PI) / 2 - atan(x / y);
  return atan(y / x) + (x > 0 ? 0 : y < 0 ? -Math.PI : Math.PI);
}

function exp(x: number): number {
  if (Math.abs(x) > 746) return x > 0 ? Infinity : 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * Math.LN2;
  let result = 1;
  for (let n = 14; n >= 1; n--) result = 1 + (rest / n) * result;
  for (let n = Math.abs(doublings); n > 0; n--) result *= doublings > 0 ? 2 : 0.5;
  return result;
}

function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : Number.NaN;
  let doublings = 0;
  let rest = x;
  for (; rest > Math.SQRT2; rest /= 2) doublings++;
  for (; rest < Math.SQRT1_2; rest *= 2) doublings--;
  const ratio = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let n = 23; n >= 1; n -= 2) sum = 1 / n + ratio * ratio * sum;
  return doublings * Math.LN2 + 2 * ratio * sum;
}

/** A whole exponent is multiplied out, so that it takes a negative base, and a square is exactly x * x. */
function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  for (let n = Math.abs(exponent), power = base; n > 0; n = Math.floor(n / 2), power *= power) {
    if (n % 2) result *= power;
  }
  return exponent < 0 ? 1 / result : result;
}

export const math = Object.freeze({ sin, cos, atan2, hypot, exp, log, pow });
