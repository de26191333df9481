// Ties two things together, with a joint, as a part or with a checkpoint: by a drag, a click, or their typed names.

import type { Pen } from "../../../api/pen.ts";
import type { Point } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { Collider, Mass, Position } from "../../index.ts";
import { drivePatch, MOTORS } from "../../lab/authoring/drive.ts";
import { distance, originOf } from "../../lab/authoring/geometry.ts";
import {
  type End,
  isMoving,
  isPinned,
  type JointKind,
  jointBetween,
  poseNamed,
  radiusOf,
} from "../../lab/authoring/joints.ts";
import { attach, bodyNamed } from "../../lab/authoring/parts.ts";
import type { App, StagePointer } from "../app.ts";
import { el } from "../dom.ts";
import { formOf, labelled, numberInput, textInput } from "./fields.ts";
import type { Grid } from "./grid.ts";
import { ICONS } from "./icons.ts";
import { selectedBodies } from "./selection.ts";
import { drawStages, stagesOf } from "./stages.ts";
import { type BuildTool, CLICK, Clicks, GUIDE, reachOf } from "./tool.ts";

export type LinkKind = JointKind | "part" | "checkpoint";

const SPAN = "Drag from a moving body to another body, or to a point in the world.";
const PIN = "Click where two bodies overlap, or click one to pin it to the world.";
const HINTS: Record<LinkKind, string> = {
  rod: SPAN,
  rope: SPAN,
  spring: SPAN,
  hinge: PIN,
  weld: PIN,
  slider: "Drag from a moving body in the direction that it may travel.",
  wheel: "Drag from a wheel to the body that it carries on a spring, or click where they overlap.",
  pulley: "Drag from one hanging body to the other. Move then drags the two points that they hang from.",
  gear: "Drag from one turning body to the other. Circles mesh by their radii. Hinge each one too.",
  target: "Drag from a moving body to where it should be pulled, or click to hold it in place.",
  part: "Drag from a shape to the body that it should become a part of.",
  checkpoint: "Drag from a body to what it should touch next. The run ticks the stages off in order.",
};
/** The kinds that need a body at both ends, with what the form calls the second. */
const BETWEEN_BODIES: Partial<Record<LinkKind, string>> = {
  pulley: "To",
  gear: "To",
  part: "Joins",
  checkpoint: "Touches",
};

export class LinkTool implements BuildTool {
  readonly cursor = "crosshair";
  readonly label: string;
  readonly icon: string;
  readonly hint: string;
  readonly form: HTMLElement;
  private readonly app: App;
  private readonly grid: Grid;
  private readonly kind: LinkKind;
  private readonly first = textInput("name");
  private readonly second: HTMLInputElement;
  private readonly driven = el("input", { type: "checkbox" });
  private readonly clicks = new Clicks();
  private from: End | undefined;
  private hover: End | undefined;

  constructor(app: App, grid: Grid, kind: LinkKind) {
    this.app = app;
    this.grid = grid;
    this.kind = kind;
    this.label = kind[0].toUpperCase() + kind.slice(1);
    this.icon = ICONS[kind];
    this.hint = HINTS[kind];
    const second = BETWEEN_BODIES[kind];
    this.second = textInput(second ? "name" : "the world");
    this.first.required = true;
    this.second.required = second !== undefined;
    const [x, y] = [numberInput(kind === "slider" ? 1 : 0), numberInput(0)];
    const point = kind === "slider" ? "Axis" : isPinned(kind) ? "Pin" : "World";
    const hasPoint = !second && kind !== "wheel";
    this.driven.title = "The left and right arrows, and A and D, run its motor.";
    const rows = [
      labelled("Body", this.first, true),
      labelled(second ?? "To", this.second, true),
      hasPoint && labelled(`${point} x`, x),
      hasPoint && labelled(`${point} y`, y),
      kind in MOTORS && labelled("Driven", this.driven, true),
    ];
    this.form = formOf(rows, `Add ${kind}`, () => app.attempt(() => this.addTyped([x.valueAsNumber, y.valueAsNumber])));
  }

  get busy(): boolean {
    return this.from !== undefined;
  }

  refresh(): void {
    const [first, second] = selectedBodies(this.app);
    if (first === undefined) return;
    this.first.defaultValue = first;
    this.second.defaultValue = second ?? "";
  }

  down(pointer: StagePointer): boolean {
    this.from = this.hover = this.endAt(pointer);
    return true;
  }

  move(pointer: StagePointer): void {
    this.hover = this.endAt(pointer, this.from?.body);
  }

