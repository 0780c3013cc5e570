// How the benchmarks print their timings.

/**
 * @param {number[]} values
 * @param {number} share
 */
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))].toFixed(0);

/** @param {number[]} millis */
export const spread = (millis) =>
  `median ${quantile(millis, 0.5)} ms, worst ${quantile(millis, 1)} ms`;
