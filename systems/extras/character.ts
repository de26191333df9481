// A character is an ordinary dynamic body without friction or bounce, so the solver stops it and it pushes what it meets.
// Before each move this gives it its walking force and lifts it over steps. After the move it finds the ground again.
// Every vector here is in the character's frame, x right and y against gravity, unless it is named as the world's.

import { castBody, velocityAt } from "../../api/helpers/bodies.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { RayHit, World } from "../../api/world.ts";
import { Force, Mass, Position, Pulley, Rod, Rope, Velocity } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";
import { Conveyor } from "./conveyor.ts";
import { OneWay } from "./one-way.ts";

export const Character = defineComponent(
  "character",
  {
    moveX: { default: 0, slider: [-10, 10], unit: "m/s", doc: "The wanted speed along the ground. Positive is right." },
    jump: { default: false, doc: "Held like a key. A jump starts whenever it is held on the ground." },
    dropThrough: { default: false, doc: "Held like a key. One-way ledges then let it fall." },
    jumpSpeed: { default: 6, min: 0, slider: [0, 15], unit: "m/s", doc: "Upwards, at the start of a jump." },
    maxSlope: { default: 0.87, min: 0, max: 1.5, slider: [0, 1.5], unit: "rad", doc: "Steeper ground is a wall." },
    stepHeight: { default: 0.3, min: 0, slider: [0, 1], unit: "m", doc: "The highest step that it walks up." },
    snap: { default: 0.3, min: 0, slider: [0, 1], unit: "m", doc: "The deepest drop that it walks down." },
    traction: { default: 6, min: 0, slider: [0, 20], unit: "g", doc: "How hard it can speed up, brake and push." },
    airTraction: { default: 3, min: 0, slider: [0, 20], unit: "g", doc: "The same in the air." },
    grounded: { default: false, doc: "Reported: it stands on something." },
    ground: { type: "entity", doc: "Reported: the body that it stands on." },
  },
  { needs: [Mass], doc: "Walks, jumps and rides platforms. It keeps the body from turning, and needs gravity." },
);

/** A place at which the character touches something. */
interface Touch {
  body: string;
  collider: string;
  worldPoint: Point;
  /** Towards the character. */
  normal: Point;
}

interface Ground extends Touch {
  /** The normal of the surface. It differs from `normal` where a round foot is on an edge. */
  face: Point;
}

/** What a character keeps from one tick to the next. */
interface Memory {
  ground: Ground | null;
  /** The velocity of the ground that it stands on, or last stood on. */
  carried: Point;
  /** -1 or 1 while it slides down something too steep to stand on: the way down. */
  downhill: number;
  /** To rise faster than this, it must have been thrown. */
  maxRise: number;
  /** The force along the ground with which it resists what leans on it, or what it pushes. */
  bracing: number;
  /** Where the last tick left it. */
  worldPosition: Point;
}

const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1];
const plus = (a: Point, b: Point, times = 1): Point => [a[0] + times * b[0], a[1] + times * b[1]];
const tangentOf = (normal: Point): Point => [normal[1], -normal[0]];
const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));
const ZERO: Point = [0, 0];
/** The share of a load that it takes up in a tick. */
const BRACING_SHARE = 0.15;

/** One character, as one call of a system sees it. Undefined while it weighs nothing, and so has no up. */
function selfOf(world: World, e: number) {
  const settings = world.settings("gravity");
  const scale = settings?.enabled ? world.read(Mass).gravityScale[e] : 0;
  const [pullX, pullY] = [scale * Number(settings?.x), scale * Number(settings?.y)];
  const gravity = math.hypot(pullX, pullY);
  if (!(gravity > 0)) return undefined;
  const up: Point = [-pullX / gravity, -pullY / gravity];
  /** -1 where y is down, so that right is still towards positive x. */
  const handedness = up[1] < 0 ? -1 : 1;
  const right = plus(ZERO, tangentOf(up), handedness);
  const minUprightness = math.cos(world.read(Character).maxSlope[e]) - 1e-9;
  const longTick = Math.max(world.dt, 1 / 60);
  const local = (x: number, y: number): Point => [dot([x, y], right), dot([x, y], up)];
  const toWorld = ([x, y]: Point) => plus(plus(ZERO, right, x), up, y);
  return {
    world,
    e,
    name: world.nameOf(e),
    gravity,
    handedness,
    /** The speed that a tick of falling gives. */
    slack: gravity * world.dt,
    /** The tolerance for distances, in any unit: more than a tick's fall, and than the solver's overlap. */
    skin: gravity * longTick * longTick,
    local,
    toWorld,
    isWalkable: (normal: Point) => normal[1] >= minUprightness,
    read: (columns: { x: ArrayLike<number>; y: ArrayLike<number> }) => local(columns.x[e], columns.y[e]),
    add(columns: { x: Float64Array; y: Float64Array }, change: Point) {
      const [x, y] = toWorld(change);
      columns.x[e] += x;
      columns.y[e] += y;
    },
  };
}

