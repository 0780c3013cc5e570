// The coach's warning: in the status, and on the board.

import { at } from "../board/surface.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { announceText } from "../core/notice.js";
import { explained } from "../core/terms.js";
import { button } from "../ui/controls.js";
import { act } from "./game.js";

/** @param {Wire.WarningView} warning */
export function coachParts({ reason, stones, line, missed }) {
  return {
    detail: h("span.warning", { hook: announceText }, explained(reason)),
    answers: [
      button(t("play.take-back"), () => act({ do: "take-back" }), { primary: true, icon: "undo" }),
      button(t("play.play-on"), () => act({ do: "play-on" })),
    ],
    // A missed win is the person's own, so it is a point and not a line of the opponent's.
    preview: missed ? null : line,
    marks: [
      stones.map((point) => at("named", point, h("circle", { r: 44 }))),
      missed && at("hinted", line[0], h("circle", { r: 38 })),
    ],
  };
}
