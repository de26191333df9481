// Finds the faces of convex pieces that other pieces cover from end to end, whether they abut or overlap.
import { turn } from "../components/outline.ts";
import type { Point } from "../components/schema.ts";

type Piece = readonly Point[];

/** As shares of a face's length: a piece this near still covers it, and a stretch this short does not count as bare. */
const NEAR = 1e-5;
const SHORT = 1e-3;

/** From where to where the line from a to b is inside the piece, as shares of the way. */
function stretchInside(piece: Piece, a: Point, b: Point): Point {
  let [from, to] = [0, 1];
  piece.forEach((end, i) => {
    const start = piece.at(i - 1) as Point;
    const [atA, atB] = [turn(start, end, a), turn(start, end, b)];
    if (atA < 0) from = Math.max(from, atB < 0 ? 1 : atA / (atA - atB));
    else if (atB < 0) to = Math.min(to, atA / (atA - atB));
  });
  return [from, to];
}

function isCovered(a: Point, b: Point, covers: readonly Piece[]): boolean {
  const [outX, outY] = [NEAR * (b[1] - a[1]), NEAR * (a[0] - b[0])];
  const stretches = covers.map((cover) => stretchInside(cover, [a[0] + outX, a[1] + outY], [b[0] + outX, b[1] + outY]));
  let reached = 0;
  for (const [from, to] of stretches.sort((one, other) => one[0] - other[0])) {
    if (from < to && from < reached + SHORT) reached = Math.max(reached, to);
  }
  return reached > 1 - SHORT;
}

function boundsOf(piece: Piece, axis: number): Point {
  const values = piece.map((corner) => corner[axis]).sort((a, b) => a - b);
  return [values[0], values[values.length - 1]];
}

/** By piece and face, from corner i to the next. The pieces are counter-clockwise. */
export function coveredFaces(pieces: readonly Piece[]): boolean[][] {
  const boxes = pieces.map((piece) => {
    const [[left, right], [bottom, top]] = [boundsOf(piece, 0), boundsOf(piece, 1)];
    const gap = NEAR * (right - left + top - bottom);
    return { piece, left: left - gap, right: right + gap, bottom: bottom - gap, top: top + gap, near: [] as Piece[] };
  });
  // Sweep and prune, as a body may have thousands of parts.
  const sorted = boxes.toSorted((one, other) => one.left - other.left);
  sorted.forEach((box, index) => {
    for (let at = index + 1; at < sorted.length && sorted[at].left <= box.right; at++) {
      const other = sorted[at];
      if (other.bottom > box.top || other.top < box.bottom) continue;
      box.near.push(other.piece);
      other.near.push(box.piece);
    }
  });
  return boxes.map(({ piece, near }) => piece.map((a, i) => isCovered(a, piece[(i + 1) % piece.length], near)));
}
