// A user's game: it steps the simulation and draws it by itself. Space drops a ball.
import { createSimulation } from "carom";
import { mountPanel } from "carom/panel";

const sim = createSimulation({ entities: [{ name: "floor", collider: { shape: "plane" } }] });
const sprites = new Map<string, { peak: number }>();
function drop() {
  const name = `ball ${sprites.size + 1}`;
  sim.spawn({ name, position: [sprites.size, 0.6], mass: {}, material: "rubber", collider: { radius: 0.1 } });
  sprites.set(name, { peak: 0 });
}
drop();
addEventListener("keydown", ({ code }) => code === "Space" && drop());

const context = document.querySelector("canvas").getContext("2d");
const game = { sim, sprites, steps: 0 };
requestAnimationFrame(function frame() {
  sim.step();
  game.steps++;
  context.clearRect(0, 0, 400, 400);
  for (const [name, sprite] of sprites) {
    const { x, y, vy } = sim.body(name);
    if (vy > 0) sprite.peak = Math.max(sprite.peak, y - 0.1);
    context.fillRect(90 + 100 * x, 390 - 100 * y, 20, 20);
  }
  requestAnimationFrame(frame);
});

const element = document.querySelector<HTMLElement>("#tuning");
Object.assign(element.style, { position: "fixed", inset: "0 0 0 auto", width: "300px" });
Object.assign(window, { game, panel: mountPanel(element, sim) });
