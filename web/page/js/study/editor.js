// The position editor.

import { isOnBoard } from "../board/geometry.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { t } from "../core/language.js";
import { notifyRefusal } from "../core/notice.js";
import { forget, readStored, store } from "../core/storage.js";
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
 * @property {string} origin The place that it began from, as JSON.
 * @property {boolean} isChanged
 */

/** @type {Draft | null} One that was changed stays until it is used or cancelled, also over a reload. */
let current = storedDraft();

/** @returns {Draft | null} */
function storedDraft() {
  const stored = readStored("tab", "study-draft");
  try {
    const stones = new Map(stored.stones);
    const isStone = (/** @type {any[]} */ [point, side]) =>
      /^[a-z]\d+$/.test(point) && SIDES.includes(side);
    const isSound =
      [...stones].every(isStone) && stored.variant.width > 0 && SIDES.includes(stored.first);
    return isSound ? { ...stored, stones, tool: "black", isChanged: true } : null;
  } catch {
    return null;
  }
}

/** @param {Partial<Draft>} change */
function update(change) {
  if (!current) return;
  Object.assign(current, change, { isChanged: true });
  store("tab", "study-draft", { ...current, stones: [...current.stones] });
}

function discard() {
  current = null;
  forget("tab", "study-draft");
}

export const leaveEditor = () => void (current?.isChanged || discard());

/**
 * @param {Draft} draft
 * @returns {Wire.Place}
 */
function placeOf({ variant, stones, first }) {
  const [black, white] = SIDES.map((side) =>
    [...stones.keys()].filter((point) => stones.get(point) === side && isOnBoard(variant, point)),
  );
  return { variant, black, white, first, moves: [] };
}

export const editedPlace = () => (current ? placeOf(current) : undefined);

/**
 * Another game keeps this board, if its own is too small for the stones.
 * @param {Draft} draft
 * @param {Wire.Variant} wanted
 */
function chooseVariant({ variant, stones }, wanted) {
  const losesOne = [...stones.keys()].some(
    (it) => isOnBoard(variant, it) && !isOnBoard(wanted, it),
  );
  const { width, height } = variant;
  const keepsBoard =
    losesOne && wanted.rule !== variant.rule && gameOf(wanted).name !== "tictactoe";
  update({ variant: keepsBoard ? { ...wanted, width, height } : wanted });
}

/**
 * @param {Wire.Board} from
 * @returns {import("../board/options.js").Parts & { shown: Wire.Board }}
 */
export function editorView(from) {
  const origin = JSON.stringify(from.place);
  if (current?.origin !== origin) leaveEditor();
  const draft = (current ??= {
    variant: from.place.variant,
    stones: new Map(from.stones.map(({ point, side }) => [point, side])),
    first: from.to_move,
    tool: "black",
    origin,
    isChanged: false,
  });
  const { variant, first, tool } = draft;
  const place = placeOf(draft);
  const stones = SIDES.flatMap((side) =>
    place[side].map((point) => ({ point, side, number: null })),
  );
  const outside = draft.stones.size - stones.length;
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
    opening: null,
  };

  /**
   * A stone of the same colour is taken off.
   * @param {Wire.Point} point
   * @param {Draft["tool"]} tool
   */
  const apply = (point, tool) => {
    if (tool === "erase" || draft.stones.get(point) === tool) draft.stones.delete(point);
    else draft.stones.set(point, tool);
    update({});
  };
  const cancel = () => {
    discard();
    study.tab = "analysis";
  };
  const use = () =>
    open({ from: "place", place, keep: stones.length > 0 }, (event) => {
      notifyRefusal(event);
      if (event.type === "study") discard();
    });
  /** @type {[Wire.Side, import("../core/dom.js").Child][]} */
  const sides = SIDES.map((side) => [side, [sideIcon(side, { game: "" }), sideName(side, shown)]]);
  const panel = [
    draft.origin !== origin &&
      h("div.banner", null, h("span", null, t("edit.earlier")), button(t("edit.afresh"), discard)),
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
    radios("segments", t("edit.first"), sides, first, (side) => update({ first: side })),
    h("h3", null, t("setup.game")),
    variantFields(variant, (variant) => chooseVariant(draft, variant)),
    outside > 0 && h("p.problem", { role: "status" }, t("edit.outside", { n: outside })),
    refused && h("p.problem", { role: "alert" }, refusalText(refused.refusal)),
  ];
  const foot = [
    button(t("edit.clear"), () => update({ stones: new Map() })),
    button(t("cancel"), cancel),
    button(t("edit.done"), use, {
      primary: true,
      disabled: !!refused,
    }),
  ];
  return {
    shown,
    panel,
    foot,
    board: {
      mover: tool === "erase" ? undefined : tool,
      onPoint: (point) => apply(point, tool),
      onOtherButton: (point) => apply(point, tool === "erase" ? tool : other(tool)),
    },
  };
}