type Self = NonNullable<ReturnType<typeof selfOf>>;

const isDynamic = (world: World, { body }: Touch) => world.has(world.indexOf(body), Mass);

/** Too steep to stand on, but not upright. */
const leansBack = (self: Self, { normal }: Touch) => normal[1] > 0.01 && !self.isWalkable(normal);

/** The touched collider or its body, whichever has the component, or -1. */
const holderOf = (world: World, component: typeof OneWay | typeof Conveyor, ...names: string[]) =>
  names.map((name) => world.indexOf(name)).find((e) => world.has(e, component)) ?? -1;

const isLedge = (world: World, body: string, collider: string) =>
  Boolean(world.settings("one-way")?.enabled) && holderOf(world, OneWay, collider, body) >= 0;

function cast(self: Self, from: Point, path: Point): (Touch & { distance: number }) | undefined {
  const { world, e } = self;
  const isSolid = ({ name, collider = name, normalX, normalY, distance }: RayHit) => {
    if (!isLedge(world, name, collider)) return true;
    const { angle } = world.body(collider);
    const isFromAbove = dot([normalX, normalY], [-math.sin(angle), math.cos(angle)]) >= 0.5;
    return isFromAbove && distance > 0 && !world.read(Character).dropThrough[e];
  };
  const hit = castBody(world, e, self.toWorld(from), self.toWorld(path), isSolid);
  if (!hit) return undefined;
  const { name, collider = name, x, y, normalX, normalY, distance } = hit;
  return { body: name, collider, worldPoint: [x, y], normal: self.local(normalX, normalY), distance };
}

/** The touch as ground, if it can be stood on. A short ray just beyond it tells an edge from a steep slope. */
function asGround(self: Self, touch: Touch): Ground | undefined {
  let face = touch.normal;
  if (face[1] <= 0) return undefined;
  if (face[0] !== 0) {
    const beyond = (rise: number) => plus(touch.worldPoint, self.toWorld([-Math.sign(face[0]), rise]), self.skin);
    const top = self.world.raycastAll(beyond(4), beyond(-4)).find(({ name }) => name === touch.body);
    const normal = top && self.local(top.normalX, top.normalY);
    if (normal && normal[1] > face[1]) face = normal;
  }
  return self.isWalkable(face) ? { ...touch, face } : undefined;
}

function velocityOf(self: Self, ground: Ground): Point {
  const { world } = self;
  const belt = world.settings("conveyor")?.enabled ? holderOf(world, Conveyor, ground.collider, ground.body) : -1;
  const beltSpeed = belt < 0 ? 0 : self.handedness * world.read(Conveyor).speed[belt];
  return plus(self.local(...velocityAt(world, ground.body, ground.worldPoint)), tangentOf(ground.face), beltSpeed);
}

/** Lifts the character by as much as `move` needs to clear a step or the foot of a ramp. False if it cannot. */
function stepUp(self: Self, ground: Ground, blocker: Touch, move: Point): boolean {
  const { world, e, skin } = self;
  const stepHeight = world.read(Character).stepHeight[e];
  const length = math.hypot(...move);
  const reach = stepHeight + length + skin;
  const headroom = cast(self, ZERO, [0, reach])?.distance ?? reach;
  const advance = cast(self, [0, headroom], move)?.distance ?? length;
  const landing = cast(self, plus([0, headroom], move, advance / length), [0, -headroom]);
  if (!landing || !asGround(self, landing)) return false;
  const lift = headroom - landing.distance;
  // Before a wall it comes down where it stood.
  if (advance < length && lift < skin / 10) return false;
  // Measured between the two footholds, since a round foot would otherwise climb its own radius more.
  const height = self.local(...plus(landing.worldPoint, ground.worldPoint, -1));
  const isRamp = self.isWalkable(blocker.normal) && asGround(self, blocker)?.face[1] !== 1;
  if (!isRamp && dot(height, ground.face) > stepHeight + skin) return false;
  // The extra skin is what it will fall on the way.
  self.add(world.columns(Position), [0, Math.min(headroom, lift + skin)]);
  return true;
}

