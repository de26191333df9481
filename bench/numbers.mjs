export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
/** Of values that are not negative: 0 for none, and NaN if any is. */
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

export const rounded = (value) => Number(value.toPrecision(3));
