// Snapping. Holding Alt does the opposite of the switch.
import type { Point } from "../../../components/schema.ts";
import { roundStep, snapTo } from "../../lab/authoring/geometry.ts";
import type { App } from "../app.ts";
import { el } from "../dom.ts";
import { labelled, toRadians } from "./fields.ts";

type Keys = { readonly altKey: boolean };

export const TURN_STEP = toRadians(5);

export class Grid {
  private readonly app: App;
  private readonly on = el("input", { type: "checkbox", checked: true });
  private readonly size = el("input", { class: "carom-field", type: "number", step: "any", min: 0 });
  readonly form = el("div", { class: "carom-fields" }, labelled("Snap", this.on), labelled("Grid", this.size));

  constructor(app: App) {
    this.app = app;
    app.on("refresh", () => {
      if (this.size.placeholder !== `${this.automatic}`) this.size.placeholder = `${this.automatic}`;
    });
  }

  get pixel(): number {
    return 1 / this.app.camera.pixelsPerMetre;
  }

  private get automatic(): number {
    return roundStep(6 * this.pixel);
  }

  get step(): number {
    return this.size.valueAsNumber > 0 ? this.size.valueAsNumber : this.automatic;
  }

  /** Unsnapped, it still drops the digits that are finer than a pixel. */
  length(value: number, { altKey }: Keys): number {
    return snapTo(value, this.on.checked !== altKey ? this.step : 10 ** Math.floor(Math.log10(this.pixel)));
  }

  point([x, y]: Point, keys: Keys): Point {
    return [this.length(x, keys), this.length(y, keys)];
  }

  angle(radians: number, { altKey }: Keys): number {
    return snapTo(radians, this.on.checked !== altKey ? TURN_STEP : toRadians(0.1));
  }
}
