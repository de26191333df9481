import type { Host, Resource } from "../api/host.ts";
import { definePlugin } from "../api/plugin.ts";
import { Position } from "../components/position.ts";
import { Trail } from "../components/trail.ts";

/** A ring of x, y pairs. `written` counts every point ever added, so the newest is at `written - 1`. */
export interface Track {
  points: Float64Array;
  written: number;
  /** The oldest point that is still in the ring. */
  first: number;
  /** The last run of the system that saw the entity. */
  seen: number;
}

interface Tracks {
  /** By the entity's serial, which outlasts its index. */
  bySerial: Map<number, Track>;
  runs: number;
}

const copy = (track: Track): Track => ({ ...track, points: track.points.slice() });

export const tracks: Resource<Tracks, { tracks: [number, Track][]; runs: number }> = {
  name: "trail",
  create: (saved) => ({
    bySerial: new Map(saved?.tracks.map(([serial, track]) => [serial, copy(track)])),
    runs: saved?.runs ?? 0,
  }),
  save: ({ bySerial, runs }) => ({ tracks: [...bySerial].map(([serial, track]) => [serial, copy(track)]), runs }),
};

/** Keeps the newest points, so that dragging the length does not wipe the trail. */
function resize(track: Track, length: number): void {
  const points = new Float64Array(2 * length);
  track.first = Math.max(track.first, track.written - length);
  for (let n = track.first; n < track.written; n++) {
    const from = (2 * n) % track.points.length;
    points[(2 * n) % points.length] = track.points[from];
    points[((2 * n) % points.length) + 1] = track.points[from + 1];
  }
  track.points = points;
}

export const trail = definePlugin({
  name: "trail",
  doc: "Records the recent path of every entity that has a trail.",
  systems: [
    {
      phase: "react",
      run(world) {
        const { serials } = world as Host;
        const store = (world as Host).resource(tracks);
        const { x, y } = world.read(Position);
        const { length } = world.read(Trail);
        const entities = world.query(Trail);
        const run = ++store.runs;
        let kept = 0;
        for (let i = 0; i < entities.length; i++) {
          const e = entities[i];
          if (!(length[e] >= 1)) continue;
          let track = store.bySerial.get(serials[e]);
          if (!track) {
            track = { points: new Float64Array(0), written: 0, first: 0, seen: 0 };
            store.bySerial.set(serials[e], track);
          }
          const most = Math.floor(length[e]);
          if (track.points.length !== 2 * most) resize(track, most);
          const slot = 2 * (track.written++ % most);
          track.points[slot] = x[e];
          track.points[slot + 1] = y[e];
          track.first = Math.max(track.first, track.written - most);
          track.seen = run;
          kept++;
        }
        if (kept === store.bySerial.size) return;
        for (const [serial, track] of store.bySerial) if (track.seen !== run) store.bySerial.delete(serial);
      },
    },
  ],
});