/** A load would take speed from it in every tick. It braces gradually, or a heavy crate would make it surge. */
function brace(self: Self, memory: Memory, ground: Ground): number {
  const { world } = self;
  let load = 0;
  for (const { b, normalX, normalY, normalForce } of world.contacts(self.name)) {
    if (b !== ground.body && world.has(world.indexOf(b), Mass))
      load += normalForce * dot(self.local(normalX, normalY), tangentOf(ground.face));
  }
  memory.bracing = clamp(memory.bracing + BRACING_SHARE * (load - memory.bracing), Math.abs(load));
  return memory.bracing;
}

function walk(self: Self, memory: Memory, ground: Ground): void {
  const { world, e, skin, slack } = self;
  const { moveX, traction } = world.read(Character);
  const [velocity, force, kg] = [world.columns(Velocity), world.columns(Force), world.read(Mass).kg[e]];
  const along = tangentOf(ground.face);
  // A platform may start or turn back at any rate. How far loose ground carries the character is settled in `follow`.
  const carried = isDynamic(world, ground) ? memory.carried : velocityOf(self, ground);
  self.add(velocity, plus(carried, memory.carried, -1));
  memory.carried = carried;

  // Static friction, without which it would slide down every slope.
  const slope = tangentOf(ground.normal);
  const hold = plus(ZERO, slope, -dot(self.read(force), slope));
  self.add(force, hold);
  const reaction = self.toWorld(plus(ZERO, hold, -1));
  if (isDynamic(world, ground)) world.applyForce(ground.body, reaction, { at: ground.worldPoint });

  const speed = dot(plus(self.read(velocity), carried, -1), along);
  const braced = (brace(self, memory, ground) * world.dt) / kg;
  let gain = clamp(moveX[e] - speed + braced, traction[e] * slack);
  memory.maxRise = carried[1] + Math.abs(speed) + Math.abs(gain) + slack;
  const travel = (speed + gain / 2) * world.dt;
  const move = plus(ZERO, along, travel);
  // Cast from a skin above the ground, to miss its seams.
  const blocker = moveX[e] * travel > 0 ? cast(self, [0, skin], move) : undefined;
  // From a standstill, one tick's move does not get past the steep side of a rounded step.
  const stride = plus(ZERO, along, Math.sign(travel) * world.read(Character).stepHeight[e]);
  const isWall =
    blocker &&
    !stepUp(self, ground, blocker, move) &&
    !self.isWalkable(blocker.normal) &&
    !(leansBack(self, blocker) && stepUp(self, ground, blocker, stride));
  if (isWall && !isDynamic(world, blocker)) {
    // It stops at the wall by itself, as pressing on would drive it up one that leans back.
    const room = blocker.distance - (skin * blocker.normal[1]) / Math.abs(dot(blocker.normal, along));
    self.add(velocity, plus(ZERO, along, (Math.sign(travel) * Math.max(0, room)) / world.dt - speed));
    gain = 0;
  }
  self.add(force, plus(ZERO, along, (kg * gain) / world.dt));
}

function fly(self: Self, memory: Memory): void {
  const { world, e } = self;
  const { moveX, airTraction } = world.read(Character);
  const [speed] = self.read(world.read(Velocity));
  const gain = clamp(moveX[e] + memory.carried[0] - speed, airTraction[e] * self.slack);
  const travel = (speed + gain / 2) * world.dt;
  const blocker = moveX[e] * travel > 0 ? cast(self, ZERO, [travel, 0]) : undefined;
  // A steep face must not turn its speed into height, and it must not brake its way down one.
  if (blocker && leansBack(self, blocker) && !isDynamic(world, blocker)) {
    self.add(world.columns(Velocity), [(Math.sign(travel) * blocker.distance) / world.dt - speed, 0]);
  } else if (gain * memory.downhill >= 0) {
    self.add(world.columns(Force), [(world.read(Mass).kg[e] * gain) / world.dt, 0]);
  }
}

/** The upward speed with which it leaves the ground in this tick, if it does. */
function takeOffSpeed(self: Self, memory: Memory, ground: Ground): number | undefined {
  const { world, e, skin } = self;
  const { jump, jumpSpeed, dropThrough } = world.read(Character);
  const [, rise] = self.read(world.read(Velocity));
  const { x, y } = world.read(Position);
  const isMoved = x[e] !== memory.worldPosition[0] || y[e] !== memory.worldPosition[1];
  const isThrown = rise > memory.maxRise || self.read(world.read(Force))[1] > 0;
  if (isMoved || isThrown || world.indexOf(ground.body) < 0) return rise;
  // Fast enough to be too deep in the ledge to stand on it again, were the key let go at once.
  if (dropThrough[e] && isLedge(world, ground.body, ground.collider))
    return Math.min(rise, memory.carried[1]) - (2 * skin) / world.dt;
  return jump[e] ? jumpSpeed[e] + Math.max(0, velocityOf(self, ground)[1]) : undefined;
}

