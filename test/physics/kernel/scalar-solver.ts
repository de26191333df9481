// The contact solver of physics/kernel/solver/solve-contacts.ts, one contact at a time in plain arithmetic.
// A contact `c` has a normal from body `a` to body `b`. Its form is "round", "point" or "face", and a pass is "warm",
// "soft", "relax" or "restitution". `rate` is substeps per second.

const PHASE = 1.13;
const impulseScale = 1 / (1 + PHASE * (20 + PHASE));

const within = (value, limit) => Math.min(Math.max(value, -limit), limit);

function measureSeparations(c, a, b, form) {
  const opened = (b.dx - a.dx) * c.nx + (b.dy - a.dy) * c.ny;
  const bent = opened + (c.bendA * (a.turn * a.turn) - c.bendB * (b.turn * b.turn));
  c.separation = c.startSeparation + (form === "round" ? opened : bent + (c.leverB * b.turn - c.leverA * a.turn));
  if (form === "face")
    c.secondSeparation = c.secondStartSeparation + (bent + (c.secondLeverB * b.turn - c.secondLeverA * a.turn));
}

/** The changes of the normal impulses at the first and second point. */
function solveNormal(c, a, b, form, pass, rate) {
  const softened = (rigid) => (pass === "soft" ? rigid * (1 - impulseScale) : rigid);
  function wanted(speed, separation, mass, impulse) {
    const least = { soft: Math.max(separation * c.biasRate, c.minBias), relax: 0, restitution: -Infinity }[pass];
    return softened(impulse - mass * Math.max(least, separation * rate)) - softened(mass) * speed;
  }
  const opening = (b.vx - a.vx) * c.nx + c.curveSpeed + (b.vy - a.vy) * c.ny;
  const speed = form === "round" ? opening : opening + (c.leverB * b.spin - c.leverA * a.spin);
  let load = wanted(speed, c.separation, c.normalMass, c.normalImpulse);
  let secondPush = 0;
  if (form === "face") {
    const otherSpeed = opening + (c.secondLeverB * b.spin - c.secondLeverA * a.spin);
    const otherLoad = wanted(otherSpeed, c.secondSeparation, c.secondMass, c.secondImpulse);
    const [relief, otherRelief] = [c.coupling * softened(c.normalMass), c.coupling * softened(c.secondMass)];
    const gain = 1 / Math.max(1 - relief * otherRelief, 1e-3);
    const alone = load + relief * c.secondImpulse;
    const eased = Math.min(gain * (relief * otherLoad - (alone - c.normalImpulse)), c.normalImpulse);
    secondPush = change(c, "secondImpulse", Math.max(otherLoad + otherRelief * eased, 0));
    load = alone - relief * c.secondImpulse;
  }
  return [change(c, "normalImpulse", Math.max(load, 0)), secondPush];
}

function change(c, field, value) {
  const difference = value - c[field];
  c[field] = value;
  return difference;
}

function twist(a, b, onA, onB) {
  a.spin -= a.invInertia * onA;
  b.spin += b.invInertia * onB;
}

export function solveContact(c, a, b, form, pass, rate, rolling) {
  const warm = pass === "warm";
  if (warm || pass === "relax") measureSeparations(c, a, b, form);
  const [first, second] = warm ? [c.normalImpulse, c.secondImpulse] : solveNormal(c, a, b, form, pass, rate);
  if (form === "point") twist(a, b, c.leverA * first, c.leverB * first);
  if (form === "face")
    twist(a, b, c.leverA * first + c.secondLeverA * second, c.leverB * first + c.secondLeverB * second);
  const push = form === "face" ? first + second : first;
  const load = form === "face" ? c.normalImpulse + c.secondImpulse : c.normalImpulse;
  if (pass === "relax" || pass === "restitution") c.totalImpulse += load;

  const slip = (b.vy - a.vy) * c.nx - (b.vx - a.vx) * c.ny - c.surfaceSpeed + (c.armB * b.spin - c.armA * a.spin);
  const drag = warm
    ? c.tangentImpulse
    : change(c, "tangentImpulse", within(c.tangentImpulse - c.tangentMass * slip, c.friction * load));
  twist(a, b, c.armA * drag, c.armB * drag);

  if (rolling) {
    const roll = within(c.rollingImpulse - c.rollingMass * (b.spin - a.spin), c.rollingFriction * load);
    const torque = warm ? c.rollingImpulse : change(c, "rollingImpulse", roll);
    twist(a, b, torque, torque);
  }

  const [px, py] = [push * c.nx - drag * c.ny, push * c.ny + drag * c.nx];
  a.vx -= px * a.invMass;
  a.vy -= py * a.invMass;
  b.vx += px * b.invMass;
  b.vy += py * b.invMass;
}
