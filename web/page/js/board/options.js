// The types through which a view configures the board.

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * @typedef {object} Options
 * @property {(point: Wire.Point) => void} [onPoint]
 * @property {(point: Wire.Point) => void} [onPreviewPoint] Replaces `onPoint` under a preview.
 * @property {(point: Wire.Point) => void} [onValue] Replaces both while minimax's values show.
 * @property {() => void} [onIdlePoint] Gets a click while no point can be chosen.
 * @property {(point: Wire.Point) => void} [onOtherButton]
 * @property {Wire.Side} [mover] Whose stone follows the pointer.
 * @property {boolean} [numbered] Shows move numbers, whatever the settings say.
 * @property {boolean} [inspects] The first click holds a point, and only the second chooses it.
 * @property {boolean} [isPast] The game has gone on from this position.
 * @property {boolean} [confirmsShortcuts] A column's letter is a shortcut only if Enter follows.
 * @property {Wire.Point | null} [pending] A stone that the session has yet to confirm.
 * @property {Wire.Move[] | null} [preview] Moves to show as numbered ghost stones.
 * @property {Child} [under] Drawn between the lines and the stones.
 * @property {Child} [over]
 * @property {(point: Wire.Point) => string | undefined} [describe] More for a screen reader.
 */

/**
 * What a tab shows in the panel, in the panel's foot and on the board.
 * @typedef {{ panel: Child, foot?: Child, board: Options, keys?: Record<string, () => void> }} Parts
 */

export {};
