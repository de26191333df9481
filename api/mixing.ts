// The pair rules, for code outside the kernel.
import type { PAIR_RULES } from "../components/material.ts";

export type PairRule = (typeof PAIR_RULES)[number];

export const MIX: Readonly<Record<PairRule, (a: number, b: number) => number>> = {
  max: Math.max,
  multiply: (a, b) => a * b,
  min: Math.min,
  geometric: (a, b) => Math.sqrt(a * b),
  average: (a, b) => (a + b) / 2,
};
