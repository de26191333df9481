import type { Field } from "../../components/schema.ts";

/** Whether a field's `when` holds, given a way to read the other fields of its component. */
export const applies = ({ when = {} }: Field, read: (field: string) => unknown): boolean =>
  Object.entries(when).every(([choice, allowed]) => allowed.includes(read(choice) as string));
