// What the kernel calls in JavaScript. Arguments and answers that are many go through the record in world/exchange.ts.

/** Runs the contact hooks on the pair in the record, laid out as `PairField`. */
export declare function onPair(): void;

/** Evaluates a user's joint at the poses in the record, laid out as `CustomField`. */
export declare function onCustomJoint(entity: i32): void;

export declare function onBadForce(entity: i32): void;

/** Does not return. */
export declare function onOutOfMemory(): void;
