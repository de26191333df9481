// Sizes the grid from a sample of the boxes. Quantiles ignore the odd huge, fast or far-away body.
import { Numbers } from "../world/list.ts";
import { shapes } from "../world/shape.ts";
import { bottomOf, halfSizeOf, leftOf } from "./box.ts";

const SAMPLES = 24;
/** Room for a box to grow after an impact and still fit its cell. */
const HEADROOM: f32 = 1.25;

@unmanaged
class Survey {
  /** The half size of the boxes that the finest level takes. */
  margin: f32;
  shortSide: f32;
  longSide: f32;
  /** The long side lies along x. */
  wide: bool;
}

export const survey = changetype<Survey>(memory.data(offsetof<Survey>()));

const halfSizes = memory.data(4 * SAMPLES, 4);
const xs = memory.data(4 * SAMPLES, 4);
const ys = memory.data(4 * SAMPLES, 4);

function insertSorted(values: usize, count: i32, value: f32): void {
  let at = values + 4 * count;
  for (; at > values && load<f32>(at - 4) > value; at -= 4) store<f32>(at, load<f32>(at - 4));
  store<f32>(at, value);
}

function quantile(values: usize, count: i32, share: f32): f32 {
  return count > 0 ? load<f32>(values + 4 * <i32>(share * <f32>count)) : 1;
}

/** There must be more slots than samples. */
export function takeSurvey(slots: Numbers<i32>): void {
  let count = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    // Steps of the golden ratio do not fall in with the rows of a regular scene.
    const spread = <i32>((<u64>(<u32>sample * 0x9e3779b9) * <u64>slots.length) >> 32);
    const shape = shapes.at(slots.get(spread));
    if (!(halfSizeOf(shape.box) < f32.MAX_VALUE)) continue;
    insertSorted(halfSizes, count, halfSizeOf(shape.box));
    insertSorted(xs, count, leftOf(shape.box));
    insertSorted(ys, count, bottomOf(shape.box));
    count++;
  }
  survey.margin = max<f32>(HEADROOM * quantile(halfSizes, count, 0.75), 1e-30);
  const width = quantile(xs, count, 0.9) - quantile(xs, count, 0.1) + survey.margin;
  const height = quantile(ys, count, 0.9) - quantile(ys, count, 0.1) + survey.margin;
  // Only a clear difference turns the grid, or a square scene would turn it back and forth.
  survey.wide = width > (survey.wide ? height : 1.5 * height);
  survey.shortSide = survey.wide ? height : width;
  survey.longSide = survey.wide ? width : height;
}