  up(pointer: StagePointer): void {
    const { from, kind } = this;
    this.from = undefined;
    if (!from) return;
    const to = this.endAt(pointer, from.body);
    const isClick = distance(from.at, this.endAt(pointer).at) < CLICK * this.grid.pixel;
    if (isClick && this.clicks.isSecond(this.app, pointer)) return;
    this.app.attempt(() => {
      if (kind === "slider") {
        const base = this.bodiesAt(from.at, 0).find((name) => name !== from.body) ?? null;
        this.add(from, { body: base, at: isClick ? from.at : to.at });
      } else if (isPinned(kind)) this.add(from, { body: to.body, at: from.at });
      else if (isClick && kind === "target") this.add(from, { body: null, at: from.at });
      else if (isClick && kind !== "part") throw new Error(this.hint);
      else this.add(from, to);
      this.clicks.note(this.app, pointer);
    });
  }

  cancel(): void {
    this.from = undefined;
  }

  /** Moving bodies first, then the one on top. */
  private bodiesAt([x, y]: Point, reach: number): string[] {
    const { sim } = this.app;
    const filter = { sensors: this.kind === "checkpoint" || this.kind === "part" };
    const inside = sim.queryPoint([x, y], filter);
    const near = reach > 0 ? sim.queryBox([x - reach, y - reach], [x + reach, y + reach], filter) : [];
    const rank = (name: string) => (sim.get(name, Mass) ? 0 : sim.get(name, Collider)?.shape === "plane" ? 2 : 1);
    return [...new Set([...inside.toReversed(), ...near].map((name) => bodyNamed(sim, name)))].sort(
      (a, b) => rank(a) - rank(b),
    );
  }

  /** Near a body's origin, the end goes to it. */
  private endAt({ x, y, event }: StagePointer, except?: string | null): End {
    const body = this.bodiesAt([x, y], CLICK * this.grid.pixel).find((name) => name !== except) ?? null;
    const origin = originOf(poseNamed(this.app.sim, body));
    const isCentred = body !== null && !event.altKey && distance(origin, [x, y]) < reachOf(event) * this.grid.pixel;
    return { body, at: isCentred ? origin : this.grid.point([x, y], event) };
  }

  private addTyped(point: Point): void {
    const { sim } = this.app;
    const [a, b] = [this.first.value, this.second.value || null].map((body): End => {
      if (body !== null && !(sim.exists(body) && sim.get(body, Position)))
        throw new Error(`No body is named "${body}".`);
      return { body: body && bodyNamed(sim, body), at: body === null ? point : originOf(poseNamed(sim, body)) };
    });
    if (this.kind === "slider") this.add(a, { ...b, at: [a.at[0] + point[0], a.at[1] + point[1]] });
    else if (this.kind === "hinge" || this.kind === "weld") this.add({ ...a, at: point }, { ...b, at: point });
    else this.add(a, b);
  }

  private add(first: End, second: End): void {
    const { kind, app } = this;
    const { sim, document } = app;
    const owner = inspect(sim)
      .components()
      .find(({ component }) => component.name === kind)?.plugin;
    if (app.plugins.some(({ name }) => name === owner)) throw new Error(`The plugin "${owner}" has its own "${kind}".`);
    const [from, to] = [first.body, second.body];
    if (kind in BETWEEN_BODIES && (from === null || to === null || from === to)) throw new Error(this.hint);
    if (kind === "checkpoint") {
      const name = document.freeName(`stage ${stagesOf(sim).length + 1}`);
      app.select([document.spawn({ name, checkpoint: { body: from, target: to } })]);
    } else if (kind === "part") {
      attach(document, sim, from as string, to as string);
      app.select([from as string]);
    } else this.addJoint(kind, first, second);
  }

  private addJoint(kind: JointKind, first: End, second: End): void {
    const { sim, document } = this.app;
    const [firstMoves, secondMoves] = [isMoving(sim, first.body), isMoving(sim, second.body)];
    if (!firstMoves && !secondMoves) throw new Error(`A ${kind} needs a moving body. ${this.hint}`);
    const isWheelSecond = kind === "wheel" && secondMoves && radiusOf(sim, second.body) && !radiusOf(sim, first.body);
    const [a, b] = firstMoves && !isWheelSecond ? [first, second] : [second, first];
    const name = document.freeName(kind);
    document.group(() => {
      document.spawn({ name, ...jointBetween(sim, kind, a, b) });
      if (this.driven.checked) document.set(name, drivePatch(sim, name));
    });
    this.app.select([name]);
  }

  draw(pen: Pen): void {
    const { from, hover } = this;
    if (this.kind === "checkpoint") drawStages(this.app.sim, pen);
    if (!hover) return;
    if (from) pen.line(...from.at, ...hover.at, { ...GUIDE, dashed: true });
    for (const end of from ? [from, hover] : [hover]) pen.circle(...end.at, 4 * pen.pixel, GUIDE);
    const [x, y] = hover.at;
    if (hover.body)
      pen.text(x + 12 * pen.pixel, y + 12 * pen.pixel, hover.body, { color: GUIDE.stroke, align: "left" });
  }
}