function beforeMove(self: Self, memory: Memory): void {
  const { world, e } = self;
  const rise = memory.ground ? takeOffSpeed(self, memory, memory.ground) : undefined;
  if (rise !== undefined) {
    self.add(world.columns(Velocity), [0, rise - self.read(world.read(Velocity))[1]]);
    world.columns(Character).grounded[e] = 0;
    memory.ground = null;
  }
  if (memory.ground) walk(self, memory, memory.ground);
  else fly(self, memory);
}

/** The solver's contacts, the most level first. */
function touchesOf(self: Self): (Touch & { depth: number })[] {
  return self.world
    .contacts(self.name)
    .map(({ b, colliderB = b, x, y, normalX, normalY, depth }) => ({
      body: b,
      collider: colliderB,
      worldPoint: [x, y] as Point,
      normal: self.local(-normalX, -normalY),
      depth,
    }))
    .sort((first, second) => second.normal[1] - first.normal[1]);
}

/** Moves the character down to the ground, if that is within `snap`. */
function snapDown(self: Self, walls: readonly (Touch & { depth: number })[]): Ground | undefined {
  const { world, e, skin } = self;
  // Cast from clear of the walls, whose seams would pass for ledges.
  const aside = walls.reduce((sum, { normal, depth }) => sum + normal[0] * (Math.max(0, depth) + skin / 10), 0);
  const hit = cast(self, [aside, skin], [0, -world.read(Character).snap[e] - 3 * skin]);
  const ground = hit && asGround(self, hit);
  if (ground) self.add(world.columns(Position), [aside, skin - hit.distance]);
  return ground;
}

/** Whether a rope or a rod bears most of its weight. Snapping down would undo the lift in every tick. */
function isHoisted({ world, e, name, gravity, local }: Self): boolean {
  const lifts = (joint: string, kind: typeof Pulley) => {
    const { a, b, anchorB, groundA, groundB } = world.get(joint, kind) ?? {};
    if (a !== name && b !== name) return false;
    const placeOf = (body: string): Point => [world.body(body).x, world.body(body).y];
    const [other, pulley] = a === name ? [b, groundA] : [a, groundB];
    const way = local(...plus(pulley ?? (other ? placeOf(other) : (anchorB ?? ZERO)), placeOf(name), -1));
    return world.joint(joint).force * way[1] > 0.75 * world.read(Mass).kg[e] * gravity * math.hypot(...way);
  };
  return [Rope, Rod, Pulley].some((kind) =>
    [...world.query(kind)].some((joint) => lifts(world.nameOf(joint), kind as typeof Pulley)),
  );
}

function findGround(self: Self, memory: Memory): Ground | undefined {
  const velocity = self.read(self.world.read(Velocity));
  const isHeld = memory.ground !== null && velocity[1] <= memory.maxRise;
  const touches = touchesOf(self);
  const steep = touches.filter(({ normal }) => !self.isWalkable(normal));
  const slide = steep.find((touch) => leansBack(self, touch));
  memory.downhill = Math.sign(slide?.normal[0] ?? 0);

  for (const touch of touches) {
    // An edge keeps a walker up, but does not catch one that falls past it.
    const ground = (memory.ground || self.isWalkable(touch.normal)) && asGround(self, touch);
    if (!ground || (memory.ground && touch.depth < -self.skin / 10)) continue;
    if (isHeld || dot(plus(velocity, velocityOf(self, ground), -1), ground.normal) <= self.slack) return ground;
  }
  // Wedged between a steep face and another, it must still be able to jump out.
  const isWedged = steep.some(({ normal }) => normal[0] * memory.downhill < 0) && Math.abs(velocity[1]) <= self.slack;
  if (slide && isWedged) return { ...slide, normal: [0, 1], face: [0, 1] };
  return isHeld && !isHoisted(self) ? snapDown(self, steep) : undefined;
}

/** Whether it walks on a body under twice its step height long. Its foot drives that along, so that cannot carry it. */
function runsOnDebris({ world, e }: Self, { kg, inertia }: { kg: number; inertia: number }): boolean {
  const { moveX, stepHeight } = world.read(Character);
  return moveX[e] !== 0 && Math.sqrt((12 * inertia) / kg) < 2 * stepHeight[e];
}

