// A new shape's options and typed values.
import type { Point } from "../../../components/schema.ts";
import { poseAt, tidy } from "../../lab/authoring/geometry.ts";
import { BODY_KINDS, type Figure, type Shape } from "../../lab/authoring/shapes.ts";
import { choiceInput, fillChoices, formOf, labelled, numberInput, textInput, toRadians } from "./fields.ts";

/** Each shape's sizes, in units of a comfortable size on screen. */
const SIZES: Record<Shape, Record<string, number>> = {
  circle: { Radius: 0.4 },
  box: { Width: 1, Height: 1 },
  segment: { Length: 3, Radius: 0.06 },
  polygon: {},
  chain: {},
  plane: {},
};

function readPoints(text: string): Point[] {
  const numbers = text
    .split(/[\s,;()[\]]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.length % 2 === 1 || !numbers.every(Number.isFinite)) {
    throw new Error(`Points: expected pairs of numbers, such as "0 0, 1 0, 0 1", got "${text}"`);
  }
  return numbers.flatMap((x, i): Point[] => (i % 2 === 0 ? [[x, numbers[i + 1]]] : []));
}

export class ShapeForm {
  readonly element: HTMLElement;
  private readonly shape: Shape;
  private readonly nameInput: HTMLInputElement;
  private readonly kindInput: HTMLSelectElement;
  private readonly materialInput: HTMLSelectElement;
  private readonly pointsInput = textInput("0 0, 1 0, 0 1");
  private readonly numbers: Record<string, HTMLInputElement> = { x: numberInput(0), y: numberInput(0) };

  constructor(shape: Shape, add: () => void) {
    this.shape = shape;
    const isScenery = shape === "plane" || shape === "chain";
    const material = shape === "circle" ? "rubber" : "wood";
    this.nameInput = textInput(shape === "circle" ? "ball" : shape);
    this.kindInput = choiceInput(
      BODY_KINDS.slice(isScenery ? 1 : 0),
      isScenery || shape === "segment" ? "fixed" : "moving",
    );
    this.materialInput = choiceInput([material], material);
    for (const size of Object.keys(SIZES[shape])) this.numbers[size] = numberInput();
    if (shape !== "circle") this.numbers["Angle °"] = numberInput(0);
    const rows = [
      labelled("Body", this.kindInput),
      labelled("Material", this.materialInput),
      labelled("Name", this.nameInput, true),
      ...Object.entries(this.numbers).map(([label, input]) => labelled(label, input)),
      (shape === "polygon" || shape === "chain") && labelled("Points", this.pointsInput, true),
    ];
    this.element = formOf(rows, `Add ${shape}`, add);
  }

  get name(): string {
    return this.nameInput.value.trim() || this.nameInput.placeholder;
  }

  get kind(): string {
    return this.kindInput.value;
  }

  get material(): string {
    return this.materialInput.value;
  }

  get radius(): number {
    return this.numbers.Radius?.valueAsNumber || 0;
  }

  /** Sizes follow the zoom until they are typed in, since a scene may be in millimetres or in pixels. */
  offer(materials: readonly string[], unit: number): void {
    fillChoices(this.materialInput, materials);
    for (const [size, share] of Object.entries(SIZES[this.shape]))
      this.numbers[size].defaultValue = `${tidy(share * unit)}`;
  }

  /** The typed shape, at the typed point or another. */
  figure(at?: Point): Figure {
    const { shape, radius } = this;
    const typed = (label: string) => this.numbers[label]?.valueAsNumber;
    const position = poseAt(at ?? [typed("x"), typed("y")], toRadians(typed("Angle °") || 0));
    if (shape === "plane") return { position, collider: { shape } };
    if (shape === "circle") return { position, collider: { shape, radius } };
    if (shape === "box") return { position, collider: { shape, width: typed("Width"), height: typed("Height") } };
    const half = typed("Length") / 2;
    if (shape === "segment") return { position, collider: { shape, from: [-half, 0], to: [half, 0], radius } };
    return {
      position,
      collider: { shape, points: readPoints(this.pointsInput.value || this.pointsInput.placeholder) },
    };
  }
}
