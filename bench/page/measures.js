// Runs in the browser, each measure in a page of its own.
import { Application } from "pixi.js";
import tenThousand from "../../scenes/ten-thousand.json";
import { inspect } from "../../src/core/inspect.ts";
import { Collider, createSimulation, Mass, Position } from "../../src/index.ts";
import { mountPlayground } from "../../src/playground/index.ts";
import { createView } from "../../src/view/index.ts";

const realFrame = requestAnimationFrame.bind(window);
const nextFrame = () => new Promise(realFrame);

function timed(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** Waits until the GPU is idle, so that its time is not charged to whatever comes next. */
const drain = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

const gas = (columns, rows) => ({
  settings: { gravity: { y: 0 } },
  entities: [
    {
      repeat: { count: columns, step: [0.05, 0], rows, rowStep: [0, 0.05] },
      velocity: { x: { random: [-0.2, 0.2] }, y: { random: [-0.2, 0.2] } },
      mass: {},
      material: "elastic",
      collider: { radius: 0.015 },
    },
  ],
});

async function viewOf(scene) {
  const app = new Application();
  await app.init({ width: innerWidth, height: innerHeight, preference: "webgl", autoStart: false });
  document.body.append(app.canvas);
  const view = createView(app, createSimulation(scene));
  view.fit();
  return { app, view, sim: view.sim };
}

/** The least that any drawing must do: the mesh's seven words for each of a disc's four vertices. */
function fillBuffer(floats, words, bodies, { x, y, angle }, radius) {
  for (let i = 0, at = 0; i < bodies.length; i++) {
    const e = bodies[i];
    const screenX = 100 * x[e];
    const screenY = 900 - 100 * y[e];
    const size = 100 * radius[e];
    const turn = angle[e];
    for (let corner = 0; corner < 4; corner++, at += 7) {
      floats[at] = screenX;
      floats[at + 1] = screenY;
      floats[at + 2] = size;
      floats[at + 3] = 0;
      floats[at + 4] = turn;
      floats[at + 5] = 1;
      words[at + 6] = -1;
    }
  }
}

export async function drawing() {
  const { app, view, sim } = await viewOf(gas(250, 200));
  const { world } = inspect(sim);
  const floats = new Float32Array(28 * 50_000);
  const words = new Int32Array(floats.buffer);
  const times = { fill: [], draw: [], render: [] };
  const fill = () => fillBuffer(floats, words, world.query(Mass), world.read(Position), world.read(Collider).radius);
  for (let frame = 0; frame < 40; frame++) {
    sim.step();
    times.fill.push(timed(fill));
    times.draw.push(timed(() => view.draw(0.5)));
    times.render.push(timed(() => app.render()));
    drain(app.renderer.gl);
    await nextFrame();
  }
  // Every frame does the same work, so the fastest is the one that nothing interrupted.
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, Math.min(...all)]));
}

/** Takes over the page's frames, so that each is one tick long and none runs out of turn. */
function takeOverFrames() {
  let waiting = [];
  let time = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  return () => {
    const due = waiting;
    waiting = [];
    time += 1000 / 60;
    for (const callback of due) callback(time);
  };
}

/** Gives the script `nextTick`, which runs one frame and waits until it is on the screen. */
function offerFrames(runFrame, sim, gl) {
  window.stateHash = () => sim.hash();
  window.nextTick = async () => {
    await new Promise((resolve) => {
      realFrame(() => {
        setTimeout(resolve);
        runFrame();
      });
    });
    drain(gl);
  };
}

export async function bare() {
  // Pixi's own ticker would otherwise run on while the other page has its turn.
  takeOverFrames();
  const { app, view, sim } = await viewOf(tenThousand);
  const runFrame = () => {
    sim.step();
    view.draw(0.5);
    app.render();
  };
  offerFrames(runFrame, sim, app.renderer.gl);
}

export async function playground() {
  const runFrame = takeOverFrames();
  const { sim, select } = await mountPlayground(document.body, { scenes: { crowd: tenThousand }, presets: false });
  const { world } = inspect(sim);
  select(world.nameOf(world.query(Mass)[0]));
  // The first frame starts the clock and runs no tick.
  runFrame();
  offerFrames(runFrame, sim, document.querySelector(".carom-canvas").getContext("webgl2"));
}

export async function overload() {
  const page = await mountPlayground(document.body, { scenes: { heavy: gas(300, 200) }, presets: false });
  const speed = document.querySelector("[aria-label=Speed]");
  speed.value = "4";
  speed.dispatchEvent(new Event("change"));
  let mostTicks = 0;
  for (const began = performance.now(); performance.now() - began < 4000; ) {
    const { tick } = page.sim;
    await nextFrame();
    mostTicks = Math.max(mostTicks, page.sim.tick - tick);
  }
  return { notice: document.querySelector(".carom-slow:not([hidden])")?.textContent ?? "no notice", mostTicks };
}
