import type { Point } from "../../../components/schema.ts";
import type { Ring } from "./shapes.ts";

/** Joins lines that meet end to end. */
export function joinLines(lines: readonly Ring[], decimals: number): Ring[] {
  const scale = Number(`1e${decimals}`);
  const keyOf = ([x, y]: Point) => `${Math.round(x * scale)} ${Math.round(y * scale)}`;
  const byEnd = new Map<string, Ring[]>();
  for (const line of lines) {
    for (const key of [keyOf(line[0]), keyOf(line[line.length - 1])]) {
      const meeting = byEnd.get(key) ?? [];
      byEnd.set(key, meeting);
      meeting.push(line);
    }
  }
  const free = new Set(lines);
  const extend = (points: Point[]): Point[] => {
    for (;;) {
      const end = keyOf(points[points.length - 1]);
      const next = byEnd.get(end)?.pop();
      if (!next) return points;
      if (!free.delete(next)) continue;
      for (const point of (keyOf(next[0]) === end ? next : next.toReversed()).slice(1)) points.push(point);
    }
  };
  return lines.flatMap((line) => (free.delete(line) ? [extend(extend([...line]).reverse()).reverse()] : []));
}
