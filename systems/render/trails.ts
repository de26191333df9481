import type { Host } from "../../api/host.ts";
import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Position, Trail } from "../../components/index.ts";
import { tracks } from "../trail.ts";
import type { Looks } from "./palette.ts";

const SECONDS_PER_DOT = 0.05;

export function drawTrails(world: World, pen: Pen, { color, opacity }: Looks): void {
  const host = world as Host;
  const entities = world.query(Trail);
  if (entities.length === 0 || !host.isRunning("trail")) return;
  const { bySerial } = host.resource(tracks);
  const { x, y } = world.read(Position);
  const { dotted } = world.read(Trail);
  const ticksPerDot = Math.round(SECONDS_PER_DOT / world.dt);
  for (const e of entities) {
    const track = bySerial.get(host.serials[e]);
    if (!track) continue;
    const { points, written, first } = track;
    // The trail starts at the body and not at its newest point, which is ahead of a body drawn between two ticks.
    let headX = x[e];
    let headY = y[e];
    for (let n = written - 2; n >= first; n--) {
      const pointX = points[(2 * n) % points.length];
      const pointY = points[((2 * n) % points.length) + 1];
      if (pointX === headX && pointY === headY) continue;
      const fade = opacity[e] * (1 - (2 * (written - 1 - n)) / points.length);
      if (!dotted[e]) {
        pen.line(headX, headY, pointX, pointY, { stroke: color[e], width: 1 + fade, opacity: 0.6 * fade });
      } else if (n % ticksPerDot === 0) pen.disc(pointX, pointY, 1.4 * pen.pixel, color[e], 0.8 * fade);
      headX = pointX;
      headY = pointY;
    }
  }
}
