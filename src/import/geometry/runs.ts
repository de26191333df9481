/** Visits each stretch of a row whose cells are of one kind. Cells of 0, or of no kind, are skipped. */
export function forEachRun<Kind>(
  cells: ArrayLike<number>,
  columns: number,
  kindOf: (value: number) => Kind | undefined,
  visit: (kind: Kind, column: number, row: number, length: number) => void,
): void {
  for (let row = 0; row * columns < cells.length; row++) {
    let kind: Kind | undefined;
    let start = 0;
    for (let column = 0; column <= columns; column++) {
      const value = column < columns ? cells[row * columns + column] : 0;
      const next = value === 0 ? undefined : kindOf(value);
      if (next === kind) continue;
      if (kind !== undefined) visit(kind, start, row, column - start);
      kind = next;
      start = column;
    }
  }
}
