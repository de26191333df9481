// The kernel's functions, as kernel/index.ts exports them and kernel/host.ts imports them. Booleans come out as 0 or 1.

/** A shape's kind, as in kernel/state/shape.ts. */
export const SHAPE_KIND = { circle: 1, hull: 2, plane: 3 } as const;

/** The columns of the kernel's mirror, as in kernel/state/body.ts: Position, Velocity, Force. */
export const MIRROR_COLUMNS = 9;

export interface Kernel {
  readonly memory: WebAssembly.Memory;
  staticBytes(): number;
  listCount(): number;
  listAddress(list: number): number;
  listBytes(list: number): number;
  layOutLists(keepContents: boolean): void;
  mirrorAddress(): number;

  setCapacity(entities: number): void;
  configure(
    restitutionRule: number,
    frictionRule: number,
    gainLimit: number,
    frictionOn: boolean,
    contactsOn: boolean,
    impactsOn: boolean,
    sleepThreshold: number,
    sleepDelay: number,
  ): void;
  beginShape(body: number, serial: number, dynamic: boolean, kinematic: boolean, sensor: boolean, key: number): number;
  addCorner(x: number, y: number): void;
  addShape(body: number, kind: number, radius: number, corners: number): void;
  finishShape(body: number, shapes: number, x: number, y: number, size: number, reach: number, swing: number): void;
  setTraits(
    body: number,
    invMass: number,
    invInertia: number,
    layer: number,
    mask: number,
    hooked: boolean,
    hasMaterial: boolean,
    restitution: number,
    staticFriction: number,
    kineticFriction: number,
    rollingFriction: number,
    restitutionRule: number,
    frictionRule: number,
  ): void;
  place(body: number): void;
  launch(body: number): void;
  setJoint(entity: number, serial: number, kind: number, a: number, b: number, collide: boolean): void;
  tuneJoint(
    entity: number,
    anchorAX: number,
    anchorAY: number,
    anchorBX: number,
    anchorBY: number,
    length: number,
    stiffness: number,
    damping: number,
    restAngle: number,
    axisX: number,
    axisY: number,
    lower: number,
    upper: number,
    motorSpeed: number,
    motorStrength: number,
    breakForce: number,
  ): void;
  removeJoint(entity: number): void;
  finishEdits(): void;

  beginTick(): void;
  integrate(): number;
  sweepPaths(): void;
  resolveImpacts(bouncing: boolean): number;
  listContacts(): void;
  decideFriction(): void;
  sleepQuietIslands(threshold: number, delay: number, dt: number): number;
  adjustPair(
    enabled: boolean,
    restitution: number,
    staticFriction: number,
    kineticFriction: number,
    rollingFriction: number,
    surfaceSpeed: number,
    kick: number,
  ): void;

  isAsleep(body: number): number;
  countTouches(a: number, b: number, sensing: boolean): number;
  readJournal(impactsRead: number, touchesRead: number): void;
  sumImpacts(): void;
  reportContacts(body: number): void;
  reportBrokenJoints(): void;
}

export interface Callbacks {
  onPair(
    a: number,
    b: number,
    nx: number,
    ny: number,
    speed: number,
    impact: number,
    passing: number,
    restitution: number,
    staticFriction: number,
    kineticFriction: number,
    rollingFriction: number,
  ): void;
  onImpact(
    a: number,
    b: number,
    speed: number,
    impulse: number,
    energyLost: number,
    x: number,
    y: number,
    nx: number,
    ny: number,
    restitution: number,
    friction: number,
  ): void;
  onImpactSum(count: number, energyLost: number, strongest: number): void;
  onTouch(a: number, b: number, change: number, sensor: number): void;
  onBadForce(body: number): void;
  onBreak(joint: number, force: number): void;
  onContact(
    a: number,
    b: number,
    x: number,
    y: number,
    nx: number,
    ny: number,
    depth: number,
    force: number,
    state: number,
    restitution: number,
    staticFriction: number,
    kineticFriction: number,
    rollingFriction: number,
  ): void;
}
