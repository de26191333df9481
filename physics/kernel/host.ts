// What the kernel calls in JavaScript. Bodies and joints go by entity index.

/** Runs the contact hooks, which answer through `adjustPair`. */
export declare function onPair(
  a: i32,
  b: i32,
  nx: f64,
  ny: f64,
  speed: f64,
  impact: bool,
  passing: bool,
  restitution: f64,
  staticFriction: f64,
  kineticFriction: f64,
  rollingFriction: f64,
): void;

export declare function onImpact(
  a: i32,
  b: i32,
  speed: f64,
  impulse: f64,
  energyLost: f64,
  x: f64,
  y: f64,
  nx: f64,
  ny: f64,
  restitution: f64,
  friction: f64,
): void;

export declare function onImpactSum(count: i32, energyLost: f64, strongest: f64): void;

export declare function onTouch(a: i32, b: i32, change: i32, sensor: i32): void;

export declare function onBadForce(body: i32): void;

export declare function onBreak(joint: i32, force: f64): void;

/** `state` is 0 for stuck, 1 for sliding and 2 for rolling. */
export declare function onContact(
  a: i32,
  b: i32,
  x: f64,
  y: f64,
  nx: f64,
  ny: f64,
  depth: f64,
  force: f64,
  state: i32,
  restitution: f64,
  staticFriction: f64,
  kineticFriction: f64,
  rollingFriction: f64,
): void;

/** Does not return. */
export declare function onOutOfMemory(): void;
