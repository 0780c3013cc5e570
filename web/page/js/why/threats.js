// Each side's fours, open threes and forks.

import { at, stroke } from "../board/surface.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { t } from "../core/language.js";
import { withTerms } from "../core/terms.js";
import { sideName } from "../core/words.js";
import { sideIcon } from "../ui/icons.js";

/** @type {Partial<Record<Wire.ThreatKind, string>>} */
const FORKS = { "double-four": "4·4", "four-three": "4·3", "double-three": "3·3", fork: "×2" };

/**
 * `open three`, `four`, or at tic-tac-toe `row of 2`.
 * @param {Wire.Point[]} stones
 * @param {boolean} isOpenThree
 */
function rowName(stones, isOpenThree) {
  if (isOpenThree) return t("row.open-three");
  return stones.length === 4 ? t("row.four") : t("row.other", { n: stones.length });
}

/** @param {Wire.Board} board */
export function threatsView(board) {
  const threats = subscribe("threats", { type: "threats", place: board.place }).threats?.threats;
  if (!threats) return null;
  const items = threats.map(({ side, kind, stones, points }) => {
    const isRow = kind === "one-short" || kind === "open-three";
    const name = isRow ? rowName(stones, kind === "open-three") : t(`row.${kind}`);
    return h(
      "li",
      null,
      sideIcon(side, board),
      h("span.unseen", null, sideName(side, board)),
      h("b", null, withTerms(name)),
      h("span.faint", null, `${stones.join(" ")} → ${points.join(", ")}`),
    );
  });
  const layer = threats.map(({ side, kind, stones, points }, index) =>
    h(
      `g.threat.${side}.${kind}`,
      { key: index },
      stones.length > 0 && [stroke("casing", stones), stroke("core", stones)],
      points.map((point) =>
        FORKS[kind]
          ? at(
              "fork-point",
              point,
              h("path", { d: "M0-47 47 0 0 47-47 0z" }),
              h("text", null, FORKS[kind]),
            )
          : at("key-point", point, h("circle.casing", { r: 42 }), h("circle.core", { r: 42 })),
      ),
    ),
  );
  const none = h("p.faint", null, withTerms(t("why.noThreats")));
  return { panel: items.length ? h("ul.threats", null, items) : none, layer };
}
