// The way to and from the kernel memory that holds one world's query store.

import { type Kernel, QueryCommand } from "../generated/bindings.ts";
import type { Geometry } from "../geometry.ts";
import { type KernelMemory, kernelFor } from "../instance.ts";

/** In place of an entity: the shape that a query asks about. */
export const PROBE = -1;

/** Commands gather here, and are always sent before a query returns, so all worlds share it. A piece fits several times. */
const commands = new Float64Array(8192);

export class Channel {
  readonly memory: KernelMemory = {};
  #length = 0;
  #viewed: Kernel | undefined;
  #view = new Float64Array(0);

  /** Starts a command that has `count` values, and returns where they go. */
  #begin(command: number, entity: number, count: number): number {
    if (this.#length + 2 + count > commands.length) this.#send(false);
    commands[this.#length] = command;
    commands[this.#length + 1] = entity;
    this.#length += 2 + count;
    return this.#length - count;
  }

  #writeThree(command: number, entity: number, first: number, second: number, third: number): void {
    const at = this.#begin(command, entity, 3);
    commands[at] = first;
    commands[at + 1] = second;
    commands[at + 2] = third;
  }

  /** A plane is one piece with no corners. */
  setShape(entity: number, pieces: Geometry["pieces"], radius: number): void {
    commands[this.#begin(QueryCommand.Shape, entity, 1)] = radius;
    for (const piece of pieces) {
      let at = this.#begin(QueryCommand.Piece, entity, 1 + 2 * piece.length);
      commands[at++] = piece.length;
      for (const corner of piece) {
        commands[at++] = corner[0];
        commands[at++] = corner[1];
      }
    }
  }

  setGeometry(entity: number, { pieces, radius }: Pick<Geometry, "pieces" | "radius">): void {
    this.setShape(entity, pieces.length > 0 ? pieces : [[]], radius);
  }

  setFilter(entity: number, body: number, layer: number, sensor: number): void {
    this.#writeThree(QueryCommand.Filter, entity, body, layer, sensor);
  }

  setPose(entity: number, x: number, y: number, angle: number): void {
    this.#writeThree(QueryCommand.Pose, entity, x, y, angle);
  }

  ignore(entity: number): void {
    this.#begin(QueryCommand.Ignore, entity, 0);
  }

  #send(isLast: boolean): void {
    const kernel = kernelFor(this.memory);
    const at = kernel.queryCommandsAddress(this.#length) >>> 3;
    this.doubles(kernel).set(commands.subarray(0, this.#length), at);
    this.#length = 0;
    kernel.queryRunCommands(isLast);
  }

  /** The kernel, with every command so far carried out. */
  kernel(): Kernel {
    if (this.#length > 0) this.#send(true);
    return kernelFor(this.memory);
  }

  /** All of its memory. A view is empty once the memory has grown. */
  doubles(kernel: Kernel): Float64Array {
    if (kernel !== this.#viewed || this.#view.length === 0) {
      this.#viewed = kernel;
      this.#view = new Float64Array(kernel.memory.buffer);
    }
    return this.#view;
  }
}
