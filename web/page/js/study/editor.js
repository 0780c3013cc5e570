// The position editor.

import { isOnBoard } from "../board/geometry.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { t } from "../core/language.js";
import { other, refusalText, sideName } from "../core/words.js";
import { button, radios } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { gameOf, variantFields } from "../ui/variant.js";
import { open, study } from "./record.js";

const SIDES = /** @type {const} */ (["black", "white"]);

/**
 * @typedef {object} Draft
 * @property {Wire.Variant} variant
 * @property {Map<Wire.Point, Wire.Side>} stones Those off a shrunken board wait for it to grow.
 * @property {Wire.Side} first
 * @property {Wire.Side | "erase"} tool
 */

/** @type {Draft | null} */
let current = null;

export const leaveEditor = () => void (current = null);

/**
 * @param {Wire.Board} from
 * @returns {import("../board/options.js").Parts & { shown: Wire.Board }}
 */
export function editorView(from) {
  const draft = (current ??= {
    variant: from.place.variant,
    stones: new Map(from.stones.map(({ point, side }) => [point, side])),
    first: from.to_move,
    tool: "black",
  });
  const { variant, first, tool } = draft;
  const stones = [...draft.stones]
    .filter(([point]) => isOnBoard(variant, point))
    .map(([point, side]) => ({ point, side, number: null }));
  const [black, white] = SIDES.map((side) =>
    stones.filter((it) => it.side === side).map((it) => it.point),
  );
  const place = { variant, black, white, first, moves: [] };
  const { board, refused } = subscribe("editor", { type: "show", place });
  /** @type {Wire.Board} */
  const shown = board?.board ?? {
    place,
    game: gameOf(variant).name,
    stones,
    last: null,
    to_move: first,
    forbidden: [],
    end: null,
  };

  /**
   * A stone of the same colour is taken off.
   * @param {Wire.Point} point
   * @param {Draft["tool"]} tool
   */
  const apply = (point, tool) => {
    if (tool === "erase" || draft.stones.get(point) === tool) draft.stones.delete(point);
    else draft.stones.set(point, tool);
  };
  /** @type {[Wire.Side, import("../core/dom.js").Child][]} */
  const sides = SIDES.map((side) => [side, [sideIcon(side, { game: "" }), sideName(side, shown)]]);
  const panel = [
    h("h3", null, t("edit.tool")),
    radios(
      "segments",
      t("edit.tool"),
      [...sides, ["erase", t("edit.erase")]],
      tool,
      (it) => (draft.tool = it),
    ),
    h("p.faint", null, t("edit.help")),
    h("h3", null, t("edit.first")),
    radios("segments", t("edit.first"), sides, first, (side) => (draft.first = side)),
    h("h3", null, t("setup.game")),
    variantFields(variant, (variant) => (draft.variant = variant)),
    refused && h("p.problem", { role: "alert" }, refusalText(refused.refusal)),
    h(
      "div.row.actions",
      null,
      button(t("edit.clear"), () => draft.stones.clear()),
      button(t("cancel"), () => (study.tab = "analysis")),
      button(t("edit.done"), () => open({ from: "place", place }), {
        primary: true,
        disabled: !!refused,
      }),
    ),
  ];
  return {
    shown,
    panel,
    board: {
      mover: tool === "erase" ? undefined : tool,
      onPoint: (point) => apply(point, tool),
      onOtherButton: (point) => apply(point, tool === "erase" ? tool : other(tool)),
    },
  };
}
