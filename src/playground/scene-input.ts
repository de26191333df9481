import type { Input } from "../../api/world.ts";
import { inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";

type Pointer = Input["pointer"];

/** Gathers keys and the pointer between ticks, so that even the briefest press lasts for one. */
export class SceneInput {
  private readonly held = new Set<string>();
  private readonly tapped = new Set<string>();
  /** Presses and releases that wait their turn, one a tick. */
  private readonly changes: Pointer[] = [];
  private pointer: Pointer | undefined;
  private pressed = false;

  holds(code: string): boolean {
    return this.held.has(code);
  }

  press(code: string): void {
    this.held.add(code);
    this.tapped.add(code);
    this.pressed = true;
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseKeys(): void {
    this.held.clear();
  }

  /** `reach` is a finger's. */
  point(x: number, y: number, down: boolean, reach?: number): void {
    const wasDown = this.pointer?.down ?? false;
    const at = { x, y, ...(reach !== undefined && { reach }) };
    // The last place of a drag comes before its release, which is what an aimed shot is taken from.
    if (wasDown && !down && this.changes.length === 0) this.changes.push({ ...at, down: true });
    this.pointer = { ...at, down };
    if (down !== wasDown) this.changes.push(this.pointer);
    if (down) this.pressed = true;
  }

  /** Ends a press without letting go, so that nothing is fired or dropped. */
  cancel(): void {
    if (!this.pointer?.down) return;
    this.pointer = { ...this.pointer, down: false, cancelled: true };
    // A press that no tick has seen is simply taken back.
    if (this.changes.at(-1)?.down) this.changes.pop();
    else this.changes.push(this.pointer);
  }

  /** Drops the presses that no tick has seen. */
  forget(): void {
    this.tapped.clear();
    this.changes.length = 0;
    this.pressed = false;
  }

  /** Call it before each tick. A replay keeps its recorded input until something is pressed. */
  deliver(sim: Simulation, replaying: boolean): void {
    if (replaying && !this.pressed) return;
    const now = inspect(sim).world.input;
    const keys = [...new Set([...this.held, ...this.tapped])];
    if (keys.length !== now.keys.length || keys.some((key) => !now.keys.includes(key))) sim.input({ keys });
    const pointer = this.changes.shift() ?? this.pointer ?? now.pointer;
    const { x, y, down } = now.pointer;
    if (pointer.x !== x || pointer.y !== y || pointer.down !== down) sim.input({ pointer });
    this.tapped.clear();
    this.pressed = this.changes.length > 0;
  }
}