/** Takes on the ground's motion, and sheds what is left of a ramp or a step, which would otherwise become a hop. */
function follow(self: Self, memory: Memory, ground: Ground): void {
  const { world, e, slack } = self;
  const [moving, along] = [velocityOf(self, ground), tangentOf(ground.face)];
  const loose = isDynamic(world, ground) && world.massOf(ground.body);
  // Loose ground counts by its share of their mass, or a pebble that it has kicked would carry it off.
  const share = loose ? 1 / (1 + world.read(Mass).kg[e] / loose.kg) : 1;
  const lag = (1 - share) * dot(plus(memory.carried, moving, -1), along);
  // Friction makes up the rest, by up to 1 g.
  if (!(loose && runsOnDebris(self, loose))) memory.carried = plus(moving, along, lag - clamp(lag, slack));

  const rise = dot(self.read(world.read(Velocity)), ground.face);
  const away = rise - dot(moving, ground.face);
  const isOwn = memory.ground !== null && !loose;
  const shed = isOwn ? away : Math.max(0, Math.min(away, rise), share * away);
  if (Math.abs(shed) > slack / 100) self.add(world.columns(Velocity), plus(ZERO, ground.face, -shed));
}

function afterMove(self: Self, memory: Memory): void {
  const { world, e, slack } = self;
  const ground = findGround(self, memory) ?? null;
  if (ground) follow(self, memory, ground);
  memory.ground = ground;
  memory.maxRise = self.read(world.read(Velocity))[1] + slack;
  memory.worldPosition = [world.read(Position).x[e], world.read(Position).y[e]];
}

const newMemory = (): Memory => ({
  ground: null,
  carried: ZERO,
  downhill: 0,
  maxRise: 0,
  bracing: 0,
  worldPosition: ZERO,
});

export default definePlugin({
  name: "character",
  doc: "Moves characters over slopes, steps, platforms and one-way ledges.",
  components: [Character],
  state: () => ({ memories: new Map<string, Memory>() }),
  systems: [
    {
      // By now every system has had its say on the input and the forces.
      phase: "motion",
      before: "integrate",
      run(world, { state }) {
        for (const e of world.query(Character, Mass)) {
          if (!world.read(Mass).fixedRotation[e]) world.set(world.nameOf(e), { mass: { fixedRotation: true } });
          world.columns(Velocity).spin[e] = 0;
          const self = selfOf(world, e);
          const known = self && state.memories.get(self.name);
          const memory = known ?? newMemory();
          if (self && !known) afterMove(self, memory);
          if (self) beforeMove(self, memory);
          state.memories.set(world.nameOf(e), memory);
        }
      },
    },
    {
      name: "character-ground",
      phase: "react",
      run(world, { state }) {
        const memories = new Map<string, Memory>();
        for (const e of world.query(Character, Mass)) {
          const [self, name] = [selfOf(world, e), world.nameOf(e)];
          const memory = (self && state.memories.get(name)) ?? newMemory();
          if (self) afterMove(self, memory);
          memories.set(name, memory);
          const report = { grounded: memory.ground !== null, ground: memory.ground?.body ?? null };
          const { grounded, ground } = world.read(Character);
          if (Boolean(grounded[e]) === report.grounded && ground[e] === report.ground) continue;
          world.set(name, { character: report });
        }
        state.memories = memories;
      },
    },
  ],
  contact: {
    component: Character,
    run(world, pair) {
      const self = selfOf(world, pair.self);
      if (!self) return;
      const { moveX, dropThrough, grounded, ground } = world.read(Character);
      const [body, collider] = [world.nameOf(pair.other), world.nameOf(pair.otherCollider ?? pair.other)];
      const normal = self.local(-pair.normalX, -pair.normalY);
      const isUnderfoot = self.isWalkable(normal);
      if (isLedge(world, body, collider)) {
        if (dropThrough[self.e]) pair.enabled = false;
        // One that it has walked onto from the side still counts as being passed through.
        else if (isUnderfoot && ground[self.e] === body) pair.enabled = true;
      }
      // The feet grip only as they land, and by tan θ: just enough that the fall does not become a slide.
      const lands = isUnderfoot && !grounded[self.e] && pair.speed > self.slack;
      pair.staticFriction = pair.kineticFriction = lands ? Math.abs(normal[0] / normal[1]) : 0;
      pair.restitution = pair.rollingFriction = 0;
      if (lands) pair.surfaceSpeed += self.handedness * moveX[self.e];
    },
  },
});
