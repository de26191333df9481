import { math } from "../../api/math.ts";
import type { Pen } from "../../api/pen.ts";
import { definePlugin } from "../../api/plugin.ts";
import { axis, clicked, held, pressed, released } from "../../api/presses.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Mass, Position, Velocity } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";

export const Launcher = defineComponent(
  "launcher",
  {
    body: { type: "entity", doc: "The body that it fetches and fires. Left out, it fires itself from where it lies." },
    degrees: { default: 45, slider: [-180, 180], unit: "°", doc: "The aim, counter-clockwise from the right." },
    speed: { default: 4, min: 0, slider: [0, 10], unit: "m/s", doc: "Of the next shot." },
    spin: { default: 0, slider: [-40, 40], unit: "rad/s", doc: "Of the next shot." },
    maxSpeed: { default: 8, above: 0, slider: [1, 20], unit: "m/s", doc: "Of a full pull." },
    pull: { default: 1, above: 0, slider: [0.1, 3], unit: "m", doc: "The length of a full pull." },
    loaded: { default: false, doc: "Holds its body still, until that is fired or moved." },
  },
  { needs: [Position], doc: "Fires a body. Pull back and let go, or aim with the arrow keys." },
);

const DEGREE = Math.PI / 180;
/** Letting go within this share of a full pull calls the shot off. */
const SLACK = 0.06;
const COLOR = 0xffd479;

function isReady(world: World, waits: boolean): boolean {
  const { x, y } = world.read(Velocity);
  return !waits || [...world.query(Mass)].every((e) => x[e] === 0 && y[e] === 0);
}

function fire(world: World, e: number): void {
  const { body, degrees, speed, spin } = world.read(Launcher);
  const { x, y } = world.read(Position);
  if (body[e] === null && !world.has(e, Mass)) return;
  const name = body[e] ?? world.nameOf(e);
  const aim = degrees[e] * DEGREE;
  world.set(name, {
    position: { x: x[e], y: y[e] },
    velocity: { x: speed[e] * math.cos(aim), y: speed[e] * math.sin(aim), spin: spin[e] },
  });
  world.columns(Launcher).loaded[e] = 0;
  world.emit("launch", { launcher: world.nameOf(e), body: name });
}

/** Keeps a loaded launcher's body with it. `was` is where the launcher stood a tick ago. */
function hold(world: World, e: number, was: Point | undefined): Point | undefined {
  const { body, loaded } = world.columns(Launcher);
  const name = body[e];
  if (!loaded[e] || name === null || !world.has(world.indexOf(name), Mass)) return undefined;
  const { x, y } = world.body(world.nameOf(e));
  const now = world.body(name);
  const isAt = (place: Point) => now.x === place[0] && now.y === place[1];
  if (now.vx !== 0 || now.vy !== 0 || !(isAt([x, y]) || isAt(was ?? [now.x, now.y]))) {
    loaded[e] = 0;
    return undefined;
  }
  if (!isAt([x, y])) world.set(name, { position: { x, y } });
  const force = world.columns(Force);
  force.x[world.indexOf(name)] = force.y[world.indexOf(name)] = 0;
  return [x, y];
}

/** A pull is measured from the launcher if it starts there, and otherwise from the press, to keep a finger clear. */
function anchorOf(world: World): Point {
  const { pointer } = world.input;
  const { x, y } = world.read(Position);
  const { pull } = world.read(Launcher);
  const near = [...world.query(Launcher)].find((e) => math.hypot(pointer.x - x[e], pointer.y - y[e]) < SLACK * pull[e]);
  return near === undefined ? [pointer.x, pointer.y] : [x[near], y[near]];
}

function drawAim(world: World, pen: Pen, e: number): void {
  const { body, degrees, speed, maxSpeed, pull } = world.read(Launcher);
  const { x, y } = world.read(Position);
  const radius = world.get(body[e] ?? world.nameOf(e), Collider)?.radius ?? 0;
  const [cos, sin] = [math.cos(degrees[e] * DEGREE), math.sin(degrees[e] * DEGREE)];
  const at = (ahead: number, aside = 0): Point => [x[e] + ahead * cos - aside * sin, y[e] + ahead * sin + aside * cos];
  const length = (0.5 * pull[e] * speed[e]) / maxSpeed[e];
  const tip = radius + length;
  const barb = 5 * pen.pixel;
  // A body that is away will be fetched, so its place is not left empty.
  if (body[e] !== null) pen.disc(x[e], y[e], radius, COLOR, 0.2);
  pen.circle(x[e], y[e], radius + 3 * pen.pixel, { stroke: COLOR, width: 1, opacity: 0.7 });
  pen.line(...at(radius), ...at(tip), { stroke: COLOR, width: 2 });
  pen.polygon([at(tip + 2 * barb), at(tip, barb), at(tip, -barb)], { fill: COLOR });
}

