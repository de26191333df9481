// Tiled's objects, with their templates, and the tiles whose collision shapes are objects too.
import type { Point } from "../../../components/schema.ts";
import { expected, isBag } from "../../scene/fault.ts";
import { listOf, numberReader, readPoint } from "../../scene/values.ts";
import type { Data } from "../data.ts";
import { box, capsule, ellipse, type Shape } from "../geometry/shapes.ts";
import type { Properties } from "../properties.ts";
import { referenceTo } from "../references.ts";

export const readGid = numberReader({ min: 0, max: 0xffffffff, integer: true });
export const readSize = numberReader({ min: 0 });
const readPoints = listOf(readPoint, "a list of points");

const SHAPE_KEYS = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

export function propertiesOf(holder: Data): Properties {
  const { properties } = holder.bag;
  // Before version 1.2, JSON had them as one object.
  if (isBag(properties)) return Object.entries(properties);
  return holder.children("properties").map((property) => {
    if (property.text("type") !== "object") return [property.text("name"), property.bag.value];
    const id = property.number("value", 0);
    return [property.text("name"), id === 0 ? undefined : referenceTo(id)];
  });
}

/** An object over its template: a value that the object leaves out is the template's. */
export class TiledObject {
  readonly own: Data;
  readonly template: Data | undefined;

  constructor(own: Data, template?: Data) {
    this.own = own;
    this.template = template;
  }

  holderOf(key: string): Data {
    return this.own.has(key) ? this.own : (this.template ?? this.own);
  }

  number(key: string, fallback = 0): number {
    return this.holderOf(key).number(key, fallback);
  }

  text(key: string): string {
    return this.holderOf(key).text(key);
  }

  /** Version 1.9 alone called it "class". */
  get type(): string {
    return this.text("type") || this.text("class");
  }

  private get form(): { key?: string; holder: Data } {
    for (const holder of this.template ? [this.own, this.template] : [this.own]) {
      const key = SHAPE_KEYS.find((each) => holder.has(each) && holder.bag[each] !== false);
      if (key) return { key, holder };
    }
    return { holder: this.own };
  }

  get isText(): boolean {
    return this.form.key === "text";
  }

  /** In the object's own frame. A point has none. */
  get shape(): Shape | undefined {
    const { key, holder } = this.form;
    if (key === "point" || key === "text") return undefined;
    if (key === "polygon" || key === "polyline") {
      const points: Point[] = holder.read(key, readPoints);
      if (points.length === 0) throw holder.error(expected("some points", points).message, key);
      return key === "polygon" && points.length > 2 ? { kind: "area", rings: [points] } : { kind: "line", points };
    }
    const [width, height] = [this.number("width"), this.number("height")];
    if (width === 0 && height === 0) return undefined;
    if (width === 0 || height === 0) return { kind: "round", from: [0, 0], to: [width, height], radius: 0 };
    const area = { x: Math.min(0, width), y: Math.min(0, height), width: Math.abs(width), height: Math.abs(height) };
    return key === "ellipse" ? ellipse(area) : key === "capsule" ? capsule(area) : box(area);
  }
}
