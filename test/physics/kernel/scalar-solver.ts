// The resting-contact solver of physics/kernel/hold/solve-lanes.ts, one contact at a time in plain arithmetic.
// A contact `c` has a normal from body `a` to body `b`. Its form is "round", "point" or "face", and a pass is "warm",
// "soft" or "relax". `rate` is substeps per second.

function springOf(form) {
  const phase = 2 * Math.PI * (form === "face" ? 0.18 : 0.25);
  return { pushShare: phase / (20 + phase), leak: 1 / (1 + phase * (20 + phase)) };
}

const within = (value, limit) => Math.min(Math.max(value, -limit), limit);

function measureGaps(c, a, b, form) {
  const opened = (b.dx - a.dx) * c.nx + (b.dy - a.dy) * c.ny;
  const bent = opened + (c.bendA * (a.turn * a.turn) - c.bendB * (b.turn * b.turn));
  c.gap = c.startGap + (form === "round" ? opened : bent + (c.leverB * b.turn - c.leverA * a.turn));
  if (form === "face") c.secondGap = c.secondStartGap + (bent + (c.secondLeverB * b.turn - c.secondLeverA * a.turn));
}

/** The changes of the normal impulses at the first and second point. */
function solveNormal(c, a, b, form, pass, rate) {
  const { pushShare, leak } = springOf(form);
  function wanted(speed, gap, mass, impulse) {
    if (pass === "relax") return -(mass * (speed + Math.max(gap * rate, 0)));
    const rigid = mass * (speed + Math.max(gap * rate * pushShare, c.pushLimit, gap * rate));
    return leak * (rigid - impulse) - rigid;
  }
  const opening = (b.vx - a.vx) * c.nx + (b.vy - a.vy) * c.ny;
  const speed = form === "round" ? opening : opening + (c.leverB * b.spin - c.leverA * a.spin);
  let step = wanted(speed, c.gap, c.mass, c.impulse);
  let secondPush = 0;
  if (form === "face") {
    const otherSpeed = opening + (c.secondLeverB * b.spin - c.secondLeverA * a.spin);
    const otherStep = wanted(otherSpeed, c.secondGap, c.secondMass, c.secondImpulse);
    const softness = pass === "soft" ? 1 - leak : 1;
    const [relief, otherRelief] = [c.coupling * c.mass * softness, c.coupling * c.secondMass * softness];
    const guess = Math.max((step - relief * otherStep) / Math.max(1 - relief * otherRelief, 1e-3), -c.impulse);
    const secondLoad = Math.max(c.secondImpulse + (otherStep - otherRelief * guess), 0);
    secondPush = secondLoad - c.secondImpulse;
    c.secondImpulse = secondLoad;
    step -= relief * secondPush;
  }
  return [change(c, "impulse", Math.max(c.impulse + step, 0)), secondPush];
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
  if (pass !== "soft") measureGaps(c, a, b, form);
  const [first, second] = warm ? [c.impulse, c.secondImpulse] : solveNormal(c, a, b, form, pass, rate);
  if (form === "point") twist(a, b, c.leverA * first, c.leverB * first);
  if (form === "face")
    twist(a, b, c.leverA * first + c.secondLeverA * second, c.leverB * first + c.secondLeverB * second);
  const push = form === "face" ? first + second : first;
  const load = form === "face" ? c.impulse + c.secondImpulse : c.impulse;

  const slip = (b.vy - a.vy) * c.nx - (b.vx - a.vx) * c.ny - c.surfaceSpeed + (c.armB * b.spin - c.armA * a.spin);
  const drag = warm ? c.grip : change(c, "grip", within(c.grip - c.gripMass * slip, c.friction * load));
  twist(a, b, c.armA * drag, c.armB * drag);

  if (rolling) {
    const roll = within(c.roll - c.rollMass * (b.spin - a.spin), c.rollFriction * load);
    const torque = warm ? c.roll : change(c, "roll", roll);
    twist(a, b, torque, torque);
  }

  const [px, py] = [push * c.nx - drag * c.ny, push * c.ny + drag * c.nx];
  a.vx -= px * a.invMass;
  a.vy -= py * a.invMass;
  b.vx += px * b.invMass;
  b.vy += py * b.invMass;
}
