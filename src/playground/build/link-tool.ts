// Ties two things together, with a joint or with a checkpoint: by a drag, a click, or their typed names.

import type { Pen } from "../../../api/pen.ts";
import type { Point } from "../../../components/schema.ts";
import { Collider, Mass, Position } from "../../index.ts";
import { distance, originOf } from "../../lab/authoring/geometry.ts";
import { type End, hasLength, type JointKind, jointBetween, poseNamed } from "../../lab/authoring/joints.ts";
import { exists } from "../../lab/authoring/references.ts";
import type { App, StagePointer } from "../app.ts";
import { formOf, labelled, numberInput, textInput } from "./fields.ts";
import type { Grid } from "./grid.ts";
import { ICONS } from "./icons.ts";
import { selectedBodies } from "./selection.ts";
import { drawStages, stagesOf } from "./stages.ts";
import { type BuildTool, CLICK, GUIDE, reachOf } from "./tool.ts";

export type LinkKind = JointKind | "checkpoint";

const SPAN = "Drag from a moving body to another body, or to a point in the world.";
const PIN = "Click where two bodies overlap, or click one to pin it to the world.";
const HINTS: Record<LinkKind, string> = {
  rod: SPAN,
  rope: SPAN,
  spring: SPAN,
  hinge: PIN,
  weld: PIN,
  slider: "Drag from a moving body in the direction that it may travel.",
  checkpoint: "Drag from a body to what it should touch next. The run ticks the stages off in order.",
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
  private from: End | undefined;
  private hover: End | undefined;

  constructor(app: App, grid: Grid, kind: LinkKind) {
    this.app = app;
    this.grid = grid;
    this.kind = kind;
    this.label = kind[0].toUpperCase() + kind.slice(1);
    this.icon = ICONS[kind];
    this.hint = HINTS[kind];
    const isJoint = kind !== "checkpoint";
    this.second = textInput(isJoint ? "the world" : "name");
    this.first.required = true;
    this.second.required = !isJoint;
    const [x, y] = [numberInput(kind === "slider" ? 1 : 0), numberInput(0)];
    const point = hasLength(kind) ? "World" : kind === "slider" ? "Axis" : "Pin";
    const rows = [
      labelled("Body", this.first, true),
      labelled(isJoint ? "To" : "Touches", this.second, true),
      isJoint && labelled(`${point} x`, x),
      isJoint && labelled(`${point} y`, y),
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
    this.app.attempt(() => {
      if (kind === "slider") {
        const base = this.bodiesAt(from.at, 0).find((name) => name !== from.body) ?? null;
        this.add(from, { body: base, at: isClick ? from.at : to.at });
      } else if (kind === "hinge" || kind === "weld") this.add(from, { body: to.body, at: from.at });
      else if (isClick) throw new Error(this.hint);
      else this.add(from, to);
    });
  }

  cancel(): void {
    this.from = undefined;
  }

  /** Moving bodies first, then the one on top. */
  private bodiesAt([x, y]: Point, reach: number): string[] {
    const { sim } = this.app;
    const filter = { sensors: this.kind === "checkpoint" };
    const inside = sim.queryPoint([x, y], filter);
    const near = reach > 0 ? sim.queryBox([x - reach, y - reach], [x + reach, y + reach], filter) : [];
    const rank = (name: string) => (sim.get(name, Mass) ? 0 : sim.get(name, Collider)?.shape === "plane" ? 2 : 1);
    return [...new Set([...inside.toReversed(), ...near])].sort((a, b) => rank(a) - rank(b));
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
      if (body !== null && !(exists(sim, body) && sim.get(body, Position)))
        throw new Error(`No body is named "${body}".`);
      return { body, at: body === null ? point : originOf(poseNamed(sim, body)) };
    });
    if (this.kind === "slider") this.add(a, { ...b, at: [a.at[0] + point[0], a.at[1] + point[1]] });
    else if (this.kind === "hinge" || this.kind === "weld") this.add({ ...a, at: point }, { ...b, at: point });
    else this.add(a, b);
  }

  private add(first: End, second: End): void {
    const { kind, app } = this;
    const { sim, document } = app;
    if (kind === "checkpoint") {
      if (first.body === null || second.body === null) throw new Error(this.hint);
      const name = document.freeName(`stage ${stagesOf(sim).length + 1}`);
      app.select([document.spawn({ name, checkpoint: { body: first.body, target: second.body } })]);
      return;
    }
    const moves = ({ body }: End) => body !== null && sim.get(body, Mass) !== undefined;
    if (!moves(first) && !moves(second)) throw new Error(`A ${kind} needs a moving body. ${this.hint}`);
    const [a, b] = moves(first) ? [first, second] : [second, first];
    app.select([document.spawn({ name: document.freeName(kind), ...jointBetween(sim, kind, a, b) })]);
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
