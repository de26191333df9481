// SVG drawings: each shape that is drawn becomes a body, in the user units of the root.
import type { XmlElement } from "@rgrove/parse-xml";
import { MAX_NESTING, tooDeep } from "../../scene/limits.ts";
import { Data, type TextFile } from "../data.ts";
import { compose, IDENTITY, type Matrix, translation } from "../geometry/matrix.ts";
import { cornerCount, type Rectangle } from "../geometry/shapes.ts";
import type { Frame, Level } from "../level.ts";
import { Budget } from "../limits.ts";
import { isShorthand, merged, type Traits } from "../properties.ts";
import type { Selection } from "../selection.ts";
import { bagOf, elementsIn } from "../xml.ts";
import { addBody, type Drawn } from "./body.ts";
import { type Geometry, geometryOf, SHAPE_TAGS } from "./shapes.ts";
import { type Style, Styles, tagOf } from "./styles.ts";
import { fitting, length, readTransform, viewBoxOf } from "./values.ts";

/** What an element gets from those around it. */
interface Context {
  readonly matrix: Matrix;
  readonly viewport: Rectangle;
  readonly style: Style;
  readonly traits: Traits;
  /** For shapes that have none. */
  readonly name: string;
  /** The <use> that this element is the copy of, if it is one. */
  readonly use?: Data;
  /** Whether `solid` names it or a group around it. */
  readonly isChosen: boolean;
  readonly isHidden: boolean;
  readonly depth: number;
}

const GROUP_TAGS = new Set(["svg", "g", "a", "switch"]);
const LEFT_OUT = new Map(
  Object.entries({ text: "text", flowRoot: "text", image: "images", foreignObject: "foreign objects" }),
);
/** The page's shorter side is taken as this many metres, which makes 600 units a hundred to the metre. */
const PAGE_METRES = 6;

/** What a person called it comes before what the editor did. */
const namesOf = (data: Data) => ["inkscape:label", "data-name", "id"].map((key) => data.text(key)).filter(Boolean);

class Drawing {
  /** Listed before any is worked on, so that too many copies are refused at once. */
  readonly drawn: Drawn[] = [];
  private readonly file: TextFile;
  private readonly level: Level;
  private readonly solid: Selection;
  private readonly styles: Styles;
  private readonly byId = new Map<string, XmlElement>();
  /** An element that is used many times is read once. */
  private readonly parsed = new Map<
    XmlElement,
    { data: Data; own: Traits; transform: Matrix; children: XmlElement[] }
  >();
  private readonly geometries = new Map<XmlElement, { viewport: Rectangle; geometry: Geometry }>();
  /** Counts what is read and visited. The level's own counts what comes of it. */
  private readonly reading = new Budget();

  constructor(root: XmlElement, file: TextFile, level: Level, solid: Selection) {
    this.file = file;
    this.level = level;
    this.solid = solid;
    this.styles = new Styles(level);
    this.index(root);
  }

  private index(element: XmlElement): void {
    const { id } = element.attributes;
    if (id && !this.byId.has(id)) this.byId.set(id, element);
    if (tagOf(element) === "style") this.styles.addSheet(element.text);
    for (const child of elementsIn(element)) this.index(child);
  }

  private parse(element: XmlElement, style: Style) {
    const known = this.parsed.get(element);
    if (known) return known;
    const data = new Data(bagOf(element, { transform: style.transform }), this.file);
    const properties = Object.entries(element.attributes)
      .filter(([key]) => (key.startsWith("data-") && key !== "data-name") || key === "material" || isShorthand(key))
      .map(([key, value]) => [key.replace(/^data-/, ""), value] as const);
    const own = this.level.properties.read(properties, namesOf(data)[0] ?? tagOf(element));
    const parsed = {
      data,
      own,
      transform: data.read("transform", readTransform, IDENTITY),
      children: elementsIn(element),
    };
    this.parsed.set(element, parsed);
    return parsed;
  }

  visit(element: XmlElement, parent: Context): void {
    const tag = tagOf(element);
    const isGroup = GROUP_TAGS.has(tag) || (tag === "symbol" && parent.use !== undefined);
    this.reading.spend("objects", 1);
    if (!isGroup && tag !== "use" && !SHAPE_TAGS.has(tag) && !LEFT_OUT.has(tag)) return;
    if (parent.depth > MAX_NESTING) throw tooDeep();
    const style = this.styles.of(element, parent.style);
    const { data, own, transform, children } = this.parse(element, style);
    const names = namesOf(data);
    const isNamed = this.solid.has(...names);
    const context: Context = {
      ...parent,
      matrix: compose(parent.matrix, this.aboutOrigin(transform, style, data, parent.viewport)),
      style,
      traits: parent.use ? merged(own, parent.traits) : merged(parent.traits, own),
      name: (parent.use && namesOf(parent.use)[0]) || (parent.depth > 0 && names[0]) || parent.name,
      use: undefined,
      isChosen: isNamed || parent.isChosen,
      // A layer of collision shapes is often hidden, so naming one brings it back.
      isHidden: !isNamed && (parent.isHidden || style.display === "none"),
      depth: parent.depth + 1,
    };
    const isClipped = [style["clip-path"], style.mask].some((value) => value && value !== "none");
    if (isClipped && !context.isHidden)
      this.level.warnings.leaveOut("the clipping and masking of", context.name || tag);

    data.within(() => {
      if (tag === "use") this.copy(data, context);
      else if (SHAPE_TAGS.has(tag)) this.addShape(element, data, context, isNamed);
      else if (!isGroup)
        this.level.warnings.leaveOut(LEFT_OUT.get(tag) ?? tag, names[0] ?? (element.text.trim() || tag));
      else {
        const isViewport = (tag === "svg" || tag === "symbol") && parent.depth > 0;
        const inner = isViewport ? this.enterViewport(data, parent.use, context) : context;
        const isDrawable = (child: XmlElement) =>
          !child.attributes.requiredExtensions && tagOf(child) !== "foreignObject";
        for (const child of tag === "switch" ? children.filter(isDrawable).slice(0, 1) : children)
          this.visit(child, inner);
      }
    });
  }

