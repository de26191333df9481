import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Mass, Position } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";

export const Histogram = defineComponent(
  "histogram",
  {
    width: { default: 4, above: 0, slider: [0.1, 10], unit: "m", doc: "Centred on the entity." },
    height: { default: 1, above: 0, slider: [0.1, 10], unit: "m", doc: "Up from the entity." },
    bins: { default: 10, min: 1, max: 1000, integer: true, slider: [1, 40], doc: "Of equal width." },
    scale: { default: 0.01, min: 0, slider: [0, 0.1], unit: "m", doc: "The height of bar that one body adds." },
  },
  { needs: [Position], doc: "Counts the bodies in an area by x, beside the normal curve of their mean and spread." },
);

const COLOR = 0xffd479;
const PIECES = 80;

export default definePlugin({
  name: "histogram",
  doc: "Draws histograms.",
  components: [Histogram],
  systems: [
    {
      phase: "draw",
      run(world, { pen }) {
        const { width, height, bins, scale } = world.read(Histogram);
        const { x, y } = world.read(Position);
        for (const h of world.query(Histogram)) {
          const left = x[h] - width[h] / 2;
          const bin = width[h] / bins[h];
          const places = [...world.query(Mass)]
            .filter((e) => x[e] >= left && x[e] < left + width[h] && y[e] >= y[h] && y[e] < y[h] + height[h])
            .map((e) => x[e]);
          const counts = new Array<number>(bins[h]).fill(0);
          for (const place of places) counts[Math.min(bins[h] - 1, Math.floor((place - left) / bin))]++;
          for (const [i, count] of counts.entries()) {
            const top = y[h] + count * scale[h];
            pen.line(left + i * bin, top, left + (i + 1) * bin, top, { stroke: 0xffffff, width: 2, opacity: 0.8 });
            pen.text(left + (i + 0.5) * bin, y[h] - 18 * pen.pixel, String(count), { size: 10 });
          }

          const total = places.length;
          const mean = places.reduce((sum, place) => sum + place, 0) / total;
          const spread = Math.sqrt(places.reduce((sum, place) => sum + (place - mean) * (place - mean), 0) / total);
          pen.readout("Counted", String(total));
          if (!(spread > bin / 4)) continue;
          pen.readout("Mean, spread", `${(mean - x[h]).toFixed(2)} m, ${spread.toFixed(2)} m`, COLOR);
          const peak = (total * scale[h] * bin) / (spread * Math.sqrt(2 * Math.PI));
          const curve = Array.from({ length: PIECES + 1 }, (_, i): Point => {
            const place = left + (width[h] * i) / PIECES;
            const z = (place - mean) / spread;
            return [place, y[h] + peak * math.exp(-0.5 * z * z)];
          });
          pen.path(curve, { stroke: COLOR, width: 2 });
        }
      },
    },
  ],
});
