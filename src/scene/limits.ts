import { Fault } from "./fault.ts";

export const MAX_BYTES = 64 * 1024 * 1024;
export const MAX_NESTING = 32;
export const MAX_ENTITIES = 250_000;

export const tooLong = (): Fault => new Fault("the text is over the limit of 64 MB");
export const tooDeep = (): Fault => new Fault(`nesting is over the limit of ${MAX_NESTING} levels`);
export const tooManyEntities = (): Fault => new Fault("over the limit of 250,000 entities");
