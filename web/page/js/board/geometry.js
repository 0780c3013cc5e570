// Where points are. The drawing's unit is a hundredth of the distance between two lines.

export const STEP = 100;

/** @param {Wire.Point} point */
export const columnOf = (point) => point.charCodeAt(0) - 97;
/** @param {Wire.Point} point */
export const rowOf = (point) => Number(point.slice(1)) - 1;
/** @param {number} column */
export const letter = (column) => String.fromCharCode(97 + column);

/**
 * The point in a column and row, both from 0 at the bottom left, if the board has it.
 * @param {Wire.Variant} variant
 * @param {number} column
 * @param {number} row
 */
export function pointAt({ width, height }, column, row) {
  const isOn = column >= 0 && column < width && row >= 0 && row < height;
  return isOn ? `${letter(column)}${row + 1}` : null;
}

/**
 * @param {Wire.Variant} variant
 * @param {Wire.Point} point
 */
export const isOnBoard = (variant, point) => !!pointAt(variant, columnOf(point), rowOf(point));

/**
 * `a1` is the origin and rows go up, so a point is in the same place on every board.
 * @param {Wire.Point} point
 */
export const xy = (point) => ({ x: STEP * columnOf(point), y: -STEP * rowOf(point) });

/** @param {Wire.Point} point */
export function moveTo(point) {
  const { x, y } = xy(point);
  return `translate(${x} ${y})`;
}
