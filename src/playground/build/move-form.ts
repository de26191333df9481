// The selection's place and size as typed values. Unlike the selection's panel, these bring its joints along.
import { Collider } from "../../index.ts";
import { Arrangement } from "../../lab/authoring/arrange.ts";
import { distance, tidy, tidyPoint, times } from "../../lab/authoring/geometry.ts";
import { poseNamed } from "../../lab/authoring/joints.ts";
import type { App } from "../app.ts";
import { el } from "../dom.ts";
import { labelled, numberInput, textInput, toDegrees, toRadians } from "./fields.ts";
import { centreOf, pivotOf } from "./handles.ts";
import { selectedBodies } from "./selection.ts";

interface Typed {
  readonly value: number;
  apply(arrangement: Arrangement, value: number): void;
}

function positive(label: string, value: number): number {
  if (value > 0) return value;
  throw new Error(`${label}: expected a number above 0, got ${value}`);
}

function typedValues(app: App): Record<string, Typed> {
  const bodies = selectedBodies(app);
  if (bodies.length === 0) return {};
  const pivot = centreOf(app);
  const name = bodies.length === 1 ? bodies[0] : null;
  const { angle } = poseNamed(app.sim, name);
  const values: Record<string, Typed> = {
    x: { value: pivot[0], apply: (all, x) => all.move({ shift: [x - pivot[0], 0] }) },
    y: { value: pivot[1], apply: (all, y) => all.move({ shift: [0, y - pivot[1]] }) },
    "Angle °": {
      value: toDegrees(angle),
      apply: (all, to) => all.move({ pivot: pivotOf(app), turn: toRadians(to) - angle }),
    },
  };
  const collider = name === null ? undefined : app.sim.get(name, Collider);
  const scale = (label: string, value: number) => {
    values[label] = { value, apply: (all, to) => all.move({ pivot, scale: positive(label, to) / value }) };
  };
  const reshape = (label: string, value: number, patch: (to: number) => object) => {
    values[label] = { value, apply: (all, to) => all.reshape(name as string, { collider: patch(to) }) };
  };
  if (collider?.shape === "circle") scale("Radius", collider.radius);
  else if (collider?.shape === "box") {
    reshape("Width", collider.width, (width) => ({ width }));
    reshape("Height", collider.height, (height) => ({ height }));
  } else if (collider?.shape === "segment") {
    const length = distance(collider.from, collider.to);
    reshape("Length", length, (wanted) => {
      const [from, to] = [collider.from, collider.to].map((end) =>
        tidyPoint(times(end, positive("Length", wanted) / length)),
      );
      return { from, to };
    });
    reshape("Radius", collider.radius, (radius) => ({ radius }));
  } else if (collider?.shape !== "plane") scale("Scale ×", 1);
  return values;
}

export class MoveForm {
  readonly element = el("div", { class: "carom-fields" });
  private readonly app: App;
  private readonly name = textInput("");
  private readonly nameRow = labelled("Name", this.name, true);
  /** The entity whose name the box holds. */
  private named: string | undefined;
  private inputs = new Map<string, HTMLInputElement>();

  constructor(app: App) {
    this.app = app;
    this.element.append(this.nameRow);
    this.name.addEventListener("change", () => this.rename());
  }

  refresh(): void {
    const { selection } = this.app;
    const values = typedValues(this.app);
    this.named = selection.length === 1 ? selection[0] : undefined;
    this.name.value = this.named ?? "";
    this.nameRow.hidden = this.named === undefined;
    if (Object.keys(values).join() !== [...this.inputs.keys()].join()) {
      this.inputs = new Map(Object.keys(values).map((label) => [label, this.inputFor(label)]));
      while (this.nameRow.nextSibling) this.nameRow.nextSibling.remove();
      this.element.append(...[...this.inputs].map(([label, input]) => labelled(label, input)));
    }
    for (const [label, input] of this.inputs) input.value = `${tidy(Number(values[label].value.toPrecision(9)))}`;
  }

  private rename(): void {
    const { app, named } = this;
    if (named !== undefined) app.attempt(() => app.rename(named, this.name.value.trim()));
    this.refresh();
  }

  private inputFor(label: string): HTMLInputElement {
    const input = numberInput();
    input.addEventListener("change", () => {
      const { app } = this;
      const typed = typedValues(app)[label];
      if (typed && Number.isFinite(input.valueAsNumber)) {
        app.attempt(() => typed.apply(new Arrangement(app.document, app.sim, app.selection), input.valueAsNumber));
      }
      this.refresh();
    });
    return input;
  }
}