  private aboutOrigin(transform: Matrix, style: Style, data: Data, viewport: Rectangle): Matrix {
    const origin = style["transform-origin"];
    if (!origin || transform === IDENTITY) return transform;
    const words = origin.replaceAll("center", "50%").split(/\s+/);
    if (style["transform-box"]?.startsWith("fill") || words.some((word) => !/^[\d.+-]/.test(word))) {
      this.level.warnings.leaveOut("the transform-origin of", namesOf(data)[0] ?? "a shape");
      return transform;
    }
    const at = new Data({ ...data.bag, x: words[0], y: words[1] ?? "50%" }, this.file);
    const [x, y] = [length(at, "x", viewport.width), length(at, "y", viewport.height)];
    return compose(translation(x, y), transform, translation(-x, -y));
  }

  private copy(use: Data, context: Context): void {
    const reference = use.text("href") || use.text(Object.keys(use.bag).find((key) => key.endsWith(":href")) ?? "href");
    const original = reference.startsWith("#") ? this.byId.get(reference.slice(1)) : undefined;
    if (!original) {
      this.level.warnings.leaveOut("copies of what is not in the file", reference);
      return;
    }
    const { width, height } = context.viewport;
    const matrix = compose(context.matrix, translation(length(use, "x", width), length(use, "y", height)));
    this.visit(original, { ...context, matrix, use });
  }

  private enterViewport(data: Data, use: Data | undefined, context: Context): Context {
    const outer = context.viewport;
    const side = (key: "width" | "height") => length(use?.has(key) ? use : data, key, outer[key], outer[key]);
    const port = {
      x: length(data, "x", outer.width),
      y: length(data, "y", outer.height),
      width: side("width"),
      height: side("height"),
    };
    const view = viewBoxOf(data);
    const inner = view ? fitting(view, port, data.text("preserveAspectRatio")) : translation(port.x, port.y);
    return { ...context, matrix: compose(context.matrix, inner), viewport: view ?? port };
  }

  private addShape(element: XmlElement, data: Data, context: Context, isNamed: boolean): void {
    const { level } = this;
    const { style, viewport } = context;
    const name = context.name || tagOf(element);
    const isInvisible = /^(hidden|collapse)$/.test(style.visibility ?? "") && !context.isChosen;
    const isUnwanted = !this.solid.isEmpty && !context.isChosen;
    if (isUnwanted || (!isNamed && (context.isHidden || isInvisible))) {
      level.warnings.leaveOut(isUnwanted ? 'shapes that "solid" does not name' : "hidden shapes", name);
      return;
    }
    let known = this.geometries.get(element);
    if (!known || (known.viewport !== viewport && !data.has("d") && !data.has("points"))) {
      known = { viewport, geometry: geometryOf(tagOf(element), data, viewport, this.reading) };
      this.geometries.set(element, known);
    }
    const { geometry } = known;
    const corners = Array.isArray(geometry)
      ? geometry.reduce((sum, { points }) => sum + points.length, 0)
      : cornerCount(geometry);
    level.budget.spend("corners", corners);
    this.drawn.push({ name, data, geometry, style, matrix: context.matrix, traits: context.traits });
  }
}

export function readSvg(root: XmlElement, file: TextFile, level: Level, solid: Selection): Frame {
  const data = new Data(bagOf(root), file);
  const size = { x: 0, y: 0, width: length(data, "width", 0), height: length(data, "height", 0) };
  const page = viewBoxOf(data) ?? (size.width > 0 && size.height > 0 ? size : undefined);
  // A browser's size for a drawing that has none.
  const viewport = page ?? { x: 0, y: 0, width: 300, height: 150 };
  data.within(() => {
    const top = {
      matrix: IDENTITY,
      viewport,
      style: {},
      traits: {},
      name: "",
      isChosen: false,
      isHidden: false,
      depth: 0,
    };
    const drawing = new Drawing(root, file, level, solid);
    drawing.visit(root, top);
    for (const shape of drawing.drawn) addBody(level, shape);
  });
  solid.checkAllSeen("group or shape");

  const { width, height } = page ?? (level.extent.isEmpty ? viewport : level.extent.rectangle);
  const side = Math.min(width, height) || Math.max(width, height) || 1;
  const gravity = { x: 0, y: Number(((9.8 * side) / PAGE_METRES).toPrecision(3)) };
  const digits = Number(side.toExponential().split("e")[1]);
  return { yDown: true, settings: { gravity }, page, decimals: Math.max(0, Math.min(9, 6 - digits)) };
}