export default definePlugin({
  name: "launcher",
  doc: "Aims, previews and fires launchers, and emits `launch` with `{ launcher, body }`.",
  components: [Launcher],
  params: {
    key: { default: "Space", keys: true, doc: "Keys that fire." },
    preview: { default: 3, min: 0, max: 60, slider: [0, 20], unit: "s", doc: "How much of the shot to show." },
    waits: { default: false, doc: "No shot until every body is still, so that the preview cannot go stale." },
  },
  state: () => ({ anchor: null as Point | null, drawn: false, places: [] as (Point | undefined)[] }),
  systems: [
    {
      phase: "input",
      run(world, { params, state, dt }) {
        const { pointer } = world.input;
        const { degrees, speed, maxSpeed, pull } = world.columns(Launcher);
        const letGo = state.drawn && released(world);
        if (clicked(world)) state.anchor = anchorOf(world);
        if (!pointer.down || world.events("pick").length > 0) state.anchor = null;
        state.drawn = false;

        const pace = held(world, "ShiftLeft ShiftRight") ? 0.1 * dt : dt;
        const turn = 30 * pace * axis(world, "ArrowRight", "ArrowLeft");
        const boost = 0.3 * pace * axis(world, "ArrowDown", "ArrowUp");
        for (const e of world.query(Launcher)) {
          if (turn) degrees[e] += turn - 360 * Math.round((degrees[e] + turn) / 360);
          if (boost) speed[e] = Math.max(0, Math.min(maxSpeed[e], speed[e] + boost * maxSpeed[e]));
          if (!state.anchor) continue;
          const [dx, dy] = [state.anchor[0] - pointer.x, state.anchor[1] - pointer.y];
          const share = Math.min(1, math.hypot(dx, dy) / pull[e]);
          if (share < SLACK) continue;
          degrees[e] = math.atan2(dy, dx) / DEGREE;
          speed[e] = share * maxSpeed[e];
          state.drawn = true;
        }
        // The pointer's place on letting go is not used, so the shot is the one that was last previewed.
        if ((letGo || pressed(world, params.key)) && isReady(world, params.waits)) {
          for (const e of world.query(Launcher)) fire(world, e);
        }
      },
    },
    {
      phase: "forces",
      run(world, { state }) {
        state.places = Array.from(world.query(Launcher), (e, i) => hold(world, e, state.places[i]));
      },
    },
    {
      phase: "draw",
      run(world, { params, state, pen }) {
        const { degrees, speed } = world.read(Launcher);
        const { pointer } = world.input;
        const ready = isReady(world, params.waits);
        if (state.anchor) pen.line(...state.anchor, pointer.x, pointer.y, { stroke: COLOR, width: 1, dashed: true });
        for (const e of world.query(Launcher)) {
          pen.readout("Aim", ready ? `${degrees[e].toFixed(1)}° at ${speed[e].toFixed(2)} m/s` : "wait", COLOR);
          if (ready) drawAim(world, pen, e);
        }
      },
    },
  ],
  // The fork presses the key, so the preview goes through the very code that the shot will.
  preview(world, { params }) {
    if (params.preview === 0 || held(world, params.key) || !isReady(world, params.waits)) return undefined;
    const pointer = { x: 0, y: 0, down: false };
    // A body that will be fetched starts at its launcher, or its path would show the journey there.
    const { body } = world.read(Launcher);
    const { x, y } = world.read(Position);
    const fetched = [...world.query(Launcher)].filter((e) => body[e] !== null);
    const set = Object.fromEntries(fetched.map((e) => [body[e], { position: { x: x[e], y: y[e] } }]));
    return { seconds: params.preview, set, input: { keys: params.key.split(" "), pointer } };
  },
});
