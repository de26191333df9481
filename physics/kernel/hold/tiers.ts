// How many substeps an island takes. Stiffness grows with their square, and small islands can afford plenty.
import { Island } from "../state/island.ts";
import { SMALL_ISLAND, TALL_ISLAND, TICK, UNEVEN_MASSES } from "../tolerances.ts";

export const TIERS = 4;
const FEWEST_SUBSTEPS = 4;
/** How many strips of the first tier are in the solver at a time: one for each pass. */
export const STRIPS_AT_ONCE = 2 * FEWEST_SUBSTEPS + 1;

export function substepsOf(tier: i32): i32 {
  return FEWEST_SUBSTEPS << tier;
}

export function substepOf(tier: i32): f64 {
  return TICK / substepsOf(tier);
}

export function tierOf(island: Island): i32 {
  if (island.size > SMALL_ISLAND) return island.jointed ? (island.size > 16 * SMALL_ISLAND ? 1 : 2) : 0;
  if (island.mostInvMass > UNEVEN_MASSES * island.leastInvMass) return 3;
  return island.jointed || island.size > TALL_ISLAND ? 2 : 1;
}
