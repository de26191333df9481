/** The keys and list positions that lead to a value. */
export type Path = readonly (string | number)[];

/** Bad input. Whatever threw it has changed nothing. */
export class CaromError extends Error {
  override readonly name = "CaromError";
  /** Where the fault is, such as `entities[2].collider.radius`. Empty when it is the whole input. */
  readonly path: string;
  /** Counted from 1, when the input was text. */
  readonly line?: number;
  readonly column?: number;

  constructor(problem: string, path = "", place?: { line: number; column: number }) {
    const where = [place && `line ${place.line}, column ${place.column}`, path].filter(Boolean).join(", ");
    super(where ? `${where}: ${problem}` : problem);
    this.path = path;
    this.line = place?.line;
    this.column = place?.column;
  }
}
